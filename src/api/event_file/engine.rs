//! What other tournament software asks of a pairing engine.

use super::EventFile;
use crate::api::answer::Answer;
use crate::chess::Event;
use crate::chess::swiss::{self, Lineup};
use crate::model::{Error, Result};
use crate::results::{PairingCheck, Pairings, RoundCheck};

/// How a pairing engine is called.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct EngineOptions {
    /// Accelerate by the Baku method, whatever the file says.
    pub baku: bool,
    /// Refuse to pair round 1 unless the file gives the colour drawn, as bbpPairings does.
    pub needs_initial_colour: bool,
    /// Also give each bracket, for a checklist.
    pub explain: bool,
}

impl EventFile {
    fn for_engine(&self, options: &EngineOptions) -> Event {
        let mut event = self.document.event.clone();
        event.settings.baku |= options.baku;
        event
    }

    /// Pairs the next round from the file alone, as an engine must, and changes nothing.
    pub fn engine_pairings(&self, options: &EngineOptions) -> Result<Answer<Pairings>> {
        let event = self.for_engine(options);
        let round = event.rounds_paired() + 1;
        let missing = |what: &str| Err(Error::new(what).in_input());
        if event.settings.rounds.is_none() {
            return missing("the number of rounds is missing; add a line such as \"142 9\" or \"XXR 9\"");
        }
        if options.needs_initial_colour && round == 1 && event.settings.initial_colour.is_none() {
            return missing("the initial colour is missing; add \"152 W\" or \"XXC white1\"");
        }
        swiss::check_results(&event, round)?;
        let paired = swiss::pair_or_refuse(&event, round)?;
        let pairings =
            if options.explain { Pairings::explained(&event, &paired) } else { Pairings::new(&event, &paired.lineup) };
        Ok(Answer::new(pairings, &self.notes))
    }

    /// Compares one round, or with `None` each, with the pairing that the rules give.
    pub fn check_pairings(&self, only: Option<usize>, options: &EngineOptions) -> Result<Answer<PairingCheck>> {
        let mut event = self.for_engine(options);
        let last = event.rounds_paired();
        event.settings.rounds.get_or_insert(last);
        if let Some(round) = only.filter(|round| !(1..=last).contains(round)) {
            return Err(Error::new(format!("there is no round {round} to check: {last} are paired")));
        }
        let check = |round| {
            let by_rules = swiss::pair(&event, round)?.map(|paired| paired.lineup);
            Ok(RoundCheck::new(&event, by_rules.as_ref(), &Lineup::published(&event, round)))
        };
        let rounds = only.map_or(1..=last, |round| round..=round).map(check).collect::<Result<_>>()?;
        Ok(Answer::new(PairingCheck { rounds }, &self.notes))
    }
}
