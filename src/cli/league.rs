//! `standings` and `simulate` for a plain league.

use crate::cli::args::{self, Global, Input};
use crate::cli::console::Console;
use crate::cli::games::{Games, ModelArgs};
use crate::league::{Forecast, Season};
use crate::model::force::Force;
use crate::model::{Result, Schedule};
use crate::profile::Profile;
use crate::report::league as report;

fn title(view: &Schedule, what: &str) -> String {
    view.title(&match view.last_played_week() {
        0 => format!("{what} before the first game"),
        week => format!("{what} after week {week}"),
    })
}

pub fn standings(input: &Input, profile: &Profile, global: &Global, console: &mut Console) -> Result<()> {
    console.check_output()?;
    let games = Games::load(input, &ModelArgs::default(), profile, global, console)?;
    let view = games.all.as_of(games.season, games.after_week)?;
    let season = Season::new(view.current(), &view.roster)?;
    console.emit(&report::standings(title(&view, "standings"), &season, &profile.league))
}

pub fn simulate(
    input: &Input,
    args: &args::Forecast,
    profile: &Profile,
    global: &Global,
    console: &mut Console,
) -> Result<()> {
    console.check_output()?;
    let games = Games::load(input, &ModelArgs::default(), profile, global, console)?;
    let view = games.view(console)?;
    let season = Season::new(view.current(), &view.roster)?;
    if season.games_left() == 0 {
        console
            .notes
            .warn("every game has a result; list the fixtures to come with empty scores, or pass --after-week");
    }
    let (ratings, plan) = (games.rater.replay(&view).ratings.values, global.plan(args.sims.or_usual()));
    let mut run = |forces: &[Force]| {
        let forecast = Forecast::new(&season, profile, &ratings, forces, &view.roster)?;
        console.with_progress(plan.sims, |progress| forecast.run(plan, progress))
    };
    let outlooks = run(&args.force)?;
    let unforced = (!args.force.is_empty()).then(|| run(&[])).transpose()?;
    let mut title = title(&view, "forecast");
    if unforced.is_some() {
        title += &format!(", if {}", args.force.iter().map(Force::to_string).collect::<Vec<_>>().join(" and "));
    }
    console.emit(&report::forecast(title, &season, &profile.league, &outlooks, unforced.as_deref(), plan.sims))
}
