//! Expected against actual points.

use super::{name, stage};
use crate::chess::Event;
use crate::chess::expected::Expectation;
use crate::report::{Answer, Style, Table};

/// How many over- and underperformers are picked out.
const EXTREMES: usize = 5;

fn table(event: &Event, rows: &[Expectation]) -> Table {
    Table::of(rows)
        .column("start_no", "No", Style::Right, |row| event.player(row.player).start_no)
        .column("name", "Name", Style::Text, |row| name(event, row.player))
        .column("rating", "Rating", Style::Right, |row| event.player(row.player).rating)
        .column("games", "Games", Style::Right, |row| row.games)
        .column("points", "Pts", Style::Fixed(1), |row| row.points)
        .column("expected", "Expected", Style::Fixed(2), |row| row.expected)
        .column("difference", "Diff", Style::Signed(2), Expectation::difference)
        .finish()
}

pub fn answer(event: &Event, rows: &[Expectation]) -> Answer {
    let mut answer = Answer::new(event.title(&format!("expected points {}", stage(event))), table(event, rows));
    for (heading, sign) in [("Most above expectation", 1.0), ("Most below expectation", -1.0)] {
        let excess = |row: &Expectation| sign * row.difference().unwrap_or(0.0);
        let mut extremes: Vec<_> = rows.iter().copied().filter(|row| excess(row) > 0.0).collect();
        extremes.sort_by(|a, b| excess(b).total_cmp(&excess(a)));
        extremes.truncate(EXTREMES);
        if !extremes.is_empty() {
            answer = answer.then(heading, table(event, &extremes));
        }
    }
    answer
}
