//! What a build without polars says about Parquet.

use crate::model::{Error, Result};
use crate::read::sheet::Row;
use crate::report::Table;

fn unsupported<T>() -> Result<T> {
    Err(Error::new("this build has no Parquet support; use CSV, or install elocast with its default features"))
}

pub fn parquet_rows(_: &[u8], _: Option<usize>) -> Result<Vec<Row>> {
    unsupported()
}

pub fn parquet(_: &Table) -> Result<Vec<u8>> {
    unsupported()
}
