//! Each kind of file, read into checked games, events, lists and rules.

pub mod chess;
pub mod games;
pub mod pool;
pub mod ratings;
pub mod toml;
