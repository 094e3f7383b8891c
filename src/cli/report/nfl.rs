//! Gathers what an NFL page or chart shows.

use super::{ReportArgs, warnings};
use crate::cli::args::Global;
use crate::cli::console::Console;
use crate::cli::games::Games;
use crate::model::{Result, Schedule};
use crate::nfl::forecast::Scenario;
use crate::nfl::rooting::USUAL_SEASONS;
use crate::nfl::standings::Standings;
use crate::nfl::{Season, Team};
use crate::profile::Profile;
use crate::profile::nfl::TEAMS;
use crate::report::html::LEADERS;
use crate::report::html::nfl::{Report, Week, rating_chart};
use crate::report::pool::default_sheet;

/// An earlier week is a point on a small chart, where this many seasons are exact to a pixel.
const EARLIER_SIMS: u64 = 40_000;

/// The games as they were known after each week before the season's latest, from week 0.
fn earlier_views(games: &Games, season: &Season) -> impl Iterator<Item = Result<Schedule>> {
    let year = Some(season.schedule.last_season());
    (0..season.schedule.last_played_week()).map(move |week| games.all.as_of(year, Some(week)))
}

fn named_teams(args: &ReportArgs, games: &Games) -> Result<Vec<Team>> {
    args.team.iter().map(|name| Ok(games.all.roster.find(name)?.index())).collect()
}

pub fn page(args: &ReportArgs, profile: &Profile, global: &Global, console: &mut Console) -> Result<String> {
    let games = Games::load(&args.input, &args.model, profile, global, console)?;
    let followed = named_teams(args, &games)?.pop();
    let season = games.season(global, console)?;
    let picks = season.schedule.next_week().map(|_| default_sheet(&games.slate(None, console)?)).transpose()?;
    let mut notes =
        vec![format!("The {} model uses {}.", profile.name, games.rater.inputs(&season.schedule).join(", "))];
    notes.extend(warnings(console));

    let plan = global.plan(args.sims.sims.unwrap_or(USUAL_SEASONS));
    let earlier_plan = global.plan(plan.sims.min(EARLIER_SIMS));
    let (scenario, now) = (Scenario::new(&season, &games.rater, &[])?, season.schedule.last_played_week());
    let (forecast, mut weeks) = console.with_progress(plan.sims + u64::from(now) * earlier_plan.sims, |progress| {
        let week = |(view, number): (Result<Schedule>, u16)| {
            let then = Season::new(view?, &profile.nfl, global.seed)?;
            let scenario = Scenario::new(&then, &games.rater, &[])?;
            let forecast = scenario.forecast(earlier_plan, progress)?;
            Ok(Week { number, ratings: scenario.replay.ratings.values, forecast })
        };
        let weeks = earlier_views(&games, &season).zip(0..).map(week).collect::<Result<Vec<_>>>()?;
        scenario.forecast_by_game(plan, progress).map(|forecast| (forecast, weeks))
    })?;
    weeks.push(Week { number: now, ratings: scenario.replay.ratings.values.clone(), forecast: forecast.clone() });
    let standings = Standings::new(&season);
    Ok(Report { scenario: &scenario, forecast: &forecast, standings, weeks, picks, notes, followed }.html())
}

pub fn chart(args: &ReportArgs, profile: &Profile, global: &Global, console: &mut Console) -> Result<String> {
    let games = Games::load(&args.input, &args.model, profile, global, console)?;
    let mut teams = named_teams(args, &games)?;
    let season = Season::new(games.view(console)?, &profile.nfl, global.seed)?;
    let rate = |view: &Schedule| games.rater.replay(view).ratings.values;
    let mut ratings = earlier_views(&games, &season).map(|view| Ok(rate(&view?))).collect::<Result<Vec<_>>>()?;
    let now = rate(&season.schedule);
    if teams.is_empty() {
        teams.extend(0..TEAMS);
        teams.sort_by(|&a, &b| now[b].total_cmp(&now[a]));
        teams.truncate(LEADERS);
    }
    ratings.push(now);
    Ok(rating_chart(&season, &ratings, &teams))
}
