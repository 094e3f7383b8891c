//! A chess event whose cards are known to agree.

use super::{Bye, Colour, Entry, PlayerId, Points, Settings, System, Verdict};
use crate::model::ErrorKind;
use crate::model::names::{capitalised, did_you_mean, identity, key, listed, quoted};
use crate::model::{Error, Result, limits};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Player {
    pub start_no: u16,
    pub name: String,
    /// The rating before the event.
    pub rating: Option<u16>,
    /// How many games the rating rests on, where that is known: 17 for `1641P17`.
    pub rated_games: Option<u16>,
    /// The highest rating so far.
    pub peak: Option<u16>,
    /// A rating floor of the player's own.
    pub floor: Option<u16>,
    pub k: Option<u16>,
    /// The rating after the event, if the file has it.
    pub published: Option<u16>,
    pub title: String,
    /// `m`, `w` or nothing.
    pub sex: String,
    pub federation: String,
    pub id: String,
    /// The date or year of birth, as written.
    pub born: String,
    pub birth_year: Option<i16>,
    /// The user says that they will play on, whatever rounds they have missed.
    pub is_staying: bool,
    /// Orders the players for pairing, where the event does not go by starting number.
    pub pairing_rank: usize,
    /// Where the file has the player, for messages.
    pub line: usize,
}

/// A pairing, seen from both sides.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Game {
    /// Counted from 1.
    pub round: usize,
    pub white: PlayerId,
    pub black: PlayerId,
    /// If false, `white` is merely the lower starting number.
    pub has_colours: bool,
    /// For White.
    pub verdict: Verdict,
}

/// Players in order of starting number, each with a card. [`Event::new`] makes one.
#[derive(Debug, Clone, PartialEq)]
pub struct Event {
    pub settings: Settings,
    pub(super) players: Vec<Player>,
    /// All of one length. Round 1 is at index 0.
    pub(super) cards: Vec<Vec<Entry>>,
    pub(super) paired: usize,
}

/// "Event: subject", or the subject alone for an event without a name.
pub fn titled(event: &str, subject: &str) -> String {
    if event.is_empty() { capitalised(subject) } else { format!("{event}: {subject}") }
}

impl Event {
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    pub fn ids(&self) -> impl Iterator<Item = PlayerId> + Clone + use<> {
        (0..self.players.len()).map(PlayerId::new)
    }

    pub fn player(&self, id: PlayerId) -> &Player {
        &self.players[id.index()]
    }

    pub fn player_mut(&mut self, id: PlayerId) -> &mut Player {
        &mut self.players[id.index()]
    }

    /// A name with its starting number.
    pub fn label(&self, id: PlayerId) -> String {
        format!("{} ({})", self.player(id).name, self.player(id).start_no)
    }

    /// The names in a sentence, cut short if there are many.
    pub fn names(&self, players: &[PlayerId]) -> String {
        listed(players.iter().map(|&id| self.label(id)))
    }

    /// The player with this starting number.
    pub fn numbered(&self, start_no: u16) -> Option<PlayerId> {
        self.players.binary_search_by_key(&start_no, |player| player.start_no).ok().map(PlayerId::new)
    }

    /// Every round entered, byes for coming rounds included. Round 1 is at index 0.
    pub fn card(&self, id: PlayerId) -> &[Entry] {
        &self.cards[id.index()]
    }

    /// The entry of a round, counted from 1.
    pub fn entry(&self, id: PlayerId, round: usize) -> Entry {
        self.card(id).get(round.wrapping_sub(1)).copied().unwrap_or(Entry::Empty)
    }

    /// The last round that has a pairing. Later ones hold only byes entered ahead.
    pub fn rounds_paired(&self) -> usize {
        self.paired
    }

    /// The last round that has a game with a result.
    pub fn rounds_played(&self) -> usize {
        let decided = |entry: &Entry| entry.verdict().is_some_and(|verdict| verdict != Verdict::Pending);
        self.cards.iter().filter_map(|card| card.iter().rposition(decided)).max().map_or(0, |last| last + 1)
    }

