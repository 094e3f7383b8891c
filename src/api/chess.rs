//! Chess, for library users.

use std::path::Path;

use super::{Profile, Simulation, Table};
use crate::chess::Event;
use crate::chess::forecast::Wanted;
use crate::chess::playout::{Conditions, Playout};
use crate::chess::ranking::{Standings, Tiebreak, TiebreakRules};
use crate::chess::swiss;
use crate::model::{Error, Notes, Result};
use crate::read::chess::{self, Choice};
use crate::report;

/// A chess event from PGN, TRF, a crosstable, a game log or a list of players.
///
/// ```
/// use elocast::{ChessEvent, Profile, Simulation};
///
/// let event = ChessEvent::open("data/club.trf", &Profile::built_in("chess")?)?.tiebreaks("BH-C1,SB")?;
/// assert_eq!(event.standings()?.number(0, "rank"), Some(1.0));
/// println!("{}", event.pair()?);
/// println!("{}", event.simulate(&Simulation::new(200))?);
/// # Ok::<(), elocast::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct ChessEvent {
    event: Event,
    profile: Profile,
    tiebreaks: Vec<Tiebreak>,
    notes: Notes,
}

impl ChessEvent {
    fn new(profile: &Profile, read: impl FnOnce(&mut Notes) -> Result<Event>) -> Result<Self> {
        let mut notes = Notes::default();
        Ok(Self { event: read(&mut notes)?, profile: profile.clone(), tiebreaks: Vec::new(), notes })
    }

    /// Reads a file that holds one event.
    pub fn open(path: impl AsRef<Path>, profile: &Profile) -> Result<Self> {
        Self::new(profile, |notes| chess::open(path.as_ref(), &Choice::default(), notes))
    }

    /// Reads the contents of such a file.
    pub fn from_bytes(bytes: &[u8], profile: &Profile) -> Result<Self> {
        Self::new(profile, |notes| chess::event_from(bytes, &Choice::default(), notes))
    }

    /// Says how many rounds the event has in all.
    pub fn rounds(mut self, rounds: usize) -> Result<Self> {
        self.event.set_rounds(rounds)?;
        Ok(self)
    }

    /// Hides every result after this round.
    pub fn after_round(self, round: usize) -> Self {
        Self { event: self.event.after_round(round), ..self }
    }

    /// Ranks by these tie-breaks, written as for `--tiebreaks`.
    pub fn tiebreaks(self, codes: &str) -> Result<Self> {
        Ok(Self {
            tiebreaks: codes.split(',').map(|code| code.parse().map_err(Error::new)).collect::<Result<_>>()?,
            ..self
        })
    }

    fn rules(&self) -> Result<(TiebreakRules, Notes)> {
        let mut notes = self.notes.clone();
        Ok((TiebreakRules::choose(&self.event, &self.tiebreaks, &self.profile.0.chess, &mut notes)?, notes))
    }

    /// The standings, as `elocast standings` gives them.
    pub fn standings(&self) -> Result<Table> {
        let (rules, notes) = self.rules()?;
        Ok(Table::new(report::chess::standings::answer(&self.event, &Standings::new(&self.event, &rules)), notes))
    }

    /// The next round by FIDE's Dutch system, as `elocast chess pair` gives it.
    pub fn pair(&self) -> Result<Table> {
        let round = self.event.rounds_paired() + 1;
        swiss::check_results(&self.event, round)?;
        let paired = swiss::pair_or_refuse(&self.event, round)?;
        Ok(Table::new(report::pairing::pairings(&self.event, &paired.lineup), self.notes.clone()))
    }

    /// Each player's odds, as `elocast simulate` gives them.
    pub fn simulate(&self, simulation: &Simulation) -> Result<Table> {
        let (event, (rules, mut notes)) = (&self.event, self.rules()?);
        let conditions = Conditions { profile: &self.profile.0, rules, wanted: Wanted::default() };
        let mut play = |forces| {
            let playout = Playout::new(event, &conditions, forces, &mut notes)?;
            playout.forecast(simulation.plan, &|_| (), &mut notes).map(|(odds, _)| odds)
        };
        let odds = play(&simulation.forces)?;
        let unforced = (!simulation.forces.is_empty()).then(|| play(&[])).transpose()?;
        let what_if = unforced.as_ref().map(|unforced| (&simulation.forces[..], unforced));
        Ok(Table::new(report::chess::odds::answer(event, &odds, what_if, conditions.wanted.top), notes))
    }
}
