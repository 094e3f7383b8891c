//! A pool's leaderboard, as its site shows it.

use std::collections::HashMap;

use super::columns::{ENTRY, is_entrant};
use crate::input::row::Names;
use crate::input::{Source, value};
use crate::model::names::{identity, quoted, tidy};
use crate::model::{Error, Notes, Result};

const TOTAL: Names = &["season_points", "total", "season total", "total points", "ytd", "points", "pts", "score"];

/// Each entry's name and half-points.
pub fn open(source: &Source, notes: &mut Notes) -> Result<Vec<(String, i32)>> {
    source.table(&[ENTRY, TOTAL], &[], notes, |sheet, notes| {
        let (names, totals, mut lines) = (sheet.require(ENTRY)?, sheet.require(TOTAL)?, HashMap::new());
        let mut entries = sheet.each(|row| {
            let name = row.name(names)?;
            if let Some(earlier) = lines.insert(identity(name), row.line) {
                return Err(Error::new(format!("{} is also on line {earlier}", quoted(name))));
            }
            Ok((tidy(name), if is_entrant(name) { row.required(totals, half_points)? } else { 0 }))
        })?;
        for (name, _) in entries.extract_if(.., |(name, _)| !is_entrant(name)) {
            notes.info(format!("{}: {} is not taken for an entrant", source.name(), quoted(&name)));
        }
        Ok(entries)
    })
}

/// Any other fraction is more likely a point that marks thousands.
fn half_points(text: &str) -> Result<i32> {
    let halves = Some(2.0 * value::within(text, 0.0, 1e7)?).filter(|halves| halves.fract() == 0.0);
    let fault =
        || Error::new(format!("{} is not a whole number or a half; write thousands without a mark", quoted(text)));
    halves.map(|halves| halves as i32).ok_or_else(fault)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_is_no_entrant_and_a_thousands_mark_no_fraction() {
        let read = |text: &str| open(&Source::bytes("t.csv", text.to_owned()), &mut Notes::default());
        assert_eq!(read("entry,points\nAda,1020.5\nTotal,1020.5\nAverage,3.33\n"), Ok(vec![("Ada".into(), 2041)]));
        assert!(
            read("entry;points\nAda;1.020\n").unwrap_err().to_string().contains("line 2: points: \"1.020\" is not")
        );
    }
}