    /// The points from the first `rounds` rounds.
    pub fn points_after(&self, id: PlayerId, rounds: usize) -> Points {
        self.card(id).iter().take(rounds).map(|&entry| self.settings.scoring.of(entry)).sum()
    }

    /// Every pairing once, by round and then by White's starting number.
    pub fn games(&self) -> impl Iterator<Item = Game> + '_ {
        (1..=self.paired).flat_map(move |round| {
            self.ids().filter_map(move |white| match self.entry(white, round) {
                Entry::Game { opponent: black, colour, verdict }
                    if colour.map_or(white < black, |colour| colour == Colour::White) =>
                {
                    Some(Game { round, white, black, has_colours: colour.is_some(), verdict })
                }
                _ => None,
            })
        })
    }

    /// The player meant by a starting number, a whole name, or words or their starts that only one player has.
    pub fn find(&self, typed: &str) -> Result<PlayerId> {
        let words = |text: &str| text.split([' ', ',', '.']).map(key).filter(|word| !word.is_empty()).collect();
        let (whole, wanted): (_, Vec<String>) = (identity(typed), words(typed));
        let mut found: Vec<_> = self.ids().filter(|&id| identity(&self.player(id).name) == whole).collect();
        if found.is_empty() {
            found.extend(typed.trim().parse().ok().and_then(|number| self.numbered(number)));
        }
        let tests: [fn(&str, &str) -> bool; 2] = [|word, typed| word == typed, |word, typed| word.starts_with(typed)];
        for fits in tests {
            if found.is_empty() && typed.contains(char::is_alphabetic) && !wanted.is_empty() {
                let has_all = |name: Vec<String>| wanted.iter().all(|typed| name.iter().any(|word| fits(word, typed)));
                found.extend(self.ids().filter(|&id| has_all(words(&self.player(id).name))));
            }
        }
        match found[..] {
            [id] => Ok(id),
            [] => {
                let hint = did_you_mean(typed, self.players.iter().map(|player| player.name.as_str()));
                Err(Error::of(ErrorKind::UnknownName, format!("unknown player {}{hint}", quoted(typed))))
            }
            _ => {
                let names: Vec<_> = found.iter().take(6).map(|&id| self.label(id)).collect();
                let names = names.join(" or ");
                Err(Error::of(
                    ErrorKind::UnknownName,
                    format!("{} could be {names}; give more of the name, or a number", quoted(typed)),
                ))
            }
        }
    }

    /// Sets the number of rounds in all.
    pub fn set_rounds(&mut self, rounds: usize) -> Result<()> {
        limits::check(rounds, limits::ROUNDS, "rounds")?;
        if rounds == 0 {
            return Err(Error::new("an event needs at least one round"));
        }
        if rounds < self.paired {
            return Err(Error::new(format!("the event cannot have {rounds} rounds: round {} is paired", self.paired)));
        }
        (self.settings.rounds, self.settings.rounds_are_assumed) = (Some(rounds), false);
        Ok(())
    }

    /// The event as it stood after `round`. A round robin keeps its schedule; later Swiss pairings would betray
    /// results, so they go too.
    pub fn after_round(&self, round: usize) -> Self {
        let mut past = self.clone();
        if round >= self.paired {
            return past;
        }
        let system = self.system();
        past.settings.format = Some(system.format());
        past.settings.rounds_are_assumed = !self.has_known_length();
        past.settings.rounds = Some(self.rounds_in_all());
        for card in &mut past.cards {
            card.truncate(if system == System::Swiss { round } else { self.paired });
            for entry in card.iter_mut().skip(round) {
                if let Entry::Game { verdict, .. } = entry {
                    *verdict = Verdict::Pending;
                }
            }
        }
        if system == System::Swiss {
            past.paired = round;
        }
        past
    }

    /// Whether the player sits out `round` by request.
    pub fn is_absent(&self, id: PlayerId, round: usize) -> bool {
        matches!(self.entry(id, round), Entry::Bye(Bye::Full | Bye::Half | Bye::Zero))
    }
}
