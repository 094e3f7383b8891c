//! From a file or bytes to text, rows and values. It knows no file's layout.

mod audit;
pub mod chess_value;
pub mod date;
pub mod delimited;
pub mod header;
pub mod original;
mod reading;
pub mod row;
pub mod sheet;
mod source;
pub mod text;
pub mod value;
mod workbook;

pub use reading::Reading;
pub use source::Source;
