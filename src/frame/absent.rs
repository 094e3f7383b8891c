//! What a build without polars says about Parquet.

use super::Values;
use crate::model::{Error, ErrorKind, Result};

fn unsupported<T>() -> Result<T> {
    Err(Error::of(
        ErrorKind::Unsupported,
        "this build has no Parquet support; use CSV, or install elocast with its default features",
    ))
}

pub fn parquet_rows<R>(_: &[u8], _: Option<usize>) -> Result<Vec<R>> {
    unsupported()
}

pub fn parquet(_: Vec<(&str, Values)>) -> Result<Vec<u8>> {
    unsupported()
}
