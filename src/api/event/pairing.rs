//! Pairing a round of a Swiss, and showing one.

use super::ChessEvent;
use crate::api::answer::Answer;
use crate::chess::swiss::{self, Lineup};
use crate::chess::{Colour, Event, EventFormat, System};
use crate::model::{Error, Notes, Remedy, Result};
use crate::results::{Pairings, RoundResults};

/// The terms of a Swiss. What is not given stays as the file has it.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct SwissTerms {
    /// How many rounds it has in all.
    pub rounds: Option<usize>,
    /// The top seed's in round 1, as drawn by lot; White if nothing says.
    pub initial_colour: Option<Colour>,
    /// Accelerate the first rounds by the Baku method.
    pub baku: bool,
}

/// Which round to pair, and on what terms.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct PairOptions {
    /// Terms to set first.
    pub terms: SwissTerms,
    /// Pair the round after this one again, with those who took part in it.
    pub again_after: Option<usize>,
    /// Count games without a result as draws.
    pub adjourned: bool,
    /// Also give each bracket, who floated, and why each colour was given.
    pub explain: bool,
}

impl SwissTerms {
    pub(in crate::api) fn apply(&self, event: &mut Event, notes: &mut Notes) -> Result<()> {
        if let Some(rounds) = self.rounds {
            event.set_rounds(rounds)?;
            let (players, most) = (event.players().len(), event.cycle_length());
            if rounds > most {
                notes.warn(format!("{players} players run out of opponents after round {most}"));
            }
        }
        event.settings.initial_colour = self.initial_colour.or(event.settings.initial_colour);
        if self.baku && event.settings.virtual_points.is_empty() {
            let unknown = || Error::new("Baku acceleration needs the number of rounds").remedy(Remedy::Rounds);
            event.settings.rounds.ok_or_else(unknown)?;
            // Spelled out, the virtual points hold through late entries and in other programs.
            event.settings.virtual_points = swiss::baku(event);
        }
        Ok(())
    }
}

/// Sets the terms in `event`, and pairs a round without adding it.
pub(in crate::api) fn pair(event: &mut Event, options: &PairOptions, notes: &mut Notes) -> Result<(Lineup, Pairings)> {
    if event.settings.format == Some(EventFormat::RoundRobin) {
        return Err(Error::new("the event is a round robin, whose pairings are fixed from the start"));
    }
    options.terms.apply(event, notes)?;
    if event.rounds_paired() > 0 && event.system() != System::Swiss {
        notes.warn("this may be a round robin, whose pairings are fixed from the start; it is paired here as a Swiss");
    }
    let next = event.rounds_paired() + 1;
    let round = options.again_after.map_or(next, |round| round.saturating_add(1));
    if !options.adjourned {
        swiss::check_results(event, round).map_err(|error| error.remedy(Remedy::Results))?;
    }
    if event.settings.rounds.is_none() && round > 1 && round >= next - 1 {
        notes.warn_with(
            Remedy::Rounds,
            format!("the last round has rules of its own, and round {round} may be the last"),
        );
    }
    let paired = swiss::pair_or_refuse(event, round)?;
    if round == next {
        swiss::warn_of_leavers(event, Remedy::Withdraw, notes);
    }
    let pairings =
        if options.explain { Pairings::explained(event, &paired) } else { Pairings::new(event, &paired.lineup) };
    Ok((paired.lineup, pairings))
}

/// `round` if it is paired, or with `None` the last that is.
pub(in crate::api) fn round_to_show(event: &Event, round: Option<usize>) -> Result<usize> {
    match (round, event.rounds_paired()) {
        (_, 0) => Err(Error::new("no round is paired yet").remedy(Remedy::Pair)),
        (Some(round), last) if !(1..=last).contains(&round) => {
            Err(Error::new(format!("round {round} is not paired; the last that is, is round {last}")))
        }
        (round, last) => Ok(round.unwrap_or(last)),
    }
}

impl ChessEvent {
    /// Pairs a round by FIDE's Dutch system, and changes nothing. [`EventFile::pair`](crate::EventFile::pair) adds it.
    pub fn pairings(&self, options: &PairOptions) -> Result<Answer<Pairings>> {
        let mut notes = self.notes.clone();
        let (_, pairings) =
            pair(&mut self.event.clone(), options, &mut notes).map_err(|error| error.in_file(self.source.name()))?;
        Ok(Answer::new(pairings, &notes))
    }

    /// A round's boards with their results so far; with `None`, the last round paired.
    pub fn results(&self, round: Option<usize>) -> Result<Answer<RoundResults>> {
        let lineup = Lineup::published(&self.event, round_to_show(&self.event, round)?);
        Ok(Answer::new(RoundResults { round: Pairings::new(&self.event, &lineup) }, &self.notes))
    }
}
