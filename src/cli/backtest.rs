//! `backtest` and `fit`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::args::{Global, Input, load_profile};
use super::console::{Console, extension};
use super::games::{Games, ModelArgs};
use crate::chess::{self, Event};
use crate::model::{Error, Result, Schedule, limits};
use crate::nfl::hindsight;
use crate::nfl::hindsight::Checkpoint;
use crate::profile::{Profile, Sport};
use crate::rating::fit;
use crate::rating::model::Lines;
use crate::rating::replay::Rater;
use crate::rating::scoring::{self, Call, Rated, Summary};
use crate::report::Answer;
use crate::report::backtest::{self as tables, Entrant};
use crate::{read, sim, store};

/// The seasons at the start of a long file that only warm the ratings up, unless `--from` says otherwise.
const WARM_UP: usize = 3;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Score a model's past forecasts, each made before its week
    #[command(after_help = "Examples:\n  \
        elocast backtest games.csv --from 2018 --to 2024 --lines none --against nfl-538\n  \
        elocast backtest games.csv --from 2010 --to 2025 --show odds\n  \
        elocast backtest history.pgn")]
    Backtest {
        #[command(flatten)]
        data: Data,
        /// The last season to score [default: the file's last]
        #[arg(long, value_name = "S")]
        to: Option<i32>,
        /// Other profiles to score beside it, with paired standard errors
        #[arg(long, value_name = "NAME|FILE", value_delimiter = ',')]
        against: Vec<String>,
        /// One table alone [default: the summary, and on a screen seasons and calibration too]
        #[arg(long, value_enum)]
        show: Option<Show>,
        /// Also score the NFL's season odds after these weeks [default for --show odds: 0,4,8,12]
        #[arg(long, value_name = "W", value_delimiter = ',')]
        odds_weeks: Vec<u16>,
        /// Score chess events as forecast after these rounds
        #[arg(long, value_name = "R", value_delimiter = ',')]
        after_round: Vec<usize>,
        /// Seasons simulated for each set of odds
        #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = clap::value_parser!(u64).range(1..=limits::SIMULATIONS))]
        sims: u64,
    },
    /// Tune a profile's numbers on past seasons, and write it to --output
    #[command(after_help = "Examples:\n  \
        elocast fit games.csv --until 2017 --output mine.toml\n  \
        elocast fit results.csv --profile chess --output club.toml")]
    Fit {
        #[command(flatten)]
        data: Data,
        /// The last season to fit; nothing later is seen [default: the file's last]
        #[arg(long, value_name = "S")]
        until: Option<i32>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Show {
    Summary,
    Seasons,
    Calibration,
    Odds,
}

#[derive(Debug, clap::Args)]
pub struct Data {
    /// Games, or rated chess games [default: the downloaded NFL games, else the bundled seasons]
    files: Vec<PathBuf>,
    /// The first season that counts; earlier ones only warm the ratings up
    #[arg(long, value_name = "S")]
    from: Option<i32>,
    /// Which betting lines the model may use
    #[arg(long, value_enum, ignore_case = true, default_value = "all")]
    lines: Lines,
}

/// The games that a profile is judged on.
enum History {
    Teams { schedule: Schedule, rater: Box<Rater>, seasons: RangeInclusive<i32> },
    Players(Vec<Rated>),
    Events(Vec<Event>),
}

impl History {
    fn load(
        data: Data,
        to: Option<i32>,
        warm_up: bool,
        global: &Global,
        console: &mut Console,
    ) -> Result<(Profile, Self)> {
        let input = Input { file: data.files.first().cloned(), ..Input::default() };
        let profile = global.profile_for(&input, &mut console.notes)?;
        let mut seasons = data.from.unwrap_or(i32::MIN)..=to.unwrap_or(i32::MAX);
        let history = if data.files.len() > 1 {
            let open = |path: &PathBuf| read::chess::open(path, &Default::default(), &mut console.notes);
            Self::Events(data.files.iter().map(open).collect::<Result<_>>()?)
        } else if let (Sport::Chess, Some(path)) = (profile.sport, &input.file) {
            let games = read::chess::rated_games(path, global.date_order, &mut console.notes)?.into_iter();
            let rated = games.map(|game| Rated {
                ratings: [game.white, game.black],
                outcome: game.outcome,
                year: game.year.map(i32::from),
            });
            let mut rated: Vec<_> = rated.collect();
            let undated = rated.iter().filter(|game| game.year.is_none()).count();
            if data.from.or(to).is_some() {
                rated.retain(|game| game.year.is_some_and(|year| seasons.contains(&year)));
                if undated > 0 {
                    console.notes.warn(format!("{undated} games have no year, and are left out"));
                }
            }
            Self::Players(rated)
        } else {
            let model = ModelArgs { lines: data.lines, ..Default::default() };
            let Games { all, rater, .. } = Games::load(&input, &model, &profile, global, console)?;
            let begun = all.seasons().filter(|(_, games)| games.iter().any(|game| game.score.is_some()));
            let played: Vec<i32> = begun.map(|(season, _)| season).filter(|season| season <= seasons.end()).collect();
            if warm_up && data.from.is_none() && played.len() > 2 * WARM_UP {
                seasons = played[WARM_UP]..=*seasons.end();
            }
            let schedule = all.as_of(played.last().copied().or(to), None)?;
            console.notes.info(format!("profile {} uses {}", profile.name, rater.inputs(&schedule).join(", ")));
            Self::Teams { schedule, rater: Box::new(rater), seasons }
        };
        if history.calls(&profile).is_empty() {
            return Err(Error::new("there are no played games in those seasons"));
        }
        Ok((profile, history))
    }

    fn calls(&self, profile: &Profile) -> Vec<Call> {
        match self {
            Self::Teams { schedule, rater, seasons } => {
                scoring::calls(schedule, &rater.with(profile).replay(schedule), seasons.clone(), profile.draws.as_ref())
            }
            Self::Events(events) => {
                chess::hindsight::snapshots(events, &[]).iter().flat_map(|then| then.calls(profile)).collect()
            }
            Self::Players(games) => scoring::rated_calls(games, profile),
        }
    }
}

pub fn run(command: Command, global: &Global, console: &mut Console) -> Result<()> {
    match command {
        Command::Backtest { data, to, against, show, mut odds_weeks, after_round, sims } => {
            console.check_output()?;
            let (profile, history) = History::load(data, to, false, global, console)?;
            let mut profiles = vec![profile];
            for name in &against {
                profiles.push(load_profile(name)?);
            }
            if let Some(other) = profiles.iter().find(|other| other.sport != profiles[0].sport) {
                return Err(Error::new(format!("{} is for another sport than {}", other.name, profiles[0].name)));
            }
            if let History::Events(events) = &history {
                let (all, mut rows) = (chess::hindsight::snapshots(events, &after_round), Vec::new());
                for profile in &profiles {
                    let calls: Vec<_> = all.iter().flat_map(|then| then.calls(profile)).collect();
                    let mut points = chess::hindsight::PointsScore::default();
                    for then in &all {
                        points = points.add(then.points(profile, global.plan(sims), &|_| ())?);
                    }
                    rows.push(tables::EventScore {
                        model: profile.name.clone(),
                        after_round: None,
                        games: Summary::of(&calls),
                        points,
                    });
                }
                return console.emit(&Answer::new("Forecasts of events", tables::events(&rows)));
            }
            if show == Some(Show::Odds) && odds_weeks.is_empty() {
                odds_weeks = vec![0, 4, 8, 12];
            }
            let odds = (!odds_weeks.is_empty())
                .then(|| season_odds(&history, &profiles, &odds_weeks, global.plan(sims), console));
            let odds = odds.transpose()?;
            console.emit(&backtest(&history, &profiles, show, odds))
        }
        Command::Fit { data, until } => fit(data, until, global, console),
    }
}

fn backtest(
    history: &History,
    profiles: &[Profile],
    show: Option<Show>,
    odds: Option<Vec<tables::SeasonOdds>>,
) -> Answer {
    let mut models: Vec<Entrant> =
        profiles.iter().map(|profile| (profile.name.clone(), history.calls(profile))).collect();
    if let History::Teams { schedule, seasons, .. } = history {
        models.extend(
            Some(("market".to_owned(), scoring::market_calls(schedule, seasons.clone())))
                .filter(|market| !market.1.is_empty()),
        );
    }
    let [seasons, calibration, season_odds] =
        ["By season", "Calibration: the home side's, or White's, score", "Season odds"];
    match (show, odds) {
        (Some(Show::Seasons), _) => Answer::new(seasons, tables::by_season(&models)),
        (Some(Show::Calibration), _) => Answer::new(calibration, tables::calibration(&models)),
        (Some(Show::Odds), Some(odds)) => Answer::new(season_odds, tables::season_odds(&odds))
            .then("Title odds at the end of the regular season", tables::title_odds(&odds)),
        (_, odds) => {
            let three_way = if profiles[0].draws.is_some() { "Log loss is three-way. " } else { "" };
            let mut answer = Answer::new("Forecasts against results", tables::summary(&models)).remark(format!(
                "{three_way}Lower Brier and log loss are better. Gaps are paired, against {}.",
                models[0].0
            ));
            if show.is_none() {
                answer = answer
                    .then(seasons, tables::by_season(&models))
                    .then(calibration, tables::calibration(&models[..1]));
            }
            odds.into_iter().fold(answer, |answer, odds| answer.then(season_odds, tables::season_odds(&odds)))
        }
    }
}

fn season_odds(
    history: &History,
    profiles: &[Profile],
    weeks: &[u16],
    plan: sim::Plan,
    console: &mut Console,
) -> Result<Vec<tables::SeasonOdds>> {
    let (History::Teams { schedule, rater, seasons }, Sport::Nfl) = (history, profiles[0].sport) else {
        return Err(Error::new("season odds are scored for the NFL only"));
    };
    let seasons = hindsight::finished(schedule, rater, seasons.clone(), plan.seed)?;
    if seasons.is_empty() {
        return Err(Error::new("season odds need a finished regular season to be scored against"));
    }
    console.with_progress((profiles.len() * (weeks.len() + 1) * seasons.len()) as u64 * plan.sims, |progress| {
        let model = |profile: &Profile| {
            let score = |when| hindsight::score(&seasons, &rater.with(profile), when, plan, progress);
            let by_week =
                weeks.iter().map(|&week| Ok((week, score(Checkpoint::AfterWeek(week))?))).collect::<Result<_>>()?;
            Ok(tables::SeasonOdds {
                model: profile.name.clone(),
                by_week,
                title: score(Checkpoint::BeforePlayoffs)?.title,
            })
        };
        profiles.iter().map(model).collect()
    })
}

fn fit(data: Data, until: Option<i32>, global: &Global, console: &mut Console) -> Result<()> {
    let path = console.output.take().filter(|path| extension(path) == "toml");
    let path = path.ok_or_else(|| Error::new("say where to write the profile, as in --output mine.toml"))?;
    store::check_writable(&path)?;
    let (profile, history) = History::load(data, until, true, global, console)?;
    let pool = sim::thread_pool(global.plan(1).threads)?;
    let fitted = console.with_progress(fit::work(&profile, matches!(history, History::Teams { .. })), |progress| {
        pool.install(|| match &history {
            History::Teams { schedule, rater, seasons } => fit::to_schedule(rater, schedule, seasons.clone(), progress),
            History::Events(events) => chess::hindsight::fit(&profile, events, progress),
            History::Players(games) => fit::to_rated(&profile, games, progress),
        })
    });
    let changes = profile.changes(&fitted);
    console.save(&path, profile.rewritten(&changes)?.as_bytes())?;
    console.emit(&tables::fitted(&changes, Summary::of(&history.calls(&profile)), Summary::of(&history.calls(&fitted))))
}
