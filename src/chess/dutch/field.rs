//! The players of one round in rank order, and the absolute criteria (C1 to C5) on them.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::Round;
use super::bits::{Edges, Graph, Set};
use super::blossom::Matcher;
use super::colour::{Colours, Preference, PreferenceStrength};
use super::history::{FloatDirection, History, Score};
use super::meetings::Meetings;
use crate::chess::by_score;

/// A player to be paired.
#[derive(Clone, Copy, Debug)]
pub struct Seat {
    pub player: usize,
    pub score: Score,
    pub colours: Colours,
    pub floats: [Option<FloatDirection>; 2],
    pub unplayed: usize,
    /// The place in [`Field::rows`] of those whom this player may meet.
    row: u16,
}

/// The rows of those who must have White and of those who must have Black come first.
const FOR_ANYONE: usize = 2;

/// Everyone to be paired, known by rank. In an odd field the rank after the last stands for the
/// bye, so that a legal round is always a perfect matching.
#[derive(Debug, Default)]
pub struct Field {
    pub seats: Vec<Seat>,
    /// The score of whoever takes the bye.
    pub bye_score: Option<Score>,
    /// Who may meet, were it not for C1 and the rules of the bye. Most players share a row, so that the cost of a round
    /// does not grow with the square of the field.
    rows: Vec<Set>,
    met: Meetings,
    may_take_bye: Set,
    /// For each rank, a limit on how many players from there down any one player cannot meet.
    most_barred: Vec<usize>,
    order: Vec<usize>,
    spare: Vec<usize>,
    ranks: Vec<Option<u16>>,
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
                self.may_take_bye.insert(rank);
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
        self.order.clear();
        self.order.extend(round.players);
        self.order.sort_unstable();
        by_score::sort(&mut self.order, &mut self.spare, |player| records[player].score());
        self.ranks.clear();
        self.ranks.resize(records.len(), None);
        self.order.iter().zip(0..).for_each(|(&player, rank)| self.ranks[player] = Some(rank));
        self.seats.clear();
        self.seats.extend(self.order.iter().map(|&player| {
            let record = &records[player];
            let is_free =
                |due: Preference| (due.strength != PreferenceStrength::Absolute) | history.is_topscorer(record);
            let row = |due: Preference| select_unpredictable(is_free(due), FOR_ANYONE, due.colour as usize);
            Seat {
                player,
                score: record.score(),
                colours: record.colours,
                floats: record.floats,
                unplayed: history.rounds_played() - record.colours.games(),
                row: record.colours.preference().map_or(FOR_ANYONE, row) as u16,
            }
        }));
    }

    /// Finds who may meet under C1, C3 and the event's own prohibitions.
    fn connect(&mut self, history: &History, round: &Round) {
        let (players, size) = (self.seats.len(), self.size());
        self.met.clone_from(history.meetings());
        self.may_take_bye.reset(size, 0..0);
        self.rows.resize_with(FOR_ANYONE + 1, Set::default);
        self.rows.iter_mut().for_each(|row| row.reset(size, 0..size));
        let others = history.rounds_played() + round.apart.iter().map(Vec::len).sum::<usize>();
        let (mut whites, mut blacks) = (0, 0);
        self.most_barred.clear();
        self.most_barred.resize(players + 1, 0);
        for (rank, seat) in self.seats.iter().enumerate().rev() {
            self.rows[usize::from(seat.row)].remove(rank);
            (whites, blacks) = (whites + usize::from(seat.row == 0), blacks + usize::from(seat.row == 1));
            self.most_barred[rank] = whites.max(blacks) + others;
        }
        self.rows[FOR_ANYONE].reset(size, 0..size);
        for players in round.apart {
            let mut group = Set::default();
            group.reset(size, 0..0);
            players.iter().filter_map(|&player| self.ranks[player]).for_each(|rank| group.insert(rank.into()));
            for rank in group.iter() {
                let row = &mut self.seats[rank].row;
                if usize::from(*row) <= FOR_ANYONE {
                    self.rows.push(self.rows[usize::from(*row)].clone());
                    *row = self.rows.len() as u16 - 1;
                }
                self.rows[usize::from(*row)].remove_all(&group);
            }
        }
    }

    #[inline]
    fn row(&self, rank: usize) -> &Set {
        self.seats.get(rank).map_or(&self.may_take_bye, |seat| &self.rows[usize::from(seat.row)])
    }

    /// Whether `other`, who is in the row of `rank`, is ruled out all the same.
    #[inline]
    fn is_barred(&self, rank: usize, other: usize) -> bool {
        match (self.seats.get(rank), self.order.get(other)) {
            (Some(seat), Some(&player)) => rank == other || self.met.has(seat.player, player),
            (Some(_), None) => !self.may_take_bye.contains(rank),
            (None, _) => false,
        }
    }

    pub fn may_meet(&self, rank: usize, other: usize) -> bool {
        self.row(rank).contains(other) && !self.is_barred(rank, other)
    }

    /// The first that `rank` may meet, from rank `from` down, of those in `among` who are `wanted`.
    #[inline]
    pub fn next_opponent(
        &self,
        rank: usize,
        among: &Set,
        mut from: usize,
        wanted: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        loop {
            let other = self.row(rank).next_in(among, from)?;
            if wanted(other) && !self.is_barred(rank, other) {
                return Some(other);
            }
            from = other + 1;
        }
    }

    /// Makes `graph` say who may meet whom among `members`.
    pub fn write_out(&self, members: &Set, graph: &mut Graph) {
        graph.reset((0..self.size()).map(|rank| self.row(rank)));
        for rank in members.iter().take_while(|&rank| rank < self.seats.len()) {
            let met = self.met.of(self.seats[rank].player).filter_map(|opponent| self.ranks[opponent]);
            let bye = (self.seats.len()..self.size()).filter(|&bye| self.is_barred(rank, bye));
            met.map(usize::from).chain(bye).for_each(|other| graph.cut(rank, other));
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

impl Edges for Field {
    #[inline]
    fn next_neighbour(&self, rank: usize, among: &Set, from: usize) -> Option<usize> {
        self.next_opponent(rank, among, from, |_| true)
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
        self.matcher.match_all(field, &self.members)
    }
}
