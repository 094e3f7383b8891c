//! An event's odds, by whichever simulation suits it.

use super::Event;
use super::forecast::{Field, Odds, RoundRobin, Wanted, schedule};
use super::ranking::TiebreakRules;
use super::swiss::Swiss;
use crate::model::force::Force;
use crate::model::{Notes, Result};
use crate::profile::Profile;
use crate::sim::{Plan, Progress};

/// How to play out an event.
pub struct Outlook<'a> {
    pub profile: &'a Profile,
    pub rules: &'a TiebreakRules,
    pub top: usize,
    pub plan: Plan,
}

impl Outlook<'_> {
    pub fn odds(&self, event: &Event, forces: &[Force], progress: Progress, notes: &mut Notes) -> Result<Odds> {
        let (field, wanted) = (Field::new(event, self.profile, notes), Wanted { top: self.top, fund: None });
        if event.has_rounds_to_pair() {
            return Ok(Swiss::new(event, &field, self.rules, forces, wanted)?.forecast(self.plan, progress, notes)?.0);
        }
        let games = schedule::open_games(event, notes)?;
        RoundRobin::new(event, &games, &field, self.rules, forces, wanted)?.forecast(self.plan, progress)
    }
}
