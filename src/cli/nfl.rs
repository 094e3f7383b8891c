//! `replay` for teams, and the NFL's `standings`, `simulate` and `rooting`.

use std::path::Path;

use super::args::{Forecast, Global, Input};
use super::console::{Console, Format};
use super::games::{Games, ModelArgs};
use crate::model::{Error, Result};
use crate::nfl::Season;
use crate::nfl::forecast::{Goal, Scenario};
use crate::nfl::rooting::USUAL_SEASONS;
use crate::nfl::standings::Standings;
use crate::profile::Sport;
use crate::report::nfl::odds;
use crate::report::{self, Answer, export};
use crate::store;

pub fn replay(games: &Games, per_game: bool, ledger: Option<&Path>, console: &mut Console) -> Result<()> {
    let view = games.view(console)?;
    let replay = games.rater.replay(&view);
    if let Some(path) = ledger {
        let _lock = store::lock(path)?;
        if path.exists() {
            return Err(Error::new("it exists already, and may hold results entered by hand; delete it first")
                .in_file(path.display()));
        }
        console.save(path, &export::csv(&report::replay::ledger(&view, &replay, &games.rater.profile)))?;
    }
    console.emit(&if per_game {
        report::replay::per_game(&view, &replay)
    } else {
        report::replay::ratings(&view, &replay)
    })
}

pub fn standings(games: &Games, global: &Global, console: &mut Console) -> Result<()> {
    let season = Season::new(games.known.clone(), &games.rater.profile.nfl, global.seed)?;
    console.emit(&report::nfl::standings::answer(&season, &Standings::new(&season)))
}

pub fn simulate(games: &Games, args: &Forecast, detail: bool, global: &Global, console: &mut Console) -> Result<()> {
    let season = games.season(global, console)?;
    let plan = global.plan(args.sims.or_usual());
    let scenario = Scenario::new(&season, &games.rater, &args.force)?;
    let forecast = console.with_progress(plan.sims, |progress| scenario.forecast(plan, progress))?;
    let mut answer = if args.force.is_empty() {
        odds::answer(&scenario, &forecast, None)
    } else {
        let plain = Scenario::new(&season, &games.rater, &[])?;
        let unforced = console.with_progress(plan.sims, |progress| plain.forecast(plan, progress))?;
        odds::answer(&scenario, &forecast, Some((&args.force, &unforced)))
    };
    if detail {
        answer = odds::with_detail(answer, &scenario, &forecast);
    } else if console.format == Format::Table && console.output.is_none() {
        answer = answer.remark("--detail adds each seed's odds and the distribution of wins.");
    }
    console.emit(&with_paths(answer, scenario.paths()))
}

fn with_paths(answer: Answer, paths: Vec<String>) -> Answer {
    if paths.is_empty() {
        answer
    } else {
        paths.into_iter().fold(answer.remark("\nPaths in the last week"), Answer::remark)
    }
}

/// Arguments of `rooting`.
#[derive(Debug, clap::Args)]
pub struct RootingArgs {
    #[command(flatten)]
    input: Input,
    /// The team to root for
    #[arg(long, value_name = "T")]
    team: String,
    /// What the team is after
    #[arg(long, value_enum, ignore_case = true, default_value = "playoffs")]
    goal: Goal,
    #[command(flatten)]
    forecast: Forecast,
    #[command(flatten)]
    model: ModelArgs,
}

pub fn rooting(args: &RootingArgs, global: &Global, console: &mut Console) -> Result<()> {
    console.check_output()?;
    let profile = global.profile_for(&args.input, &mut console.notes)?;
    if profile.sport != Sport::Nfl {
        return Err(Error::new("the rooting guide is for the NFL; try `simulate --force` for other sports"));
    }
    let games = Games::load(&args.input, &args.model, &profile, global, console)?;
    let team = games.all.roster.find(&args.team)?.index();
    let season = games.season(global, console)?;
    if season.schedule.next_week().is_none() {
        return Err(Error::new("every game of the season is played; --after-week looks back at an earlier week"));
    }
    let plan = global.plan(args.forecast.sims.sims.unwrap_or(USUAL_SEASONS));
    let scenario = Scenario::new(&season, &games.rater, &args.forecast.force)?;
    let forecast = console.with_progress(plan.sims, |progress| scenario.forecast_by_game(plan, progress))?;
    let answer = report::nfl::rooting::answer(&scenario, &forecast, team, args.goal, &args.forecast.force);
    let mut paths = scenario.paths();
    paths.retain(|path| path.starts_with(&format!("{}:", season.name(team))));
    console.emit(&with_paths(answer, paths))
}
