//! `simulate` for a chess event.

use super::{Ranking, Source};
use crate::chess::Event;
use crate::chess::forecast::{Odds, Wanted};
use crate::chess::playout::{Conditions, Playout};
use crate::chess::swiss::NextRound;
use crate::cli::args::{Forecast, Global, Input};
use crate::cli::console::Console;
use crate::cli::pairing::Prizes;
use crate::cli::scope::{FOR_CHESS, FOR_TABLES};
use crate::model::force::Force;
use crate::model::{Error, Notes, Result, limits};
use crate::profile::Profile;
use crate::report::chess::odds;
use crate::report::{pairing, thousands};

#[derive(Debug, Clone, Default, clap::Args)]
pub struct SimulateArgs {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub ranking: Ranking,
    /// The places that the "top" column covers [default: 3, or a league's own]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=limits::PLAYERS as i64), help_heading = FOR_TABLES)]
    pub top: Option<u16>,
    #[command(flatten)]
    pub prizes: Prizes,
    /// List a player's likely opponents in a Swiss's next round, in place of the odds; 'all' for everyone
    #[arg(long, value_name = "PLAYER", help_heading = FOR_CHESS)]
    opponents: Vec<String>,
    /// Leave a player out of a Swiss's rounds that are still to pair
    #[arg(long, value_name = "PLAYER", help_heading = FOR_CHESS)]
    withdrawn: Vec<String>,
    /// Keep in a player who has missed rounds, and would otherwise be taken to have left
    #[arg(long, value_name = "PLAYER", help_heading = FOR_CHESS)]
    playing: Vec<String>,
}

impl SimulateArgs {
    /// The event, less those who have left, and what it is to be played out under.
    pub fn load<'a>(
        &self,
        input: &Input,
        profile: &'a Profile,
        global: &Global,
        notes: &mut Notes,
    ) -> Result<(Event, Conditions<'a>)> {
        let mut event = self.source.load(input, global, notes)?;
        if !event.has_rounds_to_pair() && (!self.opponents.is_empty() || !self.withdrawn.is_empty()) {
            return Err(Error::new("--opponents and --withdrawn are for a Swiss with a round still to pair"));
        }
        for name in &self.withdrawn {
            event.withdraw(event.find(name)?, event.rounds_paired() + 1, true)?;
        }
        for name in &self.playing {
            event.player_mut(event.find(name)?).is_staying = true;
        }
        let top = self.top.map_or(Wanted::default().top, usize::from);
        let wanted = Wanted { top, fund: self.prizes.fund(&event)?, opponents: !self.opponents.is_empty() };
        let rules = self.ranking.rules(&event, profile, notes)?;
        Ok((event, Conditions { profile, rules, wanted }))
    }
}

/// Plays the event out `sims` times, or as often as suits it, behind a progress bar.
pub fn play_out(
    event: &Event,
    conditions: &Conditions,
    forces: &[Force],
    sims: Option<u64>,
    global: &Global,
    console: &mut Console,
) -> Result<(Odds, Option<NextRound>)> {
    let playout = Playout::new(event, conditions, forces, &mut console.notes)?;
    let (plan, mut notes) = (global.plan(sims.unwrap_or(playout.usual_runs())), Notes::default());
    let found = console.with_progress(plan.sims, |progress| playout.forecast(plan, progress, &mut notes));
    console.notes.append(notes);
    found
}

pub fn simulate(
    input: &Input,
    forecast: &Forecast,
    args: &SimulateArgs,
    profile: &Profile,
    global: &Global,
    console: &mut Console,
) -> Result<()> {
    let (event, conditions) = args.load(input, profile, global, &mut console.notes)?;
    let asked = match &args.opponents[..] {
        [all] if all == "all" => event.ids().collect(),
        names => names.iter().map(|name| event.find(name)).collect::<Result<Vec<_>>>()?,
    };
    let mut play = |forces| play_out(&event, &conditions, forces, forecast.sims.sims, global, console);
    let (odds, next) = play(&forecast.force)?;
    let runs = format!("{} simulations", thousands(odds.runs()));
    if let Some(next) = next.as_ref().filter(|_| !asked.is_empty()) {
        return console.emit(&pairing::opponents(&event, next, &asked).remark(runs + "."));
    }
    let unforced = (!forecast.force.is_empty()).then(|| play(&[])).transpose()?;
    let what_if = unforced.as_ref().map(|(unforced, _)| (&forecast.force[..], unforced));
    let how = if next.is_some() { ", paired by the Dutch system" } else { "" };
    let mut answer = odds::answer(&event, &odds, what_if, conditions.wanted.top)
        .remark(format!("{runs}{how}. Tie-breaks: {}, then lots.", conditions.rules));
    if let Some(next) = next.filter(|next| next.awaits_results) {
        answer =
            answer.remark(format!("--opponents PLAYER lists a player's likely opponents in round {}.", next.round));
    }
    console.emit(&answer)
}
