//! The ratings ledger's tables.

use super::{Answer, Style, Table};
use crate::rating::draws::Chances;

/// A team or player in the ledger.
#[derive(Debug, Clone)]
pub struct Rated {
    /// As other commands name it, such as `KC`.
    pub team: String,
    /// As the user spells it.
    pub name: String,
    pub rating: f64,
}

impl Rated {
    /// A side known only by its rating.
    pub fn unnamed(typed: &str, rating: f64) -> Self {
        Self { team: typed.to_owned(), name: typed.to_owned(), rating }
    }
}

/// One game's chances for each side; `chances` and `site` are the first's.
pub fn chances(sides: &[Rated; 2], chances: Chances, site: &str) -> Answer {
    let rows = [(&sides[0], chances.win, chances.loss), (&sides[1], chances.loss, chances.win)];
    let mut table = Table::of(&rows)
        .data("team", |row| row.0.team.as_str())
        .shown("Name", Style::Text, |row| row.0.name.as_str())
        .shown("Rating", Style::Fixed(1), |row| row.0.rating)
        .column("win_prob", "Win", Style::Odds, |row| row.1);
    if chances.draw > 0.0 {
        table = table
            .column("draw_prob", "Draw", Style::Odds, |_| chances.draw)
            .column("loss_prob", "Loss", Style::Odds, |row| row.2)
            .column("expected", "Expected score", Style::Fixed(3), |row| row.1 + chances.draw / 2.0);
    }
    let table = table.data("name", |row| row.0.name.as_str()).data("rating", |row| row.0.rating);
    Answer::new(format!("{} {site} against {}", sides[0].name, sides[1].name), table.finish())
}

/// Each side's new rating, and how far a result moved it.
pub fn changes(sides: &[(Rated, f64); 2]) -> Answer {
    let table = Table::of(sides)
        .data("team", |side| side.0.team.as_str())
        .column("name", "Name", Style::Text, |side| side.0.name.as_str())
        .column("old_rating", "Before", Style::Fixed(1), |side| side.0.rating - side.1)
        .column("rating", "After", Style::Fixed(1), |side| side.0.rating)
        .column("change", "Change", Style::Signed(1), |side| side.1);
    Answer::new("Result saved", table.finish())
}

/// Everyone, best first.
pub fn ratings(mut all: Vec<Rated>) -> Answer {
    all.sort_by(|a, b| b.rating.total_cmp(&a.rating).then_with(|| a.team.cmp(&b.team)));
    let table = Table::of(&all)
        .column("rank", "#", Style::Right, |side| all.partition_point(|other| other.rating > side.rating) + 1)
        .data("team", |side| side.team.as_str())
        .column("name", "Name", Style::Text, |side| side.name.as_str())
        .column("rating", "Rating", Style::Fixed(1), |side| side.rating);
    Answer::new("Ratings", table.finish())
}
