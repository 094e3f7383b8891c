//! `picks`: from a slate of games to a sheet.

use std::path::PathBuf;

use crate::cli::args::{Global, Sims};
use crate::cli::console::Console;
use crate::model::{Error, Result};
use crate::pool::{Belief, Contest, Crowd, Lock, Pool, Slate, Strategy, Terms, TieRule, Values};
use crate::read::{self, value};
use crate::report;

const RULES: &str = "The pool's rules";
const WINNING: &str = "Playing to win the pool";

#[derive(Debug, clap::Args)]
pub struct PicksArgs {
    /// The week or round [default: the one in progress or to come]
    #[arg(long, visible_alias = "round", value_name = "W")]
    pub week: Option<u16>,
    /// Score a saved sheet, with the columns pick and points, in place of making one
    #[arg(long, value_name = "FILE", conflicts_with_all = ["values", "lock", "skip", "prob", "pool_size"])]
    score: Option<PathBuf>,

    /// Count points down from N [default: the number of games]
    #[arg(long, value_name = "N", group = "values", value_parser = read::pool::points, help_heading = RULES)]
    top: Option<u32>,
    /// The point values, one for each game, such as 10,8,6,4,2
    #[arg(long, value_name = "LIST", group = "values", value_delimiter = ',', value_parser = read::pool::points,
          help_heading = RULES)]
    points: Vec<u32>,
    /// Pick winners only, for a point each
    #[arg(long, group = "values", help_heading = RULES)]
    straight: bool,
    /// What a tied game scores
    #[arg(long, value_enum, ignore_case = true, default_value = "zero", help_heading = RULES)]
    ties: TieRule,
    /// Leave this team's game out
    #[arg(long, value_name = "TEAM", help_heading = RULES)]
    skip: Vec<String>,
    /// A pick already made: 'KC=16', or 'KC' to fix the winner alone
    #[arg(long, value_name = "TEAM[=POINTS]", value_parser = lock, help_heading = RULES)]
    lock: Vec<Lock>,
    /// Your own probability for a game: 'KC=0.7' or 'KC=70%'
    #[arg(long, value_name = "TEAM=P", value_parser = belief, help_heading = RULES)]
    prob: Vec<Belief>,

    /// Search for the sheet most likely to win a pool of N players, you included
    #[arg(long, value_name = "N", help_heading = WINNING)]
    pool_size: Option<usize>,
    /// Play for the best expected prize; list them from first place down, such as 100,50,25
    #[arg(long, value_name = "LIST", requires = "pool_size", value_delimiter = ',', value_parser = prize,
          help_heading = WINNING)]
    prizes: Vec<f64>,
    /// The share of players on each team, with the columns team and popularity
    #[arg(long, value_name = "FILE", requires = "pool_size", help_heading = WINNING)]
    popularity: Option<PathBuf>,
    /// How closely opponents follow the odds
    #[arg(long, value_name = "X", requires = "pool_size", value_parser = weight, help_heading = WINNING,
          default_value_t = Crowd::default().sharpness)]
    crowd_sharpness: f64,
    /// How far the whole pool leans away from the odds
    #[arg(long, value_name = "X", requires = "pool_size", value_parser = weight, help_heading = WINNING,
          default_value_t = Crowd::default().bias)]
    crowd_bias: f64,
    /// How much opponents differ from one another
    #[arg(long, value_name = "X", requires = "pool_size", value_parser = weight, help_heading = WINNING,
          default_value_t = Crowd::default().noise)]
    crowd_noise: f64,
    #[command(flatten)]
    sims: Sims,
}

fn lock(text: &str) -> Result<Lock> {
    let (team, points) = text.rsplit_once('=').map_or((text, None), |(team, points)| (team, Some(points)));
    Ok(Lock { team: team.trim().to_owned(), points: points.map(read::pool::points).transpose()? })
}

fn belief(text: &str) -> Result<Belief> {
    let (team, chance) = text.rsplit_once('=').ok_or_else(|| Error::new("write it as 'KC=0.7' or 'KC=70%'"))?;
    Ok(Belief { team: team.trim().to_owned(), chance: read::pool::chance(chance)? })
}

fn prize(text: &str) -> Result<f64> {
    value::within(text.trim().trim_start_matches('$'), 0.0, 1e9)
}

fn weight(text: &str) -> Result<f64> {
    value::within(text, 0.0, 100.0)
}

impl PicksArgs {
    fn terms(&self) -> Terms {
        let values = match self.top {
            Some(top) => Values::From(top),
            None if self.straight => Values::Straight,
            None if self.points.is_empty() => Values::Ranked,
            None => Values::List(self.points.clone()),
        };
        Terms {
            values,
            ties: self.ties,
            locks: self.lock.clone(),
            skipped: self.skip.clone(),
            beliefs: self.prob.clone(),
        }
    }
}

pub fn run(slate: &Slate, args: &PicksArgs, global: &Global, console: &mut Console) -> Result<()> {
    let contest = match &args.score {
        Some(path) => Contest::of_saved(slate, &read::pool::saved_sheet(path, slate, &mut console.notes)?, args.ties),
        None => Contest::new(slate, &args.terms(), &mut console.notes)?,
    };
    let Some(size) = args.pool_size else {
        return console.emit(&report::pool::sheet(&contest));
    };
    let popularity = match &args.popularity {
        Some(path) => read::pool::popularity(path, &contest.slate, &mut console.notes)?,
        None => Vec::new(),
    };
    let crowd = Crowd { sharpness: args.crowd_sharpness, bias: args.crowd_bias, noise: args.crowd_noise, popularity };
    let pool = Pool { size, prizes: args.prizes.clone(), crowd };
    let plan = global.plan(args.sims.or_usual());
    let strategy = console.with_progress(plan.sims, |progress| Strategy::find(&contest, &pool, plan, progress))?;
    console.emit(&report::pool::strategy(&contest, &pool, &strategy))
}
