//! The changes that a director makes to a Swiss. Each leaves the cards in agreement.

use super::regulations::ranked;
use super::{Board, Lineup, Regulations};
use crate::chess::{Bye, Colour, Entry, Event, EventFormat, Player, PlayerId, Verdict};
use crate::model::Remedy;
use crate::model::names::{identity, quoted};
use crate::model::{Error, Result, limits};

impl Event {
    fn set_entry(&mut self, player: PlayerId, round: usize, entry: Entry) {
        if self.cards[0].len() < round {
            self.cards.iter_mut().for_each(|card| card.resize(round, Entry::Empty));
        }
        self.cards[player.index()][round - 1] = entry;
    }

    /// Enters a game of `round` on both cards.
    pub fn enter_game(&mut self, round: usize, Board { white, black, verdicts }: Board) {
        self.set_entry(
            white,
            round,
            Entry::Game { opponent: black, colour: Some(Colour::White), verdict: verdicts[0] },
        );
        self.set_entry(
            black,
            round,
            Entry::Game { opponent: white, colour: Some(Colour::Black), verdict: verdicts[1] },
        );
    }

    /// Adds the next round.
    pub fn publish(&mut self, lineup: &Lineup) -> Result<()> {
        if lineup.round != self.paired + 1 {
            return Err(Error::new(format!("round {} is already paired", lineup.round)));
        }
        if lineup.boards.is_empty() {
            return Err(Error::new(format!("round {} has fewer than two players", lineup.round)));
        }
        self.settings.initial_colour = Some(Regulations::new(self).rules.initial_colour);
        self.settings.format = Some(EventFormat::Swiss);
        lineup.boards.iter().for_each(|&board| self.enter_game(lineup.round, board));
        lineup.byes.iter().for_each(|&player| self.set_entry(player, lineup.round, Entry::Bye(Bye::Allocated)));
        self.paired = lineup.round;
        Ok(())
    }

    /// Takes back the last round's pairing, which must have no results. Requested byes stay.
    pub fn unpair(&mut self) -> Result<usize> {
        let round = self.paired;
        if round == 0 {
            return Err(Error::new("no round is paired yet"));
        }
        if self.games().any(|game| game.round == round && game.verdict != Verdict::Pending) {
            return Err(Error::new(format!("round {round} has results; clear each one first")));
        }
        for id in self.ids() {
            if !self.is_absent(id, round) {
                self.set_entry(id, round, Entry::Empty);
            }
        }
        self.paired -= 1;
        Ok(round)
    }

    /// Keeps a player out of `round`, or with `None` puts them back in.
    /// In a round that is already paired, only the value of a requested bye can change.
    pub fn request_bye(&mut self, player: PlayerId, round: usize, bye: Option<Bye>) -> Result<()> {
        let last = self.settings.rounds.unwrap_or(limits::ROUNDS);
        if !(1..=last).contains(&round) {
            return Err(Error::new(format!("there is no round {round}: the event has {last}")));
        }
        if round <= self.paired && !(self.is_absent(player, round) && bye.is_some()) {
            let name = &self.player(player).name;
            let how = if self.is_absent(player, round) { "without" } else { "with" };
            return Err(Error::new(format!("round {round} is already paired, {how} {name}")).remedy(Remedy::Unpair));
        }
        self.set_entry(player, round, bye.map_or(Entry::Empty, Entry::Bye));
        Ok(())
    }

    /// Keeps a player out of the rounds from `first` on, or puts them back in.
    pub fn withdraw(&mut self, player: PlayerId, first: usize, is_out: bool) -> Result<()> {
        let missing = || Error::new("the number of rounds is missing; add a line such as \"142 9\"");
        let last = self.settings.rounds.ok_or_else(missing)?;
        (first..=last.max(first)).try_for_each(|round| self.request_bye(player, round, is_out.then_some(Bye::Zero)))
    }

    /// Adds a player with the next free starting number and `missed` for each round so far.
    /// For pairing they rank by their rating, which may take the order away from the starting numbers.
    pub fn enter_late(&mut self, mut player: Player, missed: Bye) -> Result<PlayerId> {
        if let Some(known) = self.players.iter().find(|known| identity(&known.name) == identity(&player.name)) {
            return Err(Error::new(format!("{} is already number {}", quoted(&known.name), known.start_no)));
        }
        if self.settings.rounds == Some(self.paired) {
            return Err(Error::new(format!("the last round, {}, is already paired", self.paired)));
        }
        player.start_no = self.players.last().map_or(1, |last| last.start_no + 1);
        limits::check(player.start_no.into(), limits::PLAYERS, "players")?;
        let mut order = ranked(self);
        let id = PlayerId::new(self.players.len());
        let seat = order.iter().position(|&other| self.player(other).rating < player.rating);
        order.insert(seat.unwrap_or(order.len()), id);
        let mut card = vec![Entry::Bye(missed); self.paired];
        card.resize(self.cards[0].len(), Entry::Empty);
        self.players.push(player);
        self.cards.push(card);
        self.settings.has_own_ranks |= seat.is_some();
        order.into_iter().zip(1..).for_each(|(id, rank)| self.player_mut(id).pairing_rank = rank);
        Ok(id)
    }
}
