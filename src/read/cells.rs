//! The cells of one row, packed tight: touching fresh memory is much of the time that a large table takes to read.

use csv::StringRecord;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Cells {
    text: Box<str>,
    ends: Box<[u32]>,
}

impl Cells {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The cell as written; empty past the end of the row.
    pub fn get(&self, index: usize) -> &str {
        let start = index.checked_sub(1).and_then(|before| self.ends.get(before)).map_or(0, |&end| end as usize);
        self.ends.get(index).map_or("", |&end| &self.text[start..end as usize])
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }
}

impl From<&StringRecord> for Cells {
    fn from(record: &StringRecord) -> Self {
        let ends = (0..record.len()).map(|index| record.range(index).map_or(0, |range| range.end as u32));
        Self { text: record.as_slice().into(), ends: ends.collect() }
    }
}

impl<T: AsRef<str>> FromIterator<T> for Cells {
    fn from_iter<I: IntoIterator<Item = T>>(cells: I) -> Self {
        Self::from(&cells.into_iter().collect())
    }
}
