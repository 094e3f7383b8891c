//! Every card in one flat array, which a simulation overwrites in place.

use crate::chess::{Bye, Colour, Entry, Event, PlayerId, Verdict};
use crate::model::Outcome;

/// What happened in one round. The first three are in the order of [`Outcome`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Win,
    Draw,
    Loss,
    ForfeitWin,
    ForfeitLoss,
    AllocatedBye,
    FullBye,
    HalfBye,
    ZeroBye,
    /// No result yet, so it counts for nothing.
    Open,
}

impl Kind {
    fn of(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win => Self::Win,
            Outcome::Draw => Self::Draw,
            Outcome::Loss => Self::Loss,
        }
    }

    pub fn is_played(self) -> bool {
        self <= Self::Loss
    }

    /// Played or forfeited.
    pub fn has_opponent(self) -> bool {
        self <= Self::ForfeitLoss
    }

    pub fn is_requested_bye(self) -> bool {
        matches!(self, Self::HalfBye | Self::ZeroBye)
    }

    /// Unplayed by the player's own doing.
    pub fn is_voluntary(self) -> bool {
        self.is_requested_bye() || self == Self::ForfeitLoss
    }
}

#[derive(Debug, Clone, Copy)]
#[repr(align(4))]
pub(super) struct Cell {
    pub opponent: PlayerId,
    pub kind: Kind,
    pub black: bool,
}

impl From<Entry> for Cell {
    fn from(entry: Entry) -> Self {
        let kind = match entry {
            Entry::Empty | Entry::Game { verdict: Verdict::Pending, .. } => Kind::Open,
            Entry::Game { verdict: Verdict::Played(outcome) | Verdict::Unrated(outcome), .. } => Kind::of(outcome),
            Entry::Game { verdict: Verdict::ForfeitWin, .. } => Kind::ForfeitWin,
            Entry::Game { verdict: Verdict::ForfeitLoss, .. } => Kind::ForfeitLoss,
            Entry::Bye(Bye::Allocated) => Kind::AllocatedBye,
            Entry::Bye(Bye::Full) => Kind::FullBye,
            Entry::Bye(Bye::Half) => Kind::HalfBye,
            Entry::Bye(Bye::Zero) => Kind::ZeroBye,
        };
        let opponent = entry.opponent().unwrap_or(PlayerId::new(0));
        Self { opponent, kind, black: entry.played_colour() == Some(Colour::Black) }
    }
}

/// The results of an event's first rounds. Rounds count from 1.
#[derive(Debug, Clone)]
pub struct Grid {
    pub(super) rounds: usize,
    cells: Vec<Cell>,
    /// Tenths of a point for each [`Kind`].
    worth: [i32; 10],
}

impl Grid {
    /// The first `rounds` rounds, which may be more than the event has so far.
    pub fn new(event: &Event, rounds: usize) -> Self {
        let cells = event.ids().flat_map(|id| (1..=rounds).map(move |round| event.entry(id, round).into())).collect();
        let s = event.settings.scoring;
        let [win, draw, loss, forfeit, allocated, zero] =
            [s.win, s.draw, s.loss, s.forfeit_loss, s.allocated_bye, s.zero_bye].map(|points| points.0);
        Self { rounds, cells, worth: [win, draw, loss, win, forfeit, allocated, win, draw, zero, 0] }
    }

    /// Overwrites one side of one round.
    pub fn set(&mut self, player: PlayerId, round: usize, entry: Entry) {
        self.cells[player.index() * self.rounds + round - 1] = entry.into();
    }

    /// Overwrites both sides of a played game. The `outcome` is White's.
    #[inline]
    pub fn set_game(&mut self, round: usize, white: PlayerId, black: PlayerId, outcome: Outcome) {
        let rounds = self.rounds;
        let at = |player: PlayerId| player.index() * rounds + round - 1;
        self.cells[at(white)] = Cell { opponent: black, kind: Kind::of(outcome), black: false };
        self.cells[at(black)] = Cell { opponent: white, kind: Kind::of(outcome.reversed()), black: true };
    }

    pub(super) fn card(&self, player: PlayerId) -> &[Cell] {
        &self.cells[player.index() * self.rounds..][..self.rounds]
    }

    pub(super) fn worth(&self, kind: Kind) -> i32 {
        self.worth[kind as usize]
    }

    /// A copy in which every game of the last round is a draw.
    pub(super) fn with_last_round_drawn(&self) -> Self {
        let mut fore = self.clone();
        for last in fore.cells.chunks_mut(self.rounds.max(1)).filter_map(<[Cell]>::last_mut) {
            if last.kind.has_opponent() {
                last.kind = Kind::Draw;
            }
        }
        fore
    }
}
