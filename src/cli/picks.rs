//! The flags of `picks`.

use std::path::PathBuf;

use super::flags::choices::{TIE_RULES, one_of};
use super::flags::{Global, Sims};
use crate::Result;
use crate::input::value;
use crate::options::{LockedPick, OwnChance, PickOptions, PointValues, PoolOptions, TieRule};

const RULES: &str = "The pool's rules";
const WINNING: &str = "Playing to win the pool";

#[derive(Debug, clap::Args)]
pub struct PicksArgs {
    /// The week or round [default: the one in progress or to come]
    #[arg(long, visible_alias = "round", value_name = "W")]
    week: Option<u16>,
    /// Score a saved sheet, with the columns pick and points, in place of making one
    #[arg(long, value_name = "FILE", conflicts_with_all = ["values", "lock", "skip", "prob", "pool_size"])]
    score: Option<PathBuf>,

    /// Count points down from N [default: the number of games]
    #[arg(long, value_name = "N", group = "values", value_parser = whole, help_heading = RULES)]
    top: Option<u32>,
    /// The point values, one for each game, such as 10,8,6,4,2
    #[arg(long, value_name = "LIST", group = "values", value_delimiter = ',', value_parser = whole,
          help_heading = RULES)]
    points: Vec<u32>,
    /// Pick winners only, for a point each
    #[arg(long, group = "values", help_heading = RULES)]
    straight: bool,
    /// What a tied game scores
    #[arg(long, value_parser = one_of(TIE_RULES), ignore_case = true, default_value = "zero", help_heading = RULES)]
    ties: TieRule,
    /// Leave this team's game out
    #[arg(long, value_name = "TEAM", help_heading = RULES)]
    skip: Vec<String>,
    /// A pick already made: 'KC=16', or 'KC' to fix the winner alone
    #[arg(long, value_name = "TEAM[=POINTS]", help_heading = RULES)]
    lock: Vec<LockedPick>,
    /// Your own probability for a game: 'KC=0.7' or 'KC=70%'
    #[arg(long, value_name = "TEAM=P", help_heading = RULES)]
    prob: Vec<OwnChance>,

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
    #[arg(long, value_name = "X", requires = "pool_size", value_parser = value::number, help_heading = WINNING,
          default_value_t = PoolOptions::new(0).sharpness)]
    crowd_sharpness: f64,
    /// How far the whole pool leans away from the odds
    #[arg(long, value_name = "X", requires = "pool_size", value_parser = value::number, help_heading = WINNING,
          default_value_t = PoolOptions::new(0).bias)]
    crowd_bias: f64,
    /// How much opponents differ from one another
    #[arg(long, value_name = "X", requires = "pool_size", value_parser = value::number, help_heading = WINNING,
          default_value_t = PoolOptions::new(0).noise)]
    crowd_noise: f64,
    #[command(flatten)]
    pub sims: Sims,
}

fn whole(text: &str) -> Result<u32> {
    value::whole(text.trim(), 0, u32::MAX.into()).map(|points| points as u32)
}

fn prize(text: &str) -> Result<f64> {
    value::number(text.trim().trim_start_matches('$'))
}

impl PicksArgs {
    pub fn options(&self, global: &Global) -> PickOptions {
        let values = match self.top {
            Some(top) => PointValues::From(top),
            None if self.straight => PointValues::Straight,
            None if self.points.is_empty() => PointValues::Ranked,
            None => PointValues::List(self.points.clone()),
        };
        let pool = self.pool_size.map(|size| PoolOptions {
            size,
            prizes: self.prizes.clone(),
            popularity: global.optional(&self.popularity),
            sharpness: self.crowd_sharpness,
            bias: self.crowd_bias,
            noise: self.crowd_noise,
        });
        PickOptions {
            week: self.week,
            values,
            ties: self.ties,
            locks: self.lock.clone(),
            skipped: self.skip.clone(),
            own_chances: self.prob.clone(),
            pool,
            saved: global.optional(&self.score),
        }
    }
}
