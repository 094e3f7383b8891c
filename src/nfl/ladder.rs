//! The league's procedure for filling one place at a time. The standings and the kernel both run it.

use multiversion::multiversion;

use super::records::{Fixtures, Records};
use super::team_set::{Team, TeamSet};
use crate::model::Score;
use crate::profile::nfl::{BRACKET, DIVISION_SIZE, Ladders, Step};

/// Which list of steps a tie goes down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ladder {
    Division,
    Conference,
    Draft,
}

/// Supplies what wins and losses cannot, and hears how each tie was broken.
pub trait Witness {
    /// The score of a game, by its place in the fixtures.
    fn score(&self, game: usize) -> Score;
    /// The winner of a toss. It must be the same whenever the same teams are asked about.
    fn coin(&mut self, level: TeamSet) -> Team;
    /// `step` narrowed `level` to `kept`; no step is the coin.
    fn narrowed(&mut self, _ladder: Ladder, _step: Option<Step>, _level: TeamSet, _kept: TeamSet) {}
}

/// A conference's playoff teams, best seed first. Only the era's number of them count.
pub type Seeds = [Team; BRACKET];

/// Ranks the teams of one lane of settled [`Records`].
pub struct Ranker<'a, const N: usize, W> {
    pub ladders: &'a Ladders,
    pub fixtures: &'a Fixtures,
    pub records: &'a Records<N>,
    pub lane: usize,
    pub witness: W,
}

/// Goes down a ladder with teams that are level, restarting whenever some drop out.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn break_tie<const N: usize, W: Witness>(ranker: &mut Ranker<'_, N, W>, ladder: Ladder, mut level: TeamSet) -> Team {
    let steps = match ladder {
        Ladder::Division => &ranker.ladders.division,
        Ladder::Conference => &ranker.ladders.conference,
        Ladder::Draft => &ranker.ladders.draft,
    };
    'restart: while level.has_several() {
        for &step in steps {
            let kept = ranker.apply(step, level);
            if kept != level {
                ranker.witness.narrowed(ladder, Some(step), level, kept);
                level = kept;
                continue 'restart;
            }
        }
        return ranker.toss(ladder, level);
    }
    level.first()
}

impl<const N: usize, W: Witness> Ranker<'_, N, W> {
    pub(super) fn toss(&mut self, ladder: Ladder, level: TeamSet) -> Team {
        let winner = self.witness.coin(level);
        self.witness.narrowed(ladder, None, level, TeamSet::just(winner));
        winner
    }

    #[inline(always)]
    pub(super) fn winner(&mut self, ladder: Ladder, level: TeamSet) -> Team {
        if level.has_several() { break_tie(self, ladder, level) } else { level.first() }
    }

    #[inline(always)]
    fn above(&self, team: Team) -> i32 {
        self.records.above[team][self.lane]
    }

    /// Those of `teams` with the best percentage.
    #[inline(always)]
    pub fn leaders(&self, teams: TeamSet) -> TeamSet {
        let (mut top, mut leaders) = (-1, 0);
        for team in teams {
            let value = self.above(team);
            leaders = (leaders * u32::from(value <= top)) | (u32::from(value >= top) << team);
            top = top.max(value);
        }
        TeamSet(leaders)
    }

    /// Of teams in one division with one percentage, the one that the division places highest.
    #[inline(always)]
    pub fn highest_in_division(&mut self, teams: TeamSet) -> Team {
        if !teams.has_several() {
            return teams.first();
        }
        // The division's order comes from all its level teams, not just these.
        let value = self.above(teams.first());
        let mut level: TeamSet =
            TeamSet::division_of(teams.first()).filter(|&team| self.above(team) == value).collect();
        loop {
            let next = self.winner(Ladder::Division, level);
            if teams.has(next) {
                return next;
            }
            level = level.without(next);
        }
    }

    /// Who takes the next place in a division, of its `unplaced` teams.
    #[inline(always)]
    pub fn next_in_division(&mut self, unplaced: TeamSet) -> Team {
        self.winner(Ladder::Division, self.leaders(unplaced))
    }

    /// Who takes the next place in a conference, of teams with one percentage.
    #[inline(always)]
    pub fn next_in_conference(&mut self, level: TeamSet) -> Team {
        if !level.has_several() {
            return level.first();
        }
        let (mut left, mut candidates) = (level, TeamSet::EMPTY);
        while !left.is_empty() {
            let division = TeamSet::division_of(left.first());
            candidates = candidates | TeamSet::just(self.highest_in_division(left & division));
            left = left - division;
        }
        self.winner(Ladder::Conference, candidates)
    }

    /// Fills `places` in order from `teams`, which are of one conference.
    #[inline(always)]
    pub fn fill(&mut self, mut teams: TeamSet, places: &mut [Team]) {
        let mut level = TeamSet::EMPTY;
        for place in places {
            if level.is_empty() {
                level = self.leaders(teams);
            }
            *place = self.next_in_conference(level);
            (level, teams) = (level.without(*place), teams.without(*place));
        }
    }

    /// The division winners in order, then the best of the rest.
    #[inline(always)]
    pub fn seeds(&mut self, conference: usize, count: usize) -> Seeds {
        let teams = TeamSet::conference(conference);
        let mut winners = TeamSet::EMPTY;
        for division in (0..teams.size()).step_by(DIVISION_SIZE) {
            winners = winners | TeamSet::just(self.next_in_division(TeamSet::division_of(teams.first() + division)));
        }
        let mut seeds = [0; BRACKET];
        let (top, wild_cards) = seeds[..count].split_at_mut(teams.size() / DIVISION_SIZE);
        self.fill(winners, top);
        self.fill(teams - winners, wild_cards);
        seeds
    }
}

/// A toss that depends only on `seed`, so that asking twice gives one answer.
pub fn seeded_coin(seed: u64, level: TeamSet) -> Team {
    level.max_by_key(|&team| rand::Rng::next_u64(&mut crate::sim::stream(seed, team as u64))).unwrap_or_default()
}
