//! Opening statistics.

use crate::chess::openings::Opening;
use crate::report::{Answer, Style, Table};

/// Openings with fewer than `min_games` games are left out, and counted in a remark.
pub fn answer(openings: &[Opening], min_games: usize) -> Answer {
    let (shown, hidden): (Vec<_>, Vec<_>) = openings.iter().partition(|opening| opening.games() >= min_games);
    let games = |openings: &[&Opening]| openings.iter().map(|opening| opening.games()).sum::<usize>();
    let mut table = Table::of(&shown)
        .column("opening", "Opening", Style::Text, |row| if row.name.is_empty() { "(none)" } else { &row.name })
        .column("games", "Games", Style::Right, |row| row.games());
    let results = [("white_wins", "1-0"), ("draws", "Draw"), ("black_wins", "0-1")];
    for (at, (key, heading)) in results.into_iter().enumerate() {
        let share = |row: &&Opening| row.results[at] as f64 / row.games() as f64;
        table =
            table.data(key, |row| row.results[at]).column(&format!("{key}_share"), heading, Style::Percent(0), share);
    }
    let table = table
        .column("white_score", "Score", Style::Percent(1), |row| row.white_score())
        .column("low", "Low", Style::Percent(0), |row| row.interval().0)
        .column("high", "High", Style::Percent(0), |row| row.interval().1)
        .data("expected", |row| row.against_ratings().map(|(expected, _)| expected))
        .data("difference", |row| row.against_ratings().map(|(_, difference)| difference))
        .shown("Vs Elo", Style::Signed(1), |row| row.against_ratings().map(|(_, difference)| 100.0 * difference))
        .finish();
    let answer = Answer::new(format!("Openings in {} games", games(&shown) + games(&hidden)), table).remark(
        "Score is White's, with its 95% interval; Vs Elo is its lead over the score that the ratings predicted.",
    );
    if hidden.is_empty() {
        return answer;
    }
    let (count, games) = (hidden.len(), games(&hidden));
    answer.remark(format!(
        "Hidden for having fewer than {min_games} games (--min-games): {count} openings, {games} games."
    ))
}
