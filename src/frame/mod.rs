//! Parquet files and data frames: the one place that uses polars.

#[cfg(not(feature = "polars"))]
mod absent;
#[cfg(feature = "polars")]
mod parquet_reader;
#[cfg(feature = "polars")]
mod present;

#[cfg(not(feature = "polars"))]
pub use absent::*;
#[cfg(feature = "polars")]
pub use {parquet_reader::parquet_rows, present::*};

/// The cells of one column.
#[cfg_attr(not(feature = "polars"), expect(dead_code, reason = "only polars reads them"))]
pub enum Values {
    Text(Vec<Option<String>>),
    Whole(Vec<Option<i64>>),
    Real(Vec<Option<f64>>),
}

/// A header and then its rows, with every cell as text. A column that was not wanted has empty cells.
pub struct TextRows<R> {
    pub rows: Vec<R>,
    /// The columns that were wanted and cannot be read, and why.
    pub unreadable: Vec<(usize, crate::model::Error)>,
}
