//! Ranking a league. Standings and forecasts share this.

use std::cmp::Reverse;

use super::season::{Fixture, Season};
use crate::model::{Outcome, Score};
use crate::profile::league::{LeagueRules, LeagueTiebreak};

/// One team's results over some games.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Record {
    pub wins: i64,
    pub draws: i64,
    pub losses: i64,
    /// In half points, as are the other two scores.
    pub scored: i64,
    pub conceded: i64,
    away_wins: i64,
    away_scored: i64,
}

impl Record {
    pub fn thousandths(&self, rules: &LeagueRules) -> i64 {
        let counts = [self.wins, self.draws, self.losses];
        counts.into_iter().zip(Outcome::ALL).map(|(count, outcome)| count * rules.thousandths(outcome)).sum()
    }

    /// `score` has this team's first.
    fn add(&mut self, score: Score, away: bool) {
        let (outcome, [own, other]) = (score.outcome(), score.halves().map(i64::from));
        self.wins += i64::from(outcome == Outcome::Win);
        self.draws += i64::from(outcome == Outcome::Draw);
        self.losses += i64::from(outcome == Outcome::Loss);
        self.scored += own;
        self.conceded += other;
        if away {
            self.away_wins += i64::from(outcome == Outcome::Win);
            self.away_scored += own;
        }
    }
}

/// Adds the played games among `games` to both teams' records.
pub(super) fn enter<'a>(records: &mut [Record], games: impl IntoIterator<Item = &'a Fixture>) {
    for game in games {
        let Some(score) = game.score else { continue };
        records[game.meeting.first].add(score, false);
        records[game.meeting.second].add(score.reversed(), !game.meeting.neutral);
    }
}

/// A line of the table.
#[derive(Debug, Clone, Copy)]
pub struct Standing {
    /// Its place in [`Season::teams`].
    pub team: usize,
    /// Counted from 1, and shared by teams that no step parts.
    pub rank: usize,
    /// The last step that parted it from a team level on points.
    pub tiebreak: Option<LeagueTiebreak>,
}

pub(super) struct Ranker<'a> {
    pub rules: &'a LeagueRules,
    pub records: &'a [Record],
    pub games: &'a [Fixture],
}

impl Ranker<'_> {
    /// Fills `table` with every team, best first.
    pub fn rank(&self, table: &mut Vec<Standing>) {
        table.clear();
        table.extend((0..self.records.len()).map(|team| Standing { team, rank: 1, tiebreak: None }));
        self.part(table, &|team| self.records[team].thousandths(self.rules), None, &self.rules.tiebreaks);
    }

    /// Orders teams of one rank by `measure`, and passes those still level to the `later` steps.
    fn part(
        &self,
        level: &mut [Standing],
        measure: &dyn Fn(usize) -> i64,
        step: Option<LeagueTiebreak>,
        later: &[LeagueTiebreak],
    ) {
        level.sort_by_key(|line| Reverse(measure(line.team)));
        let (all, mut rank) = (level.len(), level[0].rank);
        for group in level.chunk_by_mut(|a, b| measure(a.team) == measure(b.team)) {
            let parted_by = step.filter(|_| group.len() < all);
            for line in group.iter_mut() {
                (line.rank, line.tiebreak) = (rank, parted_by.or(line.tiebreak));
            }
            rank += group.len();
            if let (2.., [next, rest @ ..]) = (group.len(), later) {
                self.break_tie(group, *next, rest);
            }
        }
    }

    fn break_tie(&self, level: &mut [Standing], step: LeagueTiebreak, later: &[LeagueTiebreak]) {
        let mut among = Vec::new();
        if matches!(
            step,
            LeagueTiebreak::HeadToHead | LeagueTiebreak::HeadToHeadDifference | LeagueTiebreak::HeadToHeadScored
        ) {
            let mut tied = vec![false; self.records.len()];
            level.iter().for_each(|line| tied[line.team] = true);
            among.resize(tied.len(), Record::default());
            enter(&mut among, self.games.iter().filter(|game| tied[game.meeting.first] && tied[game.meeting.second]));
        }
        let measure = |team: usize| {
            let record = among.get(team).unwrap_or(&self.records[team]);
            match step {
                LeagueTiebreak::HeadToHead => record.thousandths(self.rules),
                LeagueTiebreak::Difference | LeagueTiebreak::HeadToHeadDifference => record.scored - record.conceded,
                LeagueTiebreak::Scored | LeagueTiebreak::HeadToHeadScored => record.scored,
                LeagueTiebreak::FewestConceded => -record.conceded,
                LeagueTiebreak::Wins => record.wins,
                LeagueTiebreak::AwayScored => record.away_scored,
                LeagueTiebreak::AwayWins => record.away_wins,
            }
        };
        self.part(level, &measure, Some(step), later);
    }
}

impl Season {
    /// Each team's record so far.
    pub fn records(&self) -> Vec<Record> {
        let mut records = vec![Record::default(); self.teams.len()];
        enter(&mut records, &self.fixtures);
        records
    }

    /// The table as it stands.
    pub fn standings(&self, rules: &LeagueRules) -> Vec<Standing> {
        let mut table = Vec::new();
        Ranker { rules, records: &self.records(), games: &self.fixtures }.rank(&mut table);
        table
    }
}
