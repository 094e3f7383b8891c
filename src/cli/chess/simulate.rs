//! `simulate` for a chess event.

use super::{Ranking, Source};
use crate::chess::forecast::{Field, Odds, RoundRobin, schedule};
use crate::chess::{Event, System};
use crate::cli::args::{Forecast, Global, Input};
use crate::cli::console::Console;
use crate::model::{Error, Result, limits};
use crate::profile::Profile;
use crate::report::chess::odds;

#[derive(Debug, Clone, Default, clap::Args)]
pub struct SimulateArgs {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub ranking: Ranking,
    /// Chess: the places that the "top" column covers [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=limits::PLAYERS as i64))]
    top: Option<u16>,
}

impl SimulateArgs {
    pub fn top(&self) -> usize {
        self.top.map_or(3, usize::from)
    }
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
    let rules = args.ranking.rules(event, profile, &mut console.notes)?;
    let field = Field::new(event, profile, &mut console.notes);
    if event.system() == System::Swiss && event.rounds_in_all() > event.rounds_paired() {
        return Err(Error::new("this event is a Swiss with rounds still to pair, which cannot be forecast"));
    }
    let games = schedule::open_games(event, &mut console.notes)?;
    let simulation = RoundRobin::new(event, &games, &field, &rules, &forecast.force, args.top())?;
    let plan = global.plan(forecast.sims.or_usual());
    console.with_progress(plan.sims, |progress| simulation.forecast(plan, progress))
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
    let mut run = |forecast: &Forecast| forecast_event(&event, forecast, args, profile, global, console);
    let odds = run(forecast)?;
    let plain = Forecast { force: Vec::new(), ..forecast.clone() };
    let unforced = (!forecast.force.is_empty()).then(|| run(&plain)).transpose()?;
    let remark = format!("{} simulations. Tie-breaks: {rules}, then lots.", odds.runs());
    console.emit(&odds::answer(&event, &odds, unforced.as_ref(), args.top()).remark(remark))
}
