//! Rating changes and performances.

use crate::chess::Event;
use crate::chess::ratings::{Change, record};
use crate::report::{Answer, Style, Table};

/// `changes` are in order of starting number; `rules` names the system, and `linear` the rule for `performance`.
pub fn answer(event: &Event, changes: &[Change], rules: &str, linear: bool) -> Answer {
    let rows: Vec<_> =
        event.ids().zip(changes).map(|(id, change)| (event.player(id), change, record(event, id))).collect();
    let mut table = Table::of(&rows)
        .column("start_no", "No", Style::Right, |(player, ..)| player.start_no)
        .column("name", "Name", Style::Text, |(player, ..)| player.name.as_str())
        .column("rating", "Old", Style::Right, |(player, ..)| player.rating)
        .column("k", "K", Style::Fixed(0), |(_, change, _)| change.k)
        .data("games", |(_, change, _)| change.games)
        .data("score", |(_, change, _)| change.score)
        .shown("Score", Style::Right, |(_, change, _)| format!("{}/{}", change.score + 0.0, change.games))
        .column("expected", "Exp", Style::Fixed(2), |(_, change, _)| change.expected)
        .column("change", "+/-", Style::Signed(0), |(player, change, _)| {
            Some(change.new_rating? - f64::from(player.rating?))
        })
        .column("new_rating", "New", Style::Fixed(0), |(_, change, _)| change.new_rating)
        .column("performance", "Perf", Style::Fixed(0), |(.., record)| {
            if linear { record.linear_performance() } else { record.performance().map(f64::from) }
        })
        .data("performance_linear", |(.., record)| record.linear_performance())
        .data("average_opponent", |(.., record)| record.average())
        .data("published", |(player, ..)| player.published)
        .data("remark", |(_, change, _)| change.remark);
    if changes.iter().any(|change| !change.remark.is_empty()) {
        table = table.shown("", Style::Text, |(_, change, _)| change.remark);
    }
    Answer::new(event.title(&format!("ratings by {rules} rules, {}", super::stage(event))), table.finish())
}
