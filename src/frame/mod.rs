//! Parquet files and data frames: the one place that uses polars.

#[cfg(not(feature = "polars"))]
mod absent;
#[cfg(feature = "polars")]
mod present;

#[cfg(not(feature = "polars"))]
pub use absent::*;
#[cfg(feature = "polars")]
pub use present::*;

/// The cells of one column.
#[cfg_attr(not(feature = "polars"), expect(dead_code, reason = "only polars reads them"))]
pub enum Values {
    Text(Vec<Option<String>>),
    Whole(Vec<Option<i64>>),
    Real(Vec<Option<f64>>),
}
