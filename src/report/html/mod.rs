//! Self-contained pages and SVG charts.

pub mod chess;
mod grid;
pub mod nfl;
mod page;
mod plot;
mod spark;

use super::{Answer, Block, Cell, Style, Table};

/// How many lines a chart of ratings picks out when the user names none.
pub const LEADERS: usize = 6;

/// The cells of the column with this key; none if there is no such column.
fn cells<'a>(table: &'a Table, key: &str) -> &'a [Cell] {
    table.data().find(|(other, _)| *other == key).map_or(&[], |(_, column)| &column.cells)
}

fn texts(table: &Table, key: &str) -> Vec<String> {
    cells(table, key).iter().map(|cell| cell.show(Style::Text)).collect()
}

fn numbers(table: &Table, key: &str) -> Vec<f64> {
    cells(table, key).iter().map(|cell| cell.number().unwrap_or_default()).collect()
}

/// What a command says in words below its table.
fn remarks(answer: &Answer) -> Vec<String> {
    let text = |block: &Block| if let Block::Text(text) = block { Some(text.clone()) } else { None };
    answer.after.iter().filter_map(text).collect()
}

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
