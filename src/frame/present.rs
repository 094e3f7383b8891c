//! Data frames and Parquet, to and from the crate's own rows and tables.

use std::fs::File;

use polars::io::parquet::write::BatchedWriter;
use polars::prelude::{Column, DataFrame, DataType, ParquetWriter, PolarsError, StatisticsOptions};

use super::Values;
use crate::model::{Error, ErrorKind, Result};

fn failed(cause: PolarsError) -> Error {
    Error::caused(ErrorKind::BadInput, "convert the table", cause)
}

/// The frame as a header and then its rows, with every cell as text.
pub fn rows<R: for<'a> FromIterator<&'a str>>(frame: &DataFrame) -> Result<Vec<R>> {
    // Nested columns have no text form, and no reader wants them.
    let flat = frame.columns().iter().filter(|column| !column.dtype().is_nested());
    let columns = flat.map(|column| column.cast(&DataType::String).map_err(failed)).collect::<Result<Vec<_>>>()?;
    let texts = columns.iter().map(|column| column.str().map_err(failed)).collect::<Result<Vec<_>>>()?;
    let mut texts: Vec<_> = texts.into_iter().map(|column| column.iter()).collect();
    let header = columns.iter().map(|column| column.name().as_str()).collect();
    let row = |_| texts.iter_mut().map(|column| column.next().flatten().unwrap_or_default()).collect();
    Ok(std::iter::once(header).chain((0..frame.height()).map(row)).collect())
}

pub fn data_frame(columns: Vec<(&str, Values)>) -> Result<DataFrame> {
    let column = |(name, values): (&str, Values)| match values {
        Values::Text(cells) => Column::new(name.into(), cells),
        Values::Coded { codes, words } => {
            Column::new(name.into(), codes.iter().map(|&code| words[usize::from(code)].as_str()).collect::<Vec<_>>())
        }
        Values::Whole(cells) => Column::new(name.into(), cells),
        Values::Real(cells) => Column::new(name.into(), cells),
    };
    let columns: Vec<_> = columns.into_iter().map(column).collect();
    DataFrame::new(columns.first().map_or(0, Column::len), columns).map_err(failed)
}

pub fn parquet(columns: Vec<(&str, Values)>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    ParquetWriter::new(&mut bytes).finish(&mut data_frame(columns)?).map_err(failed)?;
    Ok(bytes)
}

/// Puts `more` under `frame`, which may still be empty.
pub fn append(frame: &mut DataFrame, more: &DataFrame) -> Result<()> {
    frame.vstack_mut(more).map(drop).map_err(failed)
}

/// A Parquet file that is written a row group at a time.
pub struct ParquetStream(BatchedWriter<File>);

impl ParquetStream {
    /// For rows with the same columns as `like`.
    pub fn new(file: File, like: Vec<(&str, Values)>) -> Result<Self> {
        let writer = ParquetWriter::new(file).with_statistics(StatisticsOptions::empty()).set_parallel(false);
        writer.batched(data_frame(like)?.schema()).map(Self).map_err(unwritten)
    }

    pub fn write(&mut self, columns: Vec<(&str, Values)>) -> Result<()> {
        self.0.write_batch(&data_frame(columns)?).map_err(unwritten)
    }

    pub fn finish(self) -> Result<()> {
        self.0.finish().map(drop).map_err(unwritten)
    }
}

fn unwritten(cause: PolarsError) -> Error {
    Error::caused(ErrorKind::Io, "write", cause)
}
