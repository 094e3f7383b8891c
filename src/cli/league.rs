//! `standings` and `simulate` for a plain league.

use crate::cli::args::{self, Global};
use crate::cli::console::Console;
use crate::cli::games::Games;
use crate::league::{Forecast, Season};
use crate::model::Result;
use crate::report::league as report;

pub fn standings(games: &Games, console: &mut Console) -> Result<()> {
    let season = Season::new(games.known.clone())?;
    console.emit(&report::standings(&season, &games.rater.profile.league))
}

pub fn simulate(
    mut games: Games,
    args: &args::Forecast,
    top: Option<u16>,
    global: &Global,
    console: &mut Console,
) -> Result<()> {
    let rules = &mut games.rater.profile.league;
    rules.top = top.map_or(rules.top, usize::from);
    let season = Season::new(games.view(console)?)?;
    season.warn_if_over(&mut console.notes);
    let plan = global.plan(args.sims.or_usual());
    let plain = Forecast::new(&season, &games.rater);
    let mut run = |forecast: &Forecast| console.with_progress(plan.sims, |progress| forecast.run(plan, progress));
    let outlooks = run(&plain.forced(&args.force)?)?;
    let unforced = (!args.force.is_empty()).then(|| run(&plain)).transpose()?;
    let what_if = unforced.as_deref().map(|unforced| (&args.force[..], unforced));
    console.emit(&report::forecast(&season, &games.rater.profile.league, &outlooks, what_if, plan.sims))
}
