//! Self-contained pages and SVG charts.

pub mod chess;
mod grid;
pub mod nfl;
mod page;
mod plot;
pub mod sheets;
mod spark;

pub use page::Page;

use super::{Cell, Style};

/// How many lines a chart of ratings picks out when the user names none.
pub const LEADERS: usize = 6;

fn odds(chance: impl Into<Cell>) -> String {
    chance.into().show(Style::Odds)
}

/// How a chance has moved, such as "▲ 3.1 since week 11".
fn movement(change: f64, since: &str) -> String {
    match Cell::Number(100.0 * change.abs()).show(Style::Fixed(1)) {
        size if size == "0.0" => format!("level since {since}"),
        size => format!("{} {size} since {since}", if change > 0.0 { '▲' } else { '▼' }),
    }
}
