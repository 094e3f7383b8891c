//! What a build without polars says about Parquet.

use super::{TextRows, Values};
use crate::model::{Error, ErrorKind, Result};

fn unsupported<T>() -> Result<T> {
    Err(Error::of(
        ErrorKind::Unsupported,
        "this build has no Parquet support; use CSV, or install elocast with its default features",
    ))
}

pub fn parquet_rows<R>(_: &[u8], _: &dyn Fn(&str) -> bool) -> Result<TextRows<R>> {
    unsupported()
}

pub fn parquet(_: Vec<(&str, Values)>) -> Result<Vec<u8>> {
    unsupported()
}

pub enum ParquetStream {}

impl ParquetStream {
    pub fn new(_: std::fs::File, _: Vec<(&str, Values)>) -> Result<Self> {
        unsupported()
    }

    pub fn write(&mut self, _: Vec<(&str, Values)>) -> Result<()> {
        match *self {}
    }

    pub fn finish(self) -> Result<()> {
        match self {}
    }
}
