//! The search over the games that bear on one team's goal.

use std::ops::ControlFlow;

use super::league::{ALL_STEPS, League, Verdict};
use super::ties;
use crate::model::Outcome;
use crate::nfl::goal::Goal;
use crate::nfl::records::percentage;
use crate::nfl::team_set::{TeamIndex, TeamSet};
use crate::profile::nfl::{DIVISION_SIZE, TEAMS};

/// One team's goal, at some point of the search.
pub struct Race<'a> {
    league: &'a League<'a>,
    team: TeamIndex,
    goal: Goal,
    /// A result, or none yet, for each of the league's open games.
    chosen: Vec<Option<Outcome>>,
    /// The fewest and most half-wins that each team can finish on.
    halves: [[u32; 2]; TEAMS],
    /// The league's count of steps at which this search gives up.
    last_step: usize,
}

impl<'a> Race<'a> {
    pub fn new(league: &'a League, team: TeamIndex, goal: Goal) -> Self {
        let so_far =
            |team: TeamIndex| 2 * league.known.won[team][0].count_ones() + league.known.tied[team][0].count_ones();
        let mut halves = std::array::from_fn(|team| [so_far(team); 2]);
        league.open.iter().flat_map(|game| game.teams).for_each(|team| halves[team][1] += 2);
        Self { league, team, goal, chosen: vec![None; league.open.len()], halves, last_step: ALL_STEPS }
    }

    /// The lowest and highest percentage that a team can finish on.
    pub fn range(&self, team: TeamIndex) -> [f32; 2] {
        self.halves[team].map(|halves| percentage(halves, self.league.fixtures.cards[team].count as u32))
    }

    /// The rivals that will finish above the team, and those that may yet finish level with it.
    pub fn rivals(&self) -> (TeamSet, TeamSet) {
        let field = if self.goal == Goal::Division { TeamSet::division_of } else { TeamSet::conference_of };
        let [low, high] = self.range(self.team);
        let (mut above, mut close) = (TeamSet::EMPTY, TeamSet::EMPTY);
        for rival in field(self.team).without(self.team) {
            match self.range(rival) {
                [least, _] if least > high => above = above | TeamSet::just(rival),
                [_, most] if most >= low => close = close | TeamSet::just(rival),
                _ => {}
            }
        }
        (above, close)
    }

    /// Whether the team reaches its goal if just these rivals finish ahead of it.
    fn survives(&self, ahead: TeamSet) -> bool {
        if self.goal != Goal::Playoffs {
            return ahead.is_empty();
        }
        let divisions = TeamSet::conference_of(self.team).step_by(DIVISION_SIZE).map(TeamSet::division_of);
        // One of each division's teams wins it; the others take wild cards.
        let takers: usize = divisions.clone().map(|division| (ahead & division).size().saturating_sub(1)).sum();
        (ahead & TeamSet::division_of(self.team)).is_empty() || takers + divisions.count() < self.league.seeds
    }

    /// The answer, if every line of play gives the same one and `steps` are enough to show it.
    pub fn settle(&mut self, steps: usize) -> Option<bool> {
        [true, false].into_iter().find(|&claim| {
            self.last_step = self.league.steps.get().saturating_add(steps).min(ALL_STEPS);
            let mut agrees = |_: &[Option<Outcome>], verdict| match verdict == Verdict::Sure(claim) {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            };
            self.explore(!claim, &mut agrees).is_continue()
        })
    }

    /// Shows `visit` partial results that between them cover every line of play, each with its verdict.
    /// The team's best results come first if `hopeful`, and its worst if not. It breaks off when out of steps.
    pub fn explore(
        &mut self,
        hopeful: bool,
        visit: &mut impl FnMut(&[Option<Outcome>], Verdict) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (above, close) = self.rivals();
        if self.survives(above) == self.survives(above | close) {
            return visit(&self.chosen, Verdict::Sure(self.survives(above)));
        }
        self.league.steps.update(|steps| steps + 1);
        if self.league.steps.get() >= self.last_step {
            return ControlFlow::Break(());
        }
        // A rival that cannot finish level is in no tie with the team, so its games can wait.
        let Some((game, side)) = self.next_game(TeamSet::just(self.team)).or_else(|| self.next_game(close)) else {
            return visit(&self.chosen, ties::verdict(self.league, &self.chosen, self.team, self.goal));
        };
        let teams = self.league.open[game].teams;
        let mut outcomes = [Outcome::Win, Outcome::Loss, Outcome::Draw];
        if (hopeful == (teams[side] == self.team)) != (side == 0) {
            outcomes.swap(0, 1);
        }
        let before = teams.map(|team| self.halves[team]);
        let flow = outcomes.into_iter().try_for_each(|outcome| {
            self.chosen[game] = Some(outcome);
            for (side, outcome) in [outcome, outcome.reversed()].into_iter().enumerate() {
                let gain = (2.0 * outcome.score()) as u32;
                self.halves[teams[side]] = [before[side][0] + gain, before[side][1] + gain - 2];
            }
            self.explore(hopeful, visit)
        });
        self.chosen[game] = None;
        (self.halves[teams[0]], self.halves[teams[1]]) = before.into();
        flow
    }

    /// An unchosen game of one of `teams`, and that team's side. The team nearest to being parted
    /// from ours goes first, as its other games may then drop out of the search.
    fn next_game(&self, teams: TeamSet) -> Option<(usize, usize)> {
        let own = self.halves[self.team][0];
        let slack = |team: TeamIndex| own.abs_diff(self.halves[team][0]).min(own.abs_diff(self.halves[team][1]));
        let team = teams.filter(|&team| self.halves[team][0] < self.halves[team][1]).min_by_key(|&team| slack(team))?;
        let mut unchosen = self.league.open.iter().enumerate().filter(|&(game, _)| self.chosen[game].is_none());
        unchosen.find_map(|(game, pairing)| Some((game, pairing.teams.iter().position(|&side| side == team)?)))
    }
}
