//! A round's boards, as they go on the wall.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::Regulations;
use crate::chess::dutch::Pairing;
use crate::chess::{Bye, Entry, Event, PlayerId, Verdict};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Board {
    pub white: PlayerId,
    pub black: PlayerId,
    /// For White, then for Black: both may lose by forfeit.
    pub verdicts: [Verdict; 2],
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lineup {
    /// Counted from 1.
    pub round: usize,
    /// Board 1 first.
    pub boards: Vec<Board>,
    /// Who has the pairing-allocated bye. The rules give one at most, but a file may have more.
    pub byes: Vec<PlayerId>,
}

impl Lineup {
    pub(super) fn new(event: &Event, round: usize, regulations: &Regulations, pairing: &Pairing) -> Self {
        let id = |seat| regulations.player(seat);
        let boards = pairing.boards.iter().map(|board| Board {
            white: id(board.white),
            black: id(board.black),
            verdicts: [Verdict::Pending; 2],
        });
        Self { round, boards: boards.collect(), byes: pairing.bye.map(id).into_iter().collect() }
            .sorted(event, regulations)
    }

    /// A round that the event already has.
    pub fn published(event: &Event, round: usize) -> Self {
        let boards = event.games().filter(|game| game.round == round).map(|game| Board {
            white: game.white,
            black: game.black,
            verdicts: [game.verdict, event.entry(game.black, round).verdict().unwrap_or(Verdict::Pending)],
        });
        let byes = event.ids().filter(|&id| event.entry(id, round) == Entry::Bye(Bye::Allocated));
        Self { round, boards: boards.collect(), byes: byes.collect() }.sorted(event, &Regulations::new(event))
    }

    /// By the higher score, then the sum of the scores, then the higher-ranked player's pairing number.
    fn sorted(mut self, event: &Event, regulations: &Regulations) -> Self {
        let rank = |id| (Reverse(event.points_after(id, self.round - 1)), regulations.seat(id));
        self.boards.sort_by_cached_key(|board| {
            let (white, black) = (rank(board.white), rank(board.black));
            let (higher, lower) = (white.min(black), white.max(black));
            (higher.0, lower.0, higher.1)
        });
        self
    }

    /// White and Black of each board, then each bye with no opponent.
    pub fn pairs(&self) -> impl Iterator<Item = (PlayerId, Option<PlayerId>)> + '_ {
        let games = self.boards.iter().map(|board| (board.white, Some(board.black)));
        games.chain(self.byes.iter().map(|&player| (player, None)))
    }

    /// The pairs that `other` does not have with the same colours.
    pub fn missing_from(&self, other: &Self) -> Vec<(PlayerId, Option<PlayerId>)> {
        let theirs: HashSet<_> = other.pairs().collect();
        self.pairs().filter(|pair| !theirs.contains(pair)).collect()
    }

    /// The board that a player sits at, counted from 0.
    pub fn board_of(&self, player: PlayerId) -> Option<usize> {
        self.boards.iter().position(|board| board.white == player || board.black == player)
    }
}
