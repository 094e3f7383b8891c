//! One simulated season, written out for an observer.

use serde::Serialize;

use super::{Kernel, Workspace};
use crate::profile::nfl::TEAMS;

/// Where a team's season ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Exit {
    /// It missed the playoffs.
    RegularSeason,
    /// It lost in the wild-card round.
    WildCard,
    /// It lost in the divisional round.
    Divisional,
    /// It lost its conference's final.
    Conference,
    /// It lost the Super Bowl.
    SuperBowl,
    /// It won the Super Bowl.
    Champion,
}

impl Exit {
    /// By how far the team got, as the bracket counts it.
    pub(crate) const ALL: [Self; 6] =
        [Self::RegularSeason, Self::WildCard, Self::Divisional, Self::Conference, Self::SuperBowl, Self::Champion];
}

/// One team's simulated season.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SimulatedTeam {
    /// In the regular season, played games included.
    pub wins: u8,
    /// Likewise.
    pub losses: u8,
    /// Likewise.
    pub ties: u8,
    /// From 1; `None` outside the playoffs.
    pub seed: Option<u8>,
    /// Where its season ended.
    pub exit: Exit,
    /// From 1, before trades.
    pub draft_rank: u8,
}

/// One simulated NFL season.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SimulatedSeason {
    /// In the order of the batch's names.
    pub teams: Vec<SimulatedTeam>,
}

impl SimulatedSeason {
    /// The season in one lane of a finished batch.
    pub(super) fn new(kernel: &Kernel, batch: &Workspace, lane: usize) -> Self {
        let team = |team: usize| {
            let [wins, ties] =
                [&batch.records.won, &batch.records.tied].map(|games| games[team][lane].count_ones() as u8);
            let losses = kernel.fixtures.cards[team].count as u8 - wins - ties;
            SimulatedTeam {
                wins,
                losses,
                ties,
                seed: None,
                exit: Exit::ALL[batch.stages[team][lane] as usize],
                draft_rank: 0,
            }
        };
        let mut teams: Vec<_> = (0..TEAMS).map(team).collect();
        batch.draft_orders[lane].iter().zip(1..).for_each(|(&team, pick)| teams[usize::from(team)].draft_rank = pick);
        for conference in &batch.seeds {
            for (seeded, seed) in conference.iter().zip(1..=kernel.era.seeds) {
                teams[seeded[lane] as usize].seed = Some(seed);
            }
        }
        Self { teams }
    }
}
