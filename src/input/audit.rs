//! Telling the user which of a table's columns were read, so that none is passed over in silence.

use super::reading::is_same_heading;
use super::sheet::Sheet;
use super::value;
use crate::model::names::{file_name, key, quoted};
use crate::model::{Notes, Remedy};

impl Sheet {
    /// The places of the columns that have a heading, and that no reader has asked for.
    pub fn left_out(&self) -> Vec<usize> {
        let used = self.used.borrow();
        let headed = (0..self.header.cells.len()).filter(|&index| !self.header.cells.get(index).trim().is_empty());
        headed.filter(|&index| used.iter().all(|column| column.index != index)).collect()
    }

    /// The cells of a column that hold something.
    pub fn values(&self, index: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row.cells.get(index).trim()).filter(|cell| !value::is_missing(cell))
    }

    /// Says which columns were used, unless all were. Warns of each of the rest that has one of `matters` in its key
    /// and says something.
    pub fn audit(&self, file: &str, matters: &[&str], notes: &mut Notes) {
        let (left_out, heading) = (self.left_out(), |index| self.header.cells.get(index).trim());
        let file = file_name(file);
        if !left_out.is_empty() {
            let used = (0..self.header.cells.len()).filter(|index| !left_out.contains(index)).map(heading);
            let used: Vec<_> = used.filter(|heading| !heading.is_empty()).collect();
            notes.info(format!("{file}: read the columns {}, and left out {} more", used.join(", "), left_out.len()));
        }
        for index in left_out {
            let says_something = || self.values(index).any(|cell| value::flag(cell) != Ok(false));
            if let Some(ours) = self.reading.given_name(heading(index)) {
                notes.warn(format!(
                    "{file}: {} is not used, as no column of such a file is called {}",
                    quoted(heading(index)),
                    quoted(ours)
                ));
            } else if matters.iter().any(|word| key(heading(index)).contains(word)) && says_something() {
                notes.warn_with(
                    Remedy::Columns,
                    format!("{file}: the column {} is not used, and may matter", quoted(heading(index))),
                );
            }
        }
        for (_, theirs) in &self.reading.columns {
            if !self.header.cells.iter().any(|heading| is_same_heading(theirs, heading)) {
                notes.warn(format!("{file} has no column called {}", quoted(theirs)));
            }
        }
    }
}
