//! Results out: one table type, and its renderers.

pub mod chess;
pub mod export;
pub mod html;
pub mod league;
pub mod pairing;
pub mod pool;
mod table;
pub mod terminal;

pub use table::{Answer, Block, Cell, Column, Style, Table};
