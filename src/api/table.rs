//! A result, as the library hands it out.

use std::fmt;

use crate::model::Notes;
use crate::report::terminal::{self, Screen};
use crate::report::{Answer, Cell, export};

/// A result with the columns of the matching command's CSV. It displays as the command prints.
///
/// ```
/// use elocast::{Games, Profile};
///
/// let sheet = Games::bundled(&Profile::built_in("nfl")?)?.picks(Some(1))?;
/// assert!(sheet.columns().any(|column| column == "win_prob"));
/// assert_eq!(sheet.number(0, "points"), Some(sheet.rows() as f64));
/// assert!(sheet.to_csv().starts_with("pick,opponent,"));
/// # Ok::<(), elocast::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Table {
    answer: Answer,
    notes: Vec<String>,
}

impl Table {
    pub(super) fn new(answer: Answer, notes: Notes) -> Self {
        Self { answer, notes: notes.all().iter().map(ToString::to_string).collect() }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.answer.table.len()
    }

    /// The names of the columns. Later releases may add some.
    pub fn columns(&self) -> impl Iterator<Item = &str> {
        self.answer.table.data().map(|(key, _)| key)
    }

    fn cell(&self, row: usize, column: &str) -> Option<&Cell> {
        self.answer.table.data().find(|(key, _)| *key == column)?.1.cells.get(row)
    }

    /// A cell's number; `None` if there is no such cell, or it is empty or text.
    pub fn number(&self, row: usize, column: &str) -> Option<f64> {
        self.cell(row, column)?.number()
    }

    /// A cell's text; `None` if there is no such cell, or it is empty or a number.
    pub fn text(&self, row: usize, column: &str) -> Option<&str> {
        if let Cell::Text(text) = self.cell(row, column)? { Some(text) } else { None }
    }

    /// The notes and warnings that the command would print to standard error.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The table as CSV, unrounded.
    pub fn to_csv(&self) -> String {
        String::from_utf8_lossy(&export::csv(&self.answer.table)).into_owned()
    }

    /// The table as a JSON array of rows, unrounded.
    pub fn to_json(&self) -> String {
        String::from_utf8_lossy(&export::json(&self.answer.table)).into_owned()
    }

    /// The table as a polars data frame.
    #[cfg(feature = "polars")]
    pub fn to_data_frame(&self) -> crate::Result<polars::prelude::DataFrame> {
        crate::frame::data_frame(&self.answer.table)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&terminal::render(&self.answer, Screen::PLAIN))
    }
}
