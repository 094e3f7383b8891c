//! Results out: one table type, and its renderers.

pub mod backtest;
pub mod chess;
pub mod export;
pub mod html;
pub mod league;
pub mod ledger;
pub mod nfl;
pub mod pairing;
pub mod pool;
pub mod replay;
mod table;
pub mod terminal;
pub mod timetable;

pub use table::{Answer, Block, Cell, Column, Style, Table};

/// A count with commas, such as 100,000.
pub fn thousands(count: u64) -> String {
    if count < 1_000 { count.to_string() } else { format!("{},{:03}", thousands(count / 1_000), count % 1_000) }
}
