//! What is proved about the playoff races.

use super::Season;
use crate::model::Outcome;
use crate::profile::nfl::TEAMS;

/// `Some` only where every way the season can go agrees.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Proof {
    pub playoffs: Option<bool>,
    pub division: Option<bool>,
    pub top_seed: Option<bool>,
}

/// `outcomes` has one entry for each of [`Season::regular`]: played or forced, or `None` if open.
pub fn prove(_season: &Season, _outcomes: &[Option<Outcome>]) -> [Proof; TEAMS] {
    [Proof::default(); TEAMS]
}

/// In the last regular week, each open team's paths in words, a line each. Otherwise nothing.
pub fn paths(_season: &Season, _outcomes: &[Option<Outcome>]) -> Vec<String> {
    Vec::new()
}
