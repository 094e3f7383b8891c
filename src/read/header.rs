//! Finding a table's header, under titles and among worksheets.

use std::cmp::Reverse;

use super::sheet::{Names, Row};
use super::workbook;
use crate::model::names::{key, quoted};
use crate::model::{Error, Result};

/// How far down a header may be, under titles and notes.
pub const WITHIN: usize = 50;

/// The header's place among `rows`.
pub fn find(rows: &[Row], required: &[Names]) -> Result<usize> {
    let candidates = rows.iter().enumerate().filter(|(_, row)| !row.is_blank()).take(WITHIN);
    let fault = |(missing, at): &(Vec<_>, usize)| {
        (missing.len(), Reverse(missing.is_empty().then(|| merit_as_header(&rows[*at]))))
    };
    let nearest = candidates.map(|(at, row)| (missing(row, required), at)).min_by_key(fault);
    match nearest {
        None => Err(Error::new("the file is empty")),
        Some((missing, at)) if missing.is_empty() => Ok(at),
        Some((missing, at)) if required.len() == 1 => {
            let found = quoted(rows[at].cells.iter().find(|cell| !cell.trim().is_empty()).unwrap_or_default());
            Err(Error::at(
                rows[at].line,
                format!("the file starts with {found}, but needs a header with a {} column", missing[0]),
            ))
        }
        Some((missing, at)) => {
            let all: Vec<_> = required.iter().map(|names| names[0]).collect();
            let message = format!("the header needs the columns {}; it lacks {}", all.join(", "), missing.join(", "));
            Err(Error::at(rows[at].line, message))
        }
    }
}

/// Of the worksheets with the `required` columns, the one with the fullest header: a cover may have a few.
pub fn best_worksheet(bytes: &[u8], required: &[Names]) -> Result<Vec<Row>> {
    let heads = workbook::worksheets(bytes, None, WITHIN)?;
    let merit = |rows: &[Row]| find(rows, required).ok().map(|at| merit_as_header(&rows[at]));
    let best = heads.iter().filter_map(|(_, rows)| merit(rows)).max();
    let names: Vec<_> = heads.iter().filter(|(_, rows)| merit(rows) == best).map(|(name, _)| name.as_str()).collect();
    if let ([first, second, ..], Some(_)) = (&names[..], best) {
        let (first, second) = (quoted(first), quoted(second));
        return Err(Error::new(format!(
            "the worksheets {first} and {second} both hold such a table; join them, or hide all but one"
        )));
    }
    let chosen = workbook::worksheets(bytes, names.first().copied(), usize::MAX)?.pop();
    Ok(chosen.unwrap_or_default().1)
}

/// A header has more cells than a title such as "Name:,Winter Open", or at least no such label.
fn merit_as_header(row: &Row) -> (usize, bool) {
    (row.filled(), !row.cells.iter().any(|cell| cell.trim_end().ends_with(':')))
}

fn missing(row: &Row, required: &[Names]) -> Vec<&'static str> {
    let keys: Vec<_> = row.cells.iter().map(key).collect();
    let absent = |names: &&Names| !names.iter().any(|name| keys.contains(&key(name)));
    required.iter().filter(absent).map(|names| names[0]).collect()
}
