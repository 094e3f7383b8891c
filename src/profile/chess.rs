//! The `[chess]` table.

use serde::Deserialize;

use super::{Bounded, Rating};

#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ChessRules {
    /// The standard deviation of a player's strength in one event, around their rating.
    pub form: Bounded<0, 1000>,
    /// The same for a player without a rating.
    pub unrated_form: Bounded<0, 1000>,
    /// What an unrated opponent counts as in tie-breaks that use ratings.
    pub unrated_opponent: Rating,
    /// For events whose file lists none.
    pub swiss_tiebreaks: Vec<String>,
    pub round_robin_tiebreaks: Vec<String>,
}

impl Default for ChessRules {
    fn default() -> Self {
        Self {
            form: Bounded(50.0),
            unrated_form: Bounded(250.0),
            unrated_opponent: Bounded(1400.0),
            swiss_tiebreaks: ["BH-C1", "BH", "SB"].map(String::from).into(),
            round_robin_tiebreaks: ["DE", "WIN", "SB", "KS"].map(String::from).into(),
        }
    }
}
