//! Parquet, a column at a time, so that a column that nobody wants costs nothing and may be of any type.

use std::io::Cursor;

use polars_arrow::array::{Array, BinaryViewArray, PrimitiveArray, StaticArray, Utf8ViewArray, get_display};
use polars_arrow::datatypes::{ArrowDataType, Field, TimeUnit};
use polars_buffer::Buffer;
use polars_parquet::parquet::page::CompressedPage;
use polars_parquet::read::{
    BasicDecompressor, PageReader, RowGroupMetadata, column_iter_to_arrays, infer_schema, read_metadata,
};

use super::TextRows;
use crate::guard::contained;
use crate::model::{Error, ErrorKind, Result, limits};

const WHAT: &str = "Parquet file";

fn unreadable(cause: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::caused(ErrorKind::BadInput, "read it as Parquet", cause)
}

fn damaged() -> Error {
    Error::of(ErrorKind::BadInput, format!("the {WHAT} is damaged"))
}

/// A column's cells end to end, which takes far less memory than a string for each.
#[derive(Default)]
struct Texts {
    text: String,
    ends: Vec<usize>,
}

impl Texts {
    fn get(&self, row: usize) -> &str {
        let start = row.checked_sub(1).and_then(|above| self.ends.get(above)).map_or(0, |&end| end);
        self.ends.get(row).map_or("", |&end| &self.text[start..end])
    }

    fn append(&mut self, array: &dyn Array) -> Result<()> {
        let show = get_display::<String>(array, "");
        for row in 0..array.len() {
            match spelled(array, row) {
                Some(text) => self.text += &text,
                None => show(&mut self.text, row).map_err(unreadable)?,
            }
            self.ends.push(self.text.len());
            limits::check_file(self.text.len() as u64, limits::FILE_BYTES)?;
        }
        Ok(())
    }
}

/// The values that polars would not write plainly. A zoned time gives its day in UTC.
fn spelled(array: &dyn Array, row: usize) -> Option<String> {
    match array.dtype() {
        ArrowDataType::Utf8View => Some(array.as_any().downcast_ref::<Utf8ViewArray>()?.get(row)?.into()),
        // Older writers do not mark their text as text.
        ArrowDataType::BinaryView => {
            Some(String::from_utf8_lossy(array.as_any().downcast_ref::<BinaryViewArray>()?.get(row)?).into())
        }
        ArrowDataType::Decimal(_, scale) => {
            Some(format!("{}e-{scale}", array.as_any().downcast_ref::<PrimitiveArray<i128>>()?.get(row)?))
        }
        ArrowDataType::Timestamp(unit, _) => {
            let ticks = array.as_any().downcast_ref::<PrimitiveArray<i64>>()?.get(row)?;
            let per_second = match unit {
                TimeUnit::Second => 1,
                TimeUnit::Millisecond => 1_000,
                TimeUnit::Microsecond => 1_000_000,
                TimeUnit::Nanosecond => 1_000_000_000,
            };
            Some(jiff::Timestamp::from_second(ticks / per_second).ok()?.strftime("%Y-%m-%d").to_string())
        }
        _ => None,
    }
}

fn read_chunk(bytes: &[u8], group: &RowGroupMetadata, field: &Field, texts: &mut Texts) -> Result<()> {
    let chunk = group.columns_under_root_iter(&field.name).and_then(|mut chunks| chunks.next()).ok_or_else(damaged)?;
    let span = chunk.byte_range();
    let packed = Buffer::from_vec(bytes.get(span.start as usize..span.end as usize).ok_or_else(damaged)?.to_vec());
    let pages = || PageReader::new(Cursor::new(packed.clone()), chunk, Vec::new(), packed.len());
    // The reader sets aside whatever room the file asks for, and running out of memory cannot be caught.
    let is_sane = |values: usize, size: usize| values <= group.num_rows() && size as u64 <= limits::FILE_BYTES;
    if !is_sane(chunk.num_values() as usize, chunk.uncompressed_size() as usize) {
        return Err(damaged());
    }
    let mut survey = pages();
    survey.read_dict().map_err(unreadable)?;
    for page in survey {
        if matches!(page.map_err(unreadable)?, CompressedPage::Data(page) if !is_sane(page.num_values(), page.uncompressed_size()))
        {
            return Err(damaged());
        }
    }
    let (column, kind) = (BasicDecompressor::new(pages(), Vec::new()), &chunk.descriptor().descriptor.primitive_type);
    let (arrays, _) = column_iter_to_arrays(vec![column], vec![kind], field.clone(), None).map_err(unreadable)?;
    arrays.iter().try_for_each(|array| texts.append(&**array))
}

fn read_column(bytes: &[u8], groups: &[RowGroupMetadata], field: &Field, rows: usize) -> Result<Texts> {
    // Categories are read as their plain values, and a zone is not applied.
    let kind = match field.dtype() {
        ArrowDataType::Dictionary(_, values, _) => (**values).clone(),
        ArrowDataType::Timestamp(unit, _) => ArrowDataType::Timestamp(*unit, None),
        nested if nested.is_nested() => {
            return Err(Error::new(format!("the column {} holds lists or records", field.name)));
        }
        plain => plain.clone(),
    };
    let (field, mut texts) = (Field::new(field.name.clone(), kind, field.is_nullable), Texts::default());
    groups.iter().try_for_each(|group| read_chunk(bytes, group, &field, &mut texts))?;
    if texts.ends.len() == rows { Ok(texts) } else { Err(damaged()) }
}

/// The file, with cells only in the columns whose names are `wanted`.
pub fn parquet_rows<R: for<'a> FromIterator<&'a str>>(
    bytes: &[u8],
    wanted: &dyn Fn(&str) -> bool,
) -> Result<TextRows<R>> {
    let (file, schema) = contained(WHAT, || {
        let file = read_metadata(&mut Cursor::new(bytes)).map_err(unreadable)?;
        infer_schema(&file).map(|schema| (file, schema)).map_err(unreadable)
    })?;
    let count = file.row_groups.iter().fold(0usize, |sum, group| sum.saturating_add(group.num_rows()));
    limits::check(count, limits::ROWS, "rows")?;
    limits::check(count.saturating_mul(schema.len()), limits::CELLS, "cells")?;
    let (mut columns, mut failed) = (Vec::new(), Vec::new());
    for (index, field) in schema.iter_values().enumerate() {
        let texts = wanted(&field.name).then(|| contained(WHAT, || read_column(bytes, &file.row_groups, field, count)));
        columns
            .push(texts.and_then(|texts| texts.map_err(|error| failed.push((index, error))).ok()).unwrap_or_default());
    }
    let header = schema.iter_names().map(|name| name.as_str()).collect();
    let rows = (0..count).map(|row| columns.iter().map(|column| column.get(row)).collect());
    let has_cells = columns.iter().any(|column| !column.ends.is_empty());
    Ok(TextRows { rows: std::iter::once(header).chain(rows.take_while(|_| has_cells)).collect(), unreadable: failed })
}
