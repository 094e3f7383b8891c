//! What is proved about the playoff races.
//!
//! Bounds on the teams' records settle most questions. The rest are searched game by game, over
//! wins, losses and ties, with the league's own ladder at the end of each line. A search that runs
//! out of steps proves nothing, so a proof may be missed but is never wrong.

mod league;
mod paths;
mod search;
#[cfg(test)]
mod tests;
mod ties;
mod words;

use super::Season;
use super::goal::Goal;
use crate::model::Outcome;
use crate::profile::nfl::TEAMS;
use league::League;
use search::Race;
pub use words::{ClinchPath, Need};

/// With more games than this to play, only the bounds are tried.
const MOST_GAMES_SEARCHED: usize = 5 * TEAMS / 2;
/// Steps for one claim before the last week.
const STEPS: usize = 4_000;

/// `Some` only where every way the season can go agrees.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Proof {
    pub playoffs: Option<bool>,
    pub division: Option<bool>,
    pub top_seed: Option<bool>,
}

/// `outcomes` has one entry for each of [`Season::regular`]: played or forced, or `None` if open.
pub fn prove(season: &Season, outcomes: &[Option<Outcome>]) -> [Proof; TEAMS] {
    let league = League::new(season, outcomes);
    let steps = match league.open.len() {
        _ if league.is_last_week() => usize::MAX,
        ..=MOST_GAMES_SEARCHED => STEPS,
        _ => 1,
    };
    std::array::from_fn(|team| {
        let settle = |goal| Race::new(&league, team, goal).settle(steps);
        let (yes, no) =
            (|proved: Option<bool>| proved.filter(|&yes| yes), |proved: Option<bool>| proved.filter(|&yes| !yes));
        let division = settle(Goal::Division);
        let playoffs = yes(division).or_else(|| settle(Goal::Playoffs));
        Proof { playoffs, division, top_seed: no(division).or_else(|| settle(Goal::TopSeed)) }
    })
}

/// In the last regular week, each open team's paths, one for each race. Otherwise nothing.
pub fn paths(season: &Season, outcomes: &[Option<Outcome>]) -> Vec<ClinchPath> {
    let league = League::new(season, outcomes);
    paths::all(&league).iter().map(|paths| words::describe(season, &league, paths)).collect()
}
