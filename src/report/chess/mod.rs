//! Chess results as tables and files.

pub mod trf;
