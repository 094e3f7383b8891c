//! The last week's search, boiled down to a few conditions for each team.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use super::league::Decider;
use super::league::{League, Verdict};
use super::search::Race;
use crate::model::Outcome;
use crate::nfl::goal::Goal;
use crate::nfl::team_set::{TeamIndex, TeamSet};
use crate::profile::nfl::TEAMS;

/// For each open game of one week, the results that it allows: three bits a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Condition(u64);

impl Condition {
    const GAMES: usize = TEAMS / 2;
    /// The lowest bit of every game.
    const LOWEST: u64 = ((1 << (3 * Self::GAMES)) - 1) / 7;

    fn bit(game: usize, outcome: Outcome) -> u64 {
        1 << (3 * game + outcome as usize)
    }

    fn bits(game: usize) -> u64 {
        7 << (3 * game)
    }

    pub fn of(chosen: &[Option<Outcome>]) -> Self {
        let barred =
            |(game, outcome): (usize, &Option<Outcome>)| outcome.map(|only| Self::bits(game) ^ Self::bit(game, only));
        Self(7 * Self::LOWEST - chosen.iter().enumerate().filter_map(barred).sum::<u64>())
    }

    /// Whether the home team may have this result.
    pub fn allows(self, game: usize, outcome: Outcome) -> bool {
        self.0 & Self::bit(game, outcome) != 0
    }

    pub fn names(self, game: usize) -> bool {
        !self.0 & Self::bits(game) != 0
    }

    /// Whether some week satisfies both.
    pub fn meets(self, other: Self) -> bool {
        let both = self.0 & other.0;
        (both | both >> 1 | both >> 2) & Self::LOWEST == Self::LOWEST
    }

    /// Whether every week that satisfies it satisfies one of `others`.
    fn is_covered(self, others: &[Self]) -> bool {
        let Some(at) = others.iter().position(|other| other.meets(self)) else { return false };
        let outside = self.0 & !others[at].0;
        outside == 0 || {
            let game = Self::bits(outside.trailing_zeros() as usize / 3);
            let parts = [self.0 & !(outside & game), self.0 & (outside | !game)];
            parts.into_iter().all(|part| Self(part).is_covered(&others[at..]))
        }
    }

    /// Without the results that `others` already allow for: after "a win", "a win or tie and" is "a tie and".
    fn trimmed(self, others: &[Self]) -> Self {
        let named = (0..Self::GAMES).filter(|&game| self.names(game));
        named.flat_map(|game| Outcome::ALL.map(|outcome| (game, outcome))).fold(self, |held, (game, outcome)| {
            let just_that = Self(held.0 & !Self::bits(game) | Self::bit(game, outcome));
            if just_that.is_covered(others) { Self(held.0 & !Self::bit(game, outcome)) } else { held }
        })
    }

    /// As loose as it can be made without meeting any of `barred`. Whole games are dropped first.
    fn loosened(self, barred: &[Self]) -> Self {
        let results = (0..Self::GAMES).flat_map(|game| Outcome::ALL.map(|outcome| Self::bit(game, outcome)));
        (0..Self::GAMES).map(Self::bits).chain(results).fold(self, |held, more| {
            let wider = Self(held.0 | more);
            if wider == held || barred.iter().any(|other| other.meets(wider)) { held } else { wider }
        })
    }
}

/// Few and loose conditions that cover `wanted` and meet none of `barred`, the simplest first.
fn simplify(wanted: &[Condition], barred: &[Condition]) -> Vec<Condition> {
    let mut found: Vec<Condition> = Vec::new();
    for condition in wanted {
        if !condition.is_covered(&found) {
            found.push(condition.loosened(barred));
        }
    }
    let length = |condition: Condition| (0..Condition::GAMES).filter(|&game| condition.names(game)).count();
    found.sort_by_key(|&condition| (length(condition), Reverse(condition.0.count_ones())));
    for at in (0..found.len()).rev() {
        let condition = found.remove(at);
        if !condition.is_covered(&found) {
            found.insert(at, condition.trimmed(&found));
        }
    }
    found
}

/// Results after which a goal hangs on a late tiebreak, unless an earlier path has settled it.
#[derive(Debug, Clone)]
pub struct Hanging {
    pub decider: Decider,
    /// The teams that may be in that tie.
    pub teams: TeamSet,
    pub when: Vec<Condition>,
}

/// Every way to one team's goal. Any other week misses it.
#[derive(Debug, Clone)]
pub struct Paths {
    pub team: TeamIndex,
    pub goal: Goal,
    pub sure: Vec<Condition>,
    pub hanging: Vec<Hanging>,
}

impl Paths {
    /// `None` if the race is over, or too tangled to search to the end.
    fn find(league: &League, team: TeamIndex, goal: Goal) -> Option<Self> {
        let mut lines = Vec::new();
        let search = Race::new(league, team, goal).explore(true, &mut |chosen, verdict| {
            lines.push((Condition::of(chosen), verdict));
            ControlFlow::Continue(())
        });
        if search.is_break()
            || [true, false].into_iter().any(|claim| lines.iter().all(|line| line.1 == Verdict::Sure(claim)))
        {
            return None;
        }
        let those = |test: &dyn Fn(Verdict) -> bool| -> Vec<Condition> {
            lines.iter().filter(|line| test(line.1)).map(|line| line.0).collect()
        };
        let sure = simplify(
            &those(&|verdict| verdict == Verdict::Sure(true)),
            &those(&|verdict| verdict != Verdict::Sure(true)),
        );
        let hanging = [Decider::Strength, Decider::Points].into_iter().filter_map(|decider| {
            let tie = |verdict| match verdict {
                Verdict::Hangs(by, teams) if by == decider => Some(teams),
                _ => None,
            };
            let teams = lines.iter().filter_map(|line| tie(line.1)).reduce(|a, b| a | b)?;
            let barred = those(&|verdict| verdict != Verdict::Sure(true) && tie(verdict).is_none());
            Some(Hanging { decider, teams, when: simplify(&those(&|verdict| tie(verdict).is_some()), &barred) })
        });
        Some(Self { team, goal, sure, hanging: hanging.collect() })
    }
}

/// The paths of every open race, or none before the last week.
pub fn all(league: &League) -> Vec<Paths> {
    if !league.is_last_week() {
        return Vec::new();
    }
    let races = TeamSet::ALL.flat_map(|team| [Goal::Playoffs, Goal::Division, Goal::TopSeed].map(|goal| (team, goal)));
    races.filter_map(|(team, goal)| Paths::find(league, team, goal)).collect()
}
