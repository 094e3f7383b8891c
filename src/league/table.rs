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
    pub(super) away_wins: i64,
    pub(super) away_scored: i64,
}

impl Record {
    pub fn thousandths(&self, rules: &LeagueRules) -> i64 {
        self.worth(Outcome::ALL.map(|outcome| rules.thousandths(outcome)))
    }

    /// With these points for a win, a draw and a loss.
    pub(super) fn worth(&self, [win, draw, loss]: [i64; 3]) -> i64 {
        self.wins * win + self.draws * draw + self.losses * loss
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
fn enter<'a>(records: &mut [Record], games: impl IntoIterator<Item = &'a Fixture>) {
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
    /// Its value at the step in hand.
    value: i64,
}

/// Ranks one season's teams, over and over.
pub(super) struct Ranker<'a> {
    season: &'a Season,
    steps: &'a [LeagueTiebreak],
    pub points: [i64; 3],
    /// For each team of the tie in hand, its record against the others.
    among: Vec<Option<Record>>,
}

/// The teams' records, and the score of each fixture by its place.
pub(super) type Results<'a> = (&'a [Record], &'a dyn Fn(usize) -> Option<Score>);

impl<'a> Ranker<'a> {
    pub fn new(season: &'a Season, rules: &'a LeagueRules) -> Self {
        Self {
            season,
            steps: &rules.tiebreaks,
            points: Outcome::ALL.map(|outcome| rules.thousandths(outcome)),
            among: vec![None; season.teams.len()],
        }
    }

    /// Orders some lines of the table, of which the best is to have the rank `first`.
    pub fn rank(&mut self, lines: &mut [Standing], first: usize, results: Results) {
        for line in lines.iter_mut() {
            (line.rank, line.tiebreak, line.value) = (first, None, results.0[line.team].worth(self.points));
        }
        self.part(lines, None, self.steps, results);
    }

    /// Orders teams of one rank by their values, and passes those still level to the `later` steps.
    fn part(
        &mut self,
        level: &mut [Standing],
        step: Option<LeagueTiebreak>,
        later: &[LeagueTiebreak],
        results: Results,
    ) {
        level.sort_by_key(|line| Reverse(line.value));
        let (all, mut rank) = (level.len(), level[0].rank);
        for group in level.chunk_by_mut(|a, b| a.value == b.value) {
            let parted_by = step.filter(|_| group.len() < all);
            for line in group.iter_mut() {
                (line.rank, line.tiebreak) = (rank, parted_by.or(line.tiebreak));
            }
            rank += group.len();
            if let (2.., [next, rest @ ..]) = (group.len(), later) {
                self.measure(group, *next, results);
                self.part(group, Some(*next), rest, results);
            }
        }
    }

    /// Gives each of the teams that are level its value at `step`.
    fn measure(&mut self, level: &mut [Standing], step: LeagueTiebreak, (records, score): Results) {
        if matches!(
            step,
            LeagueTiebreak::HeadToHead | LeagueTiebreak::HeadToHeadDifference | LeagueTiebreak::HeadToHeadScored
        ) {
            level.iter().for_each(|line| self.among[line.team] = Some(Record::default()));
            for line in level.iter() {
                for &(visitor, game) in &self.season.hosted[line.team] {
                    let Some(score) = self.among[visitor].as_ref().and_then(|_| score(game)) else { continue };
                    for (team, score) in [(line.team, score), (visitor, score.reversed())] {
                        self.among[team].get_or_insert_default().add(score, false);
                    }
                }
            }
        }
        for line in level {
            let record = self.among[line.team].take().unwrap_or(records[line.team]);
            line.value = match step {
                LeagueTiebreak::HeadToHead => record.worth(self.points),
                LeagueTiebreak::Difference | LeagueTiebreak::HeadToHeadDifference => record.scored - record.conceded,
                LeagueTiebreak::Scored | LeagueTiebreak::HeadToHeadScored => record.scored,
                LeagueTiebreak::FewestConceded => -record.conceded,
                LeagueTiebreak::Wins => record.wins,
                LeagueTiebreak::AwayScored => record.away_scored,
                LeagueTiebreak::AwayWins => record.away_wins,
            };
        }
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
        let mut table: Vec<_> =
            (0..self.teams.len()).map(|team| Standing { team, rank: 1, tiebreak: None, value: 0 }).collect();
        Ranker::new(self, rules).rank(&mut table, 1, (&self.records(), &|game| self.fixtures[game].score));
        table
    }
}
