//! Rows of a CSV file, whatever its separator.

use super::sheet::{HEADER_WITHIN, Names, Row};
use super::text;
use crate::model::names::key;
use crate::model::{Error, Result};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// The separator of the line that names the most of the `required` columns.
/// Rows are no guide, as theirs compete with decimal commas and names such as "So, Wesley".
pub fn separator(text: &str, required: &[Names]) -> u8 {
    let named = |line: &str| {
        let cells: Vec<_> = line.split(SEPARATORS).map(key).collect();
        required.iter().filter(|names| names.iter().any(|name| cells.contains(&key(name)))).count()
    };
    let lines = text.lines().filter(|line| line.contains(char::is_alphanumeric)).take(HEADER_WITHIN);
    let header = lines.min_by_key(|line| std::cmp::Reverse(named(line))).unwrap_or_default();
    // The sniffer sees each cell as a digit, or it would spend longer on guessing types than we do on the file.
    let words = header.matches(SEPARATORS).take(200).fold("1".to_owned(), |shape, mark| shape + mark + "1");
    let sniffed = csv_nose::Sniffer::new().sniff_bytes(words.as_bytes()).map(|found| found.dialect.delimiter);
    // A lone column has no separator, and a tab keeps its commas whole.
    sniffed.ok().filter(|found| words.as_bytes().contains(found)).unwrap_or(b'\t')
}

pub fn rows(bytes: &[u8], required: &[Names]) -> Result<Vec<Row>> {
    let text = text::lines(bytes)?;
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator(&text, required))
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut rows = Vec::new();
    let mut cells = csv::StringRecord::new();
    loop {
        let before = reader.position().clone();
        if !reader.read_record(&mut cells).map_err(|cause| Error::at(before.line() as usize, cause))? {
            return Ok(rows);
        }
        let written = &text[before.byte() as usize..reader.position().byte() as usize];
        // The reader's position is from before the blank lines that it skipped.
        let line = before.line() as usize + written.bytes().take_while(|&byte| byte == b'\n').count();
        if cells.as_slice().contains('\n') && written.matches('"').count() % 2 == 1 {
            return Err(Error::at(line, "a quote opens here and never closes"));
        }
        rows.push(Row { line, cells: cells.clone() });
    }
}
