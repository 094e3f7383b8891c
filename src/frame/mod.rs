//! Parquet files and data frames: the one place that uses polars.

#[cfg(not(feature = "polars"))]
mod absent;
#[cfg(feature = "polars")]
mod present;

#[cfg(not(feature = "polars"))]
pub use absent::*;
#[cfg(feature = "polars")]
pub use present::*;
