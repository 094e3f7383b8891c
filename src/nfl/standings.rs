//! The standings as they are now, with the step that broke each tie.

use super::bracket::{CHAMPION, Reached};
use super::draft;
use super::ladder::{Ladder, Ranker};
use super::records::percentage;
use super::season::{Decision, Season, TiebreakLog};
use super::team_set::{CONFERENCE_SIZE, TeamIndex, TeamSet};
use crate::profile::nfl::{CONFERENCES, DIVISION_SIZE, TEAMS, TiebreakStep};

/// How a team came to be placed ahead of others with its percentage.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TiebreakReason {
    /// A step of the procedure separated them.
    Step(TiebreakStep),
    /// They are of its division, which placed it higher.
    DivisionRank,
    /// A seeded coin, standing in for net touchdowns.
    Coin,
}

#[derive(Debug, Clone, Default)]
pub struct BrokenTie {
    /// The teams it was placed ahead of.
    pub over: Vec<TeamIndex>,
    /// One for each time the tie narrowed; none if there was no tie.
    pub reasons: Vec<TiebreakReason>,
}

/// One team's line. Ranks count from 1.
#[derive(Debug, Clone, Default)]
pub struct Standing {
    pub team: TeamIndex,
    pub wins: u32,
    pub losses: u32,
    pub ties: u32,
    pub percentage: f64,
    pub points_for: u32,
    pub points_against: u32,
    pub division_rank: usize,
    pub conference_rank: usize,
    pub seed: Option<usize>,
    pub draft_rank: usize,
    /// Whether a coin had a part in the draft rank.
    pub draft_by_coin: bool,
    pub division_tiebreak: BrokenTie,
    pub conference_tiebreak: BrokenTie,
}

/// Every team's line, in the order of the teams.
#[derive(Debug, Clone)]
pub struct Standings {
    pub lines: Vec<Standing>,
    /// Whether the Super Bowl is played, so that the draft order can no longer change.
    pub is_final: bool,
}

impl Standings {
    pub fn new(season: &Season) -> Self {
        let mut lines: Vec<_> = (0..TEAMS).map(|team| Standing { team, ..Standing::default() }).collect();
        for (game, score) in season.regular().filter_map(|game| Some((game, game.score?))) {
            for (team, scored, allowed) in [(game.home, score.home, score.away), (game.away, score.away, score.home)] {
                let line = &mut lines[team.index()];
                line.wins += u32::from(scored > allowed);
                line.losses += u32::from(scored < allowed);
                line.ties += u32::from(scored == allowed);
                line.points_for += u32::from(scored);
                line.points_against += u32::from(allowed);
            }
        }
        for line in &mut lines {
            let (halves, games) = (2 * line.wins + line.ties, line.wins + line.losses + line.ties);
            line.percentage =
                if games == 0 { percentage(0, 0).into() } else { f64::from(halves) / f64::from(2 * games) };
        }
        season.rank(|ranker| {
            rank_divisions(ranker, &mut lines);
            rank_conferences(ranker, &mut lines, season.era.seeds.into());
            // Teams still in, or in as things stand, count as losing their next game.
            let stage = |team: TeamIndex| {
                season
                    .bracket
                    .as_ref()
                    .map_or(Reached::from(lines[team].seed.is_some()), |bracket| bracket.stages[team])
            };
            let mut earlier = [[0]; TEAMS];
            draft::earlier(season.era, ranker.records, &std::array::from_fn(|team| [stage(team)]), &mut earlier);
            ranker.context.decisions.clear();
            for (pick, team) in ranker.draft_order(season.era, &earlier).into_iter().enumerate() {
                lines[usize::from(team)].draft_rank = pick + 1;
            }
            for tossed in ranker.context.decisions.iter().filter(|decision| decision.step.is_none()) {
                let count = earlier[tossed.level.first()];
                (0..TEAMS).filter(|&team| earlier[team] == count).for_each(|team| lines[team].draft_by_coin = true);
            }
        });
        Self { lines, is_final: season.bracket.as_ref().is_some_and(|bracket| bracket.stages.contains(&CHAMPION)) }
    }

    /// Whether a coin decided a division place or a seed.
    pub fn used_coin(&self) -> bool {
        let tossed = |tiebreak: &BrokenTie| tiebreak.reasons.contains(&TiebreakReason::Coin);
        self.lines
            .iter()
            .any(|line| tossed(&line.division_tiebreak) || line.seed.is_some() && tossed(&line.conference_tiebreak))
    }
}

/// The steps of `ladder` that the ranker just recorded, as the reason that `team` came first of `level`.
fn explain(ranker: &mut Ranker<'_, 1, TiebreakLog>, ladder: Ladder, team: TeamIndex, level: TeamSet) -> BrokenTie {
    let reason = |decision: Decision| decision.step.map_or(TiebreakReason::Coin, TiebreakReason::Step);
    let steps =
        ranker.context.decisions.drain(..).filter(|decision| decision.ladder == ladder && decision.kept.has(team));
    let mut reasons: Vec<_> = steps.map(reason).collect();
    if reasons.is_empty() && level.has_several() {
        reasons.push(TiebreakReason::DivisionRank);
    }
    reasons.dedup();
    BrokenTie { over: level.without(team).collect(), reasons }
}

fn rank_divisions(ranker: &mut Ranker<'_, 1, TiebreakLog>, lines: &mut [Standing]) {
    for first in (0..TEAMS).step_by(DIVISION_SIZE) {
        let mut unplaced = TeamSet::division_of(first);
        for rank in 1..=DIVISION_SIZE {
            let (level, team) = (ranker.leaders(unplaced), ranker.next_in_division(unplaced));
            lines[team].division_rank = rank;
            lines[team].division_tiebreak = explain(ranker, Ladder::Division, team, level);
            unplaced = unplaced.without(team);
        }
    }
}

fn rank_conferences(ranker: &mut Ranker<'_, 1, TiebreakLog>, lines: &mut [Standing], seeds: usize) {
    for teams in (0..CONFERENCES).map(TeamSet::conference) {
        let mut unplaced = teams;
        for rank in 1..=CONFERENCE_SIZE {
            let winners: TeamSet = unplaced.filter(|&team| lines[team].division_rank == 1).collect();
            let level = ranker.leaders(if winners.is_empty() { unplaced } else { winners });
            let team = ranker.next_in_conference(level);
            lines[team].conference_rank = rank;
            lines[team].seed = (rank <= seeds).then_some(rank);
            lines[team].conference_tiebreak = explain(ranker, Ladder::Conference, team, level);
            unplaced = unplaced.without(team);
        }
    }
}
