//! A ratings file that can be written back with only its ratings changed.

use crate::input::row::{Column, Row};
use crate::input::sheet::{Sheet, is_packed};
use crate::input::{delimited, text};
use crate::model::names::inert;
use crate::model::{Error, Result};
use crate::read::ratings::{NAME, RATING};

#[derive(Debug, Clone)]
pub struct RatingsFile {
    pub sheet: Sheet,
    names: Column,
    ratings: Column,
    separator: u8,
    /// The file as it was read.
    source: Vec<u8>,
}

impl RatingsFile {
    /// A file with only its header.
    pub fn new() -> Self {
        Self::parse(b"Team,Elo\n".to_vec()).expect("the usual header parses")
    }

    pub fn parse(source: Vec<u8>) -> Result<Self> {
        let sheet = Sheet::from_bytes(&source, &[NAME, RATING])?;
        let separator = delimited::separator(&text::decode(&source).replace('\r', "\n"), &[NAME, RATING]);
        Ok(Self { separator, names: sheet.require(NAME)?, ratings: sheet.require(RATING)?, sheet, source })
    }

    pub fn name(&self, row: usize) -> &str {
        self.sheet.rows[row].text(self.names)
    }

    pub fn append(&mut self, name: &str) {
        let name = inert(name);
        let cell = |index| if index == self.names.index { &name } else { "" };
        self.sheet.rows.push(Row { line: 0, cells: (0..self.sheet.header.cells.len()).map(cell).collect() });
    }

    /// Writes the rating in full, with the decimal mark of the other rows.
    pub fn set_rating(&mut self, row: usize, rating: f64) {
        let mark = |row: &Row| row.text(self.ratings).chars().rfind(|c| matches!(c, '.' | ','));
        // Spreadsheets that save with semicolons are those that write decimal commas.
        let rating = match self.sheet.rows.iter().find_map(mark).or((self.separator == b';').then_some(',')) {
            // Three decimals would look like thousands.
            Some(',') if rating.to_string().split('.').nth(1).is_some_and(|decimals| decimals.len() == 3) => {
                format!("{rating}0").replace('.', ",")
            }
            Some(',') => rating.to_string().replace('.', ","),
            _ => rating.to_string(),
        };
        let cells = &mut self.sheet.rows[row].cells;
        *cells = cells
            .iter()
            .enumerate()
            .map(|(index, cell)| if index == self.ratings.index { &rating } else { cell })
            .collect();
    }

    /// The file in UTF-8, with its titles, other columns, separator and line ends.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        if is_packed(&self.source) {
            return Err(Error::new("results can be saved only to a CSV file; save this one as CSV first"));
        }
        let original = text::decode(&self.source);
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.separator)
            .terminator(if text::line_end(&self.source) == "\r\n" {
                csv::Terminator::CRLF
            } else {
                csv::Terminator::Any(b'\n')
            })
            .flexible(true)
            // A spreadsheet needs a byte-order mark to read accents as UTF-8.
            .from_writer(if original.as_bytes() == self.source { Vec::new() } else { "\u{feff}".into() });
        let mut edited = self.sheet.rows.iter().peekable();
        let mut write = |row: &Row| writer.write_record(row.cells.iter()).expect("written to memory");
        for row in delimited::rows(&self.source, &[NAME, RATING], |_| true)? {
            write(edited.next_if(|edited| edited.line == row.line).unwrap_or(&row));
        }
        edited.for_each(write);
        Ok(writer.into_inner().expect("written to memory"))
    }
}
