//! The games of one week, as any sport hands them to the pool.

use crate::model::{Outcome, Roster, TeamId};

/// One game to pick.
#[derive(Debug, Clone)]
pub struct Matchup {
    /// The home team, or White.
    pub home: TeamId,
    pub away: TeamId,
    pub neutral: bool,
    /// The home side's expected score before the game: its chance to win, plus half the chance of a draw.
    pub expected: f64,
    /// The chance of a draw.
    pub draw: f64,
    /// How it ended, if it has been played.
    pub result: Option<Outcome>,
}

/// A week's games, in an order that does not depend on the file's.
#[derive(Debug, Clone)]
pub struct Slate {
    /// Such as "2025 week 13" or "Round 5".
    pub title: String,
    pub roster: Roster,
    pub games: Vec<Matchup>,
}
