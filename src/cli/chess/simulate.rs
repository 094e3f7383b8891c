//! `simulate` for a chess event.

use super::{Ranking, Source};
use crate::chess::forecast::{Field, Odds, RoundRobin, Wanted, schedule};
use crate::chess::swiss::{NextRound, Swiss};
use crate::chess::{Event, System};
use crate::cli::args::{Forecast, Global, Input};
use crate::cli::console::{Console, tell};
use crate::cli::pairing::{Prizes, warn_of_leavers};
use crate::model::{Error, Notes, Result, limits};
use crate::profile::Profile;
use crate::report::chess::odds;
use crate::report::pairing;

#[derive(Debug, Clone, Default, clap::Args)]
pub struct SimulateArgs {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub ranking: Ranking,
    /// Chess: the places that the "top" column covers [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=limits::PLAYERS as i64))]
    top: Option<u16>,
    #[command(flatten)]
    pub prizes: Prizes,
    /// Chess: list a player's likely opponents in a Swiss's next round, in place of the odds; 'all' for everyone
    #[arg(long, value_name = "PLAYER")]
    opponents: Vec<String>,
    /// Chess: leave a player out of a Swiss's rounds that are still to pair
    #[arg(long, value_name = "PLAYER")]
    withdrawn: Vec<String>,
}

impl SimulateArgs {
    pub fn top(&self) -> usize {
        self.top.map_or(Wanted::default().top, usize::from)
    }
}

/// The odds of each place in `event` under the what-ifs of `forecast`, and for a Swiss those of its next pairings.
fn play_out(
    event: &Event,
    forecast: &Forecast,
    args: &SimulateArgs,
    profile: &Profile,
    global: &Global,
    console: &mut Console,
) -> Result<(Odds, Option<NextRound>)> {
    let notes = &mut console.notes;
    let rules = args.ranking.rules(event, profile, notes)?;
    let wanted = Wanted { top: args.top(), fund: args.prizes.fund(event)? };
    let field = Field::new(event, profile, notes);
    if event.has_rounds_to_pair() {
        if event.games().any(|game| !game.has_colours && game.verdict.played().is_some()) {
            notes.warn("some games have no colours, so the pairings take the lower starting number as White");
        }
        let mut event = event.clone();
        for name in &args.withdrawn {
            event.withdraw(event.find(name)?, event.rounds_paired() + 1, true)?;
        }
        warn_of_leavers(&event, "--withdrawn", notes);
        let swiss = Swiss::new(&event, &field, &rules, &forecast.force, wanted)?;
        let (plan, mut found) = (global.plan(forecast.sims.sims.unwrap_or(swiss.usual_runs())), Notes::default());
        let (odds, next) = console.with_progress(plan.sims, |progress| swiss.forecast(plan, progress, &mut found))?;
        found.take().iter().for_each(|note| tell(&note.to_string()));
        return Ok((odds, Some(next)));
    }
    if event.system() == System::Swiss && event.settings.rounds.is_none() {
        match event.rounds_paired() {
            0 => return Err(Error::new("a Swiss needs its number of rounds; pass --rounds")),
            last => notes.warn(format!("round {last} is taken to be the last; if it is not, pass --rounds")),
        }
    }
    let games = schedule::open_games(event, notes)?;
    let simulation = RoundRobin::new(event, &games, &field, &rules, &forecast.force, wanted)?;
    let plan = global.plan(forecast.sims.or_usual());
    Ok((console.with_progress(plan.sims, |progress| simulation.forecast(plan, progress))?, None))
}

/// The odds of each place in `event`, under the what-ifs of `forecast`.
pub fn forecast_event(
    event: &Event,
    forecast: &Forecast,
    args: &SimulateArgs,
    profile: &Profile,
    global: &Global,
    console: &mut Console,
) -> Result<Odds> {
    play_out(event, forecast, args, profile, global, console).map(|(odds, _)| odds)
}

pub fn simulate(
    input: &Input,
    forecast: &Forecast,
    args: &SimulateArgs,
    profile: &Profile,
    global: &Global,
    console: &mut Console,
) -> Result<()> {
    console.check_output()?;
    let event = args.source.load(input, global, &mut console.notes)?;
    let rules = args.ranking.rules(&event, profile, &mut console.notes)?;
    let asked = match &args.opponents[..] {
        [all] if all == "all" => event.ids().collect(),
        names => names.iter().map(|name| event.find(name)).collect::<Result<Vec<_>>>()?,
    };
    let needs_swiss = !asked.is_empty() || !args.withdrawn.is_empty();
    if needs_swiss && !event.has_rounds_to_pair() {
        return Err(Error::new("--opponents and --withdrawn are for a Swiss with a round still to pair"));
    }
    let (odds, next) = play_out(&event, forecast, args, profile, global, console)?;
    let runs = format!("{} simulations", odds.runs());
    if let Some(next) = next.as_ref().filter(|_| !asked.is_empty()) {
        return console.emit(&pairing::opponents(&event, next, &asked).remark(runs + "."));
    }
    let plain = Forecast { force: Vec::new(), ..forecast.clone() };
    let unforced = (!forecast.force.is_empty()).then(|| forecast_event(&event, &plain, args, profile, global, console));
    let how = if next.is_some() { ", paired by the Dutch system" } else { "" };
    let mut answer = odds::answer(&event, &odds, unforced.transpose()?.as_ref(), args.top())
        .remark(format!("{runs}{how}. Tie-breaks: {rules}, then lots."));
    if let Some(next) = next.filter(|next| !next.is_certain) {
        answer =
            answer.remark(format!("--opponents PLAYER lists a player's likely opponents in round {}.", next.round));
    }
    console.emit(&answer)
}
