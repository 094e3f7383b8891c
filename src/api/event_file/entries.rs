//! Who is in the event: late entries, byes and withdrawals.

use super::EventFile;
use crate::api::answer::Answer;
use crate::chess::{Bye, Event, Player, PlayerId};
use crate::model::names::tidy;
use crate::model::{Error, Result, alike, limits};
use crate::results::{Participant, PlayersChanged};
use crate::trf;

/// A player who joins after the start.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct LateEntry {
    /// As the event will have it.
    pub name: String,
    /// `None` is unrated.
    pub rating: Option<u16>,
    /// What each round so far counts as.
    pub missed: Bye,
}

impl LateEntry {
    /// An unrated player, with nothing for the rounds missed.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), rating: None, missed: Bye::Zero }
    }
}

/// A bye that some players asked for.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ByeOptions {
    /// By name or starting number.
    pub players: Vec<String>,
    /// By default the next.
    pub rounds: Vec<usize>,
    /// What it is worth. `None` cancels it.
    pub bye: Option<Bye>,
}

/// A half-point bye.
impl Default for ByeOptions {
    fn default() -> Self {
        Self { players: Vec::new(), rounds: Vec::new(), bye: Some(Bye::Half) }
    }
}

/// Players who leave, or come back.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct WithdrawOptions {
    /// By name or starting number.
    pub players: Vec<String>,
    /// The first round that it applies to; by default the next.
    pub from: Option<usize>,
    /// Put them back in.
    pub cancel: bool,
}

fn refuse_allocated(bye: Option<Bye>) -> Result<()> {
    if bye == Some(Bye::Allocated) {
        Err(Error::new("only the pairing gives the pairing-allocated bye"))
    } else {
        Ok(())
    }
}

/// Makes `change` for each player who is named, in each of `rounds` or else in the next.
fn for_players(
    event: &mut Event,
    names: &[String],
    mut rounds: Vec<usize>,
    mut change: impl FnMut(&mut Event, PlayerId, usize) -> Result<()>,
) -> Result<PlayersChanged> {
    let players = names.iter().map(|name| event.find(name)).collect::<Result<Vec<_>>>()?;
    if rounds.is_empty() {
        rounds.push(event.rounds_paired() + 1);
    }
    for &player in &players {
        rounds.iter().try_for_each(|&round| change(event, player, round))?;
    }
    Ok(PlayersChanged { players: Participant::all(event, players), rounds })
}

impl EventFile {
    /// Adds a player, who is paired from the next round on.
    pub fn enter_late(&mut self, entry: &LateEntry) -> Result<Answer<PlayersChanged>> {
        let player = Player { name: tidy(&entry.name), rating: entry.rating, ..Player::default() };
        if player.name.is_empty() {
            return Err(Error::new("the name is empty"));
        }
        refuse_allocated(Some(entry.missed))?;
        entry.rating.map(|rating| limits::rating(rating.into())).transpose()?;
        self.change(|event, notes| {
            trf::warn_of_losses(std::slice::from_ref(&player), notes);
            alike::warn_of_newcomer(&player.name, event.players().iter().map(|other| other.name.as_str()), notes);
            let id = event.enter_late(player, entry.missed)?;
            Ok(PlayersChanged { players: Participant::all(event, [id]), rounds: vec![event.rounds_paired() + 1] })
        })
    }

    /// Gives players a bye that they asked for, or cancels it.
    pub fn request_bye(&mut self, options: &ByeOptions) -> Result<Answer<PlayersChanged>> {
        refuse_allocated(options.bye)?;
        let give = |event: &mut Event, player, round| event.request_bye(player, round, options.bye);
        self.change(|event, _| for_players(event, &options.players, options.rounds.clone(), give))
    }

    /// Takes players out of the remaining rounds, or puts them back in.
    pub fn withdraw(&mut self, options: &WithdrawOptions) -> Result<Answer<PlayersChanged>> {
        let leave = |event: &mut Event, player, first| event.withdraw(player, first, !options.cancel);
        self.change(|event, _| for_players(event, &options.players, options.from.into_iter().collect(), leave))
    }
}
