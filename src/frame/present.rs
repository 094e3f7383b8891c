//! Data frames and Parquet, to and from the crate's own rows and tables.

use std::io::Cursor;

use polars::prelude::{Column, DataFrame, DataType, ParquetReader, ParquetWriter, PolarsError, SerReader};

use crate::model::{Error, Result, limits};
use crate::read::sheet::Row;
use crate::report::{Cell, Table};

fn failed(cause: PolarsError) -> Error {
    Error::new(format!("cannot convert the table: {cause}"))
}

/// The frame as a header on line 1 and a row on each line after it.
pub fn rows(frame: &DataFrame) -> Result<Vec<Row>> {
    // Nested columns have no text form, and no reader wants them.
    let flat = frame.columns().iter().filter(|column| !column.dtype().is_nested());
    let columns = flat.map(|column| column.cast(&DataType::String).map_err(failed)).collect::<Result<Vec<_>>>()?;
    let texts = columns.iter().map(|column| column.str().map_err(failed)).collect::<Result<Vec<_>>>()?;
    let mut texts: Vec<_> = texts.into_iter().map(|column| column.iter()).collect();
    let header = Row { line: 1, cells: columns.iter().map(|column| column.name().as_str()).collect() };
    let row = |at: usize| Row {
        line: at + 2,
        cells: texts.iter_mut().map(|column| column.next().flatten().unwrap_or_default()).collect(),
    };
    Ok(std::iter::once(header).chain((0..frame.height()).map(row)).collect())
}

/// The header and the rows, or the `most` first.
pub fn parquet_rows(bytes: &[u8], most: Option<usize>) -> Result<Vec<Row>> {
    let unreadable = |cause| Error::new(format!("cannot read it as Parquet: {cause}"));
    let mut reader = ParquetReader::new(Cursor::new(bytes));
    let cells = reader.num_rows().map_err(unreadable)?.saturating_mul(reader.schema().map_err(unreadable)?.len());
    limits::check(cells, limits::CELLS, "cells")?;
    rows(&reader.with_slice(most.map(|most| (0, most))).finish().map_err(unreadable)?)
}

pub fn data_frame(table: &Table) -> Result<DataFrame> {
    let columns = table.data().map(|(key, column)| {
        let cells = || column.cells.iter();
        if cells().any(|cell| matches!(cell, Cell::Text(_))) {
            let text = |cell: &Cell| (*cell != Cell::Empty).then(|| cell.show(column.style));
            Column::new(key.into(), cells().map(text).collect::<Vec<_>>())
        } else if cells().all(|cell| matches!(cell, Cell::Int(_) | Cell::Empty)) {
            Column::new(key.into(), cells().map(|cell| cell.number().map(|value| value as i64)).collect::<Vec<_>>())
        } else {
            Column::new(key.into(), cells().map(Cell::number).collect::<Vec<_>>())
        }
    });
    DataFrame::new(table.len(), columns.collect()).map_err(failed)
}

pub fn parquet(table: &Table) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    ParquetWriter::new(&mut bytes).finish(&mut data_frame(table)?).map_err(failed)?;
    Ok(bytes)
}
