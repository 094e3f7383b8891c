//! Rows of an .xlsx workbook.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{DataRef, DataType, Reader, SheetType, SheetVisible, Xlsx};

use super::row::Row;
use crate::model::{Error, ErrorKind, Result, limits};

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// The name and first `most` rows of each worksheet that is not hidden, or of the `only` one.
pub fn worksheets(bytes: &[u8], only: Option<&str>, most: usize) -> Result<Vec<(String, Vec<Row>)>> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = book.sheets_metadata().to_vec();
    sheets.retain(|sheet| (sheet.typ, sheet.visible) == (SheetType::WorkSheet, SheetVisible::Visible));
    sheets.retain(|sheet| only.is_none_or(|only| only == sheet.name));
    sheets.into_iter().map(|sheet| Ok((sheet.name.clone(), worksheet(&mut book, &sheet.name, most)?))).collect()
}

fn unreadable(cause: calamine::XlsxError) -> Error {
    Error::caused(ErrorKind::BadInput, "read it as an .xlsx workbook", cause)
}

/// Read cell by cell, as one stray cell far away would make a dense grid huge.
fn worksheet(book: &mut Xlsx<Cursor<&[u8]>>, name: &str, most: usize) -> Result<Vec<Row>> {
    let mut reader = book.worksheet_cells_reader(name).map_err(unreadable)?;
    let mut grid: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    let mut width = 0;
    while let Some(cell) = reader.next_cell().map_err(unreadable)? {
        let (row, column) = cell.get_position();
        let (line, column) = (row as usize + 1, column as usize);
        if cell.get_value().is_empty() {
            continue;
        }
        if grid.len() == most && !grid.contains_key(&line) {
            break;
        }
        width = width.max(column + 1);
        limits::check(width, limits::COLUMNS, "columns").map_err(|error| error.on_line(line))?;
        limits::check(width * grid.len(), limits::CELLS, "cells")?;
        let cells = grid.entry(line).or_default();
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = spell(cell.get_value());
    }
    let padded = |(line, mut cells): (usize, Vec<String>)| {
        cells.resize(width, String::new());
        Row { line, cells: cells.into_iter().collect() }
    };
    Ok(grid.into_iter().map(padded).collect())
}

fn spell(value: &DataRef) -> String {
    match value {
        DataRef::DateTime(moment) => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}")
        }
        other => calamine::Data::from(other.clone()).to_string(),
    }
}
