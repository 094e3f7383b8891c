//! Files in.

mod cells;
pub mod chess;
pub mod date;
pub mod delimited;
pub mod games;
mod header;
pub mod pool;
pub mod ratings;
pub mod sheet;
pub mod text;
pub mod toml;
pub mod value;
pub mod workbook;
