//! The players of one round in rank order, and the absolute criteria (C1 to C5) on them.

use std::ops::Range;

use super::Round;
use super::bits::{Graph, Set};
use super::blossom::Matcher;
use super::colour::{Colour, Colours, Preference, PreferenceStrength};
use super::history::{FloatDirection, History, Score};

/// A player to be paired.
#[derive(Clone, Copy, Debug)]
pub struct Seat {
    pub player: usize,
    pub score: Score,
    pub colours: Colours,
    pub preference: Option<Preference>,
    pub floats: [Option<FloatDirection>; 2],
    pub unplayed: usize,
    /// The colour this player cannot be denied, topscorers apart.
    must_have: Option<Colour>,
    topscorer: bool,
}

/// Everyone to be paired, known by rank. In an odd field the rank after the last stands for the
/// bye, so that a legal round is always a perfect matching.
#[derive(Debug, Default)]
pub struct Field {
    pub seats: Vec<Seat>,
    /// Who may meet whom.
    pub graph: Graph,
    /// The score of whoever takes the bye.
    pub bye_score: Option<Score>,
    /// For each rank, a limit on how many players from there down any one player cannot meet.
    most_barred: Vec<usize>,
    order: Vec<u64>,
    ranks: Vec<Option<u16>>,
    rows: [Set; 5],
}

impl Field {
    /// The number of ranks, the bye's included.
    pub fn size(&self) -> usize {
        self.seats.len().next_multiple_of(2)
    }

    /// The score group that starts at `start`; empty after the last.
    pub fn group(&self, start: usize) -> Range<usize> {
        let rest = &self.seats[start..];
        start..start + rest.iter().take_while(|seat| seat.score == rest[0].score).count()
    }

    /// Ranks the round's players. Fails if they cannot all be paired.
    pub fn prepare(&mut self, history: &History, round: &Round, checker: &mut Checker) -> bool {
        self.rank(history, round);
        self.connect(history, round);
        checker.matcher.resize(self.size());
        self.bye_score = None;
        if self.seats.len().is_multiple_of(2) {
            return checker.can_finish(self, &[], 0);
        }
        // C2 and C5: offer the bye to one more score group at a time, from the bottom.
        let bye = self.seats.len();
        let mut offered = false;
        for rank in (0..bye).rev() {
            let Seat { player, score, .. } = self.seats[rank];
            if !history.records()[player].barred_from_bye {
                self.graph.join(rank, bye);
                offered = true;
            }
            if (rank == 0 || self.seats[rank - 1].score != score) && std::mem::take(&mut offered) {
                self.bye_score = Some(score);
                if checker.can_finish(self, &[], 0) {
                    return true;
                }
            }
        }
        false
    }

    fn rank(&mut self, history: &History, round: &Round) {
        let records = history.records();
        // One integer key sorts faster than a pair: the score reversed, then the pairing number.
        let key = |player: usize| u64::from(Score::MAX.abs_diff(records[player].score())) << 16 | player as u64;
        self.order.clear();
        self.order.extend(round.players.iter().map(|&player| key(player)));
        self.order.sort_unstable();
        self.ranks.clear();
        self.ranks.resize(records.len(), None);
        self.seats.clear();
        for (rank, &key) in self.order.iter().enumerate() {
            let player = usize::from(key as u16);
            let record = &records[player];
            let preference = record.colours.preference();
            self.ranks[player] = Some(rank as u16);
            self.seats.push(Seat {
                player,
                score: record.score(),
                colours: record.colours,
                preference,
                floats: record.floats,
                unplayed: history.rounds_played() - record.colours.games(),
                must_have: preference.filter(|due| due.strength == PreferenceStrength::Absolute).map(|due| due.colour),
                topscorer: history.is_topscorer(record),
            });
        }
    }

    /// Joins those who may meet under C1, C3 and the event's own prohibitions.
    fn connect(&mut self, history: &History, round: &Round) {
        let (players, size) = (self.seats.len(), self.size());
        let [for_white, for_black, for_anyone, for_bye, group] = &mut self.rows;
        let mut rows = [for_white, for_black, for_anyone];
        rows.iter_mut().for_each(|row| row.reset(size, 0..players));
        for_bye.reset(size, 0..0);
        let row_of = |seat: &Seat| seat.must_have.filter(|_| !seat.topscorer).map_or(2, |colour| colour as usize);

        let kept_apart: usize = round.apart.iter().map(Vec::len).sum();
        let mut bound = [0; 3];
        self.most_barred.clear();
        self.most_barred.resize(players + 1, 0);
        for (rank, seat) in self.seats.iter().enumerate().rev() {
            let row = row_of(seat);
            if row < 2 {
                rows[row].remove(rank);
            }
            bound[row] += 1;
            self.most_barred[rank] = bound[0].max(bound[1]) + history.rounds_played() + kept_apart;
        }
        let seated = self.seats.iter().map(|seat| &*rows[row_of(seat)]);
        self.graph.reset(seated.chain((size > players).then_some(&*for_bye)));

        for (white, black) in history.games() {
            if let (Some(a), Some(b)) = (self.ranks[white], self.ranks[black]) {
                self.graph.cut(a.into(), b.into());
            }
        }
        for players in round.apart {
            group.reset(size, 0..0);
            players.iter().filter_map(|&player| self.ranks[player]).for_each(|rank| group.insert(rank.into()));
            self.graph.cut_within(group);
        }
    }

    /// Dirac's theorem: when everyone can meet at least half of the others, all can be paired.
    fn is_dense(&self, floaters: usize, from: usize) -> bool {
        let below = self.seats.len() - from;
        let bye_is_below = || self.bye_score.is_none_or(|score| score <= self.seats[from].score);
        // Two more are barred: the player themself, and whoever takes the bye.
        below >= floaters + 2 * (self.most_barred[from] + 2) && bye_is_below()
    }
}

/// Answers whether a set of players can be paired among themselves.
#[derive(Debug, Default)]
pub struct Checker {
    matcher: Matcher,
    members: Set,
}

impl Checker {
    /// C4: whether `floaters` and everyone from rank `from` down can complete the round.
    pub fn can_finish(&mut self, field: &Field, floaters: &[usize], from: usize) -> bool {
        field.is_dense(floaters.len(), from) || self.can_pair(field, floaters, from..field.size(), &[])
    }

    /// Whether `moved` and `residents`, less `floaters`, can all be paired.
    pub fn can_pair(&mut self, field: &Field, moved: &[usize], residents: Range<usize>, floaters: &[usize]) -> bool {
        self.members.reset(field.size(), residents);
        moved.iter().for_each(|&rank| self.members.insert(rank));
        floaters.iter().for_each(|&rank| self.members.remove(rank));
        self.matcher.match_all(&field.graph, &self.members)
    }
}
