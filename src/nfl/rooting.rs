//! Who to root for: how each of next week's games moves a team's odds.

use super::forecast::SeasonOdds;
use super::goal::Goal;
use super::kernel::Given;
use super::proofs::Position;
use super::team_set::TeamIndex;
use crate::model::{Chance, Game, Outcome};
use crate::sim::{DEFAULT_RUNS, standard_error};

/// Each result is judged on only the seasons that had it, so a guide needs more than the odds do.
pub const ROOTING_RUNS: u64 = 4 * DEFAULT_RUNS;

/// A swing within this many standard errors is noise. Sixteen games are looked at together, so
/// the usual two would mark about one idle game a week as mattering.
const NOISE_ERRORS: f64 = 3.0;

/// What one game means to one team. A chance is `None` if no simulated season had that result.
#[derive(Debug, Clone)]
pub struct Stake<'a> {
    pub game: &'a Game,
    /// The share of seasons in which the home team won, counting a tie as half.
    pub home_rate: f64,
    pub if_home_wins: Option<Chance>,
    pub if_tied: Option<Chance>,
    pub if_away_wins: Option<Chance>,
    /// `if_home_wins` minus `if_away_wins`.
    pub swing: f64,
    /// The swing's Monte Carlo standard error.
    pub error: f64,
}

impl Stake<'_> {
    pub fn is_noise(&self) -> bool {
        self.swing.abs() <= NOISE_ERRORS * self.error
    }
}

/// The games of a forecast made by game, those that matter most to `team` first.
pub fn guide<'a>(position: &Position<'a>, forecast: &SeasonOdds, team: TeamIndex, goal: Goal) -> Vec<Stake<'a>> {
    let chance =
        |given: &Given| (given.seasons > 0).then(|| given.reached[team][goal as usize] as f64 / given.seasons as f64);
    let error = |given: &Given| chance(given).map_or(0.0, |chance| standard_error(chance, given.seasons));
    let after = |at: usize, outcome: Outcome, given: &Given| match forecast.chance(team, goal) {
        // What is proved stays so whatever happens next.
        proved @ Chance::Proved(_) => Some(proved),
        Chance::Estimated(_) => chance(given).map(|share| position.firmed(share, team, goal, [vec![(at, outcome)]])),
    };
    let stake = |(&at, [won, tied, lost]): (&usize, &[Given; 3])| Stake {
        game: &position.season.schedule.current()[at],
        home_rate: (won.seasons as f64 + tied.seasons as f64 / 2.0) / forecast.seasons as f64,
        if_home_wins: after(at, Outcome::Win, won),
        if_tied: after(at, Outcome::Draw, tied),
        if_away_wins: after(at, Outcome::Loss, lost),
        swing: chance(won).zip(chance(lost)).map_or(0.0, |(home, away)| home - away),
        error: error(won).hypot(error(lost)),
    };
    let mut stakes: Vec<_> = forecast.watched.iter().zip(&forecast.tally.given).map(stake).collect();
    stakes.sort_by(|a, b| b.swing.abs().total_cmp(&a.swing.abs()));
    stakes
}
