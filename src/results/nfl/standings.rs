//! The NFL's standings.

use std::fmt::{self, Display};

use serde::Serialize;

use crate::model::AsOf;
use crate::nfl::Season;
use crate::nfl::standings::{BrokenTie, Standing, Standings, TiebreakReason};
use crate::profile::nfl::DIVISION_SIZE;

/// The standings as they are, by the league's tiebreak procedure.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NflStandings {
    /// How far the season had got.
    pub as_of: AsOf,
    /// By division, and in order within each.
    pub teams: Vec<NflStanding>,
    /// Whether the Super Bowl is played. Until then, playoff teams count as losing their next game.
    pub is_final: bool,
    /// Whether a seeded coin decided a division place or a seed.
    pub used_coin: bool,
}

/// One team's line. Ranks count from 1.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NflStanding {
    /// Its code.
    pub team: String,
    /// Such as "AFC".
    pub conference: String,
    /// Such as "AFC East".
    pub division: String,
    /// In the regular season.
    pub record: WinLoss,
    /// A tie counts as half a win.
    pub percentage: f64,
    /// Points scored.
    pub points_for: u32,
    /// Points allowed.
    pub points_against: u32,
    /// Its place in its division.
    pub division_rank: usize,
    /// Its place in its conference, division winners first.
    pub conference_rank: usize,
    /// `None` outside the playoffs.
    pub seed: Option<usize>,
    /// Before trades and forfeits.
    pub draft_rank: usize,
    /// Whether a coin had a part in the draft rank.
    pub draft_by_coin: bool,
    /// How it came ahead of teams level with it in its division.
    pub division_tiebreak: Option<TiebreakWon>,
    /// The same in its conference.
    pub conference_tiebreak: Option<TiebreakWon>,
}

/// How a team came ahead of others with its percentage.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TiebreakWon {
    /// Those teams.
    pub over: Vec<String>,
    /// One for each time the tie narrowed.
    pub reasons: Vec<TiebreakReason>,
}

/// Games won, lost and tied. It displays as "9-7" or "9-7-1".
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct WinLoss {
    pub wins: u32,
    pub losses: u32,
    pub ties: u32,
}

impl WinLoss {
    pub(crate) fn of(line: &Standing) -> Self {
        Self { wins: line.wins, losses: line.losses, ties: line.ties }
    }
}

impl Display for WinLoss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.wins, self.losses)?;
        if self.ties > 0 { write!(f, "-{}", self.ties) } else { Ok(()) }
    }
}

impl NflStandings {
    pub(crate) fn new(season: &Season) -> Self {
        let (standings, divisions) = (Standings::new(season), &season.rules.divisions);
        let won = |tie: &BrokenTie| {
            let over = tie.over.iter().map(|&team| season.name(team).to_owned()).collect();
            (!tie.reasons.is_empty()).then(|| TiebreakWon { over, reasons: tie.reasons.clone() })
        };
        let team = |line: &Standing| NflStanding {
            team: season.name(line.team).to_owned(),
            conference: divisions.conference_of(line.team).to_owned(),
            division: divisions.division_of(line.team),
            record: WinLoss::of(line),
            percentage: line.percentage,
            points_for: line.points_for,
            points_against: line.points_against,
            division_rank: line.division_rank,
            conference_rank: line.conference_rank,
            seed: line.seed,
            draft_rank: line.draft_rank,
            draft_by_coin: line.draft_by_coin,
            division_tiebreak: won(&line.division_tiebreak),
            conference_tiebreak: won(&line.conference_tiebreak),
        };
        let mut teams: Vec<_> = standings.lines.iter().map(team).collect();
        teams.chunks_mut(DIVISION_SIZE).for_each(|division| division.sort_by_key(|line| line.division_rank));
        Self {
            as_of: season.schedule.progress(),
            teams,
            is_final: standings.is_final,
            used_coin: standings.used_coin(),
        }
    }
}
