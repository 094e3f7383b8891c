//! From a file or bytes to text, rows and values. It knows no file's layout.

pub mod chess_value;
pub mod date;
pub mod delimited;
mod header;
pub mod row;
pub mod sheet;
mod source;
pub mod text;
pub mod value;
mod workbook;

pub use source::Source;
