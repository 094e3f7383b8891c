//! From a week's games to a pick sheet, in any sport.

use super::simulation::Simulation;
use crate::input::Source;
use crate::model::{Error, Notes, Result, limits};
use crate::pool::{
    Contest, Crowd, LockedPick, MOST_POINTS, OwnChance, PointValues, Pool, SheetRules, Slate, Strategy, TieRule,
};
use crate::read;
use crate::results::PickSheet;
use crate::sim::DEFAULT_RUNS;

/// The most that a number of the crowd's may be, and a prize.
const MOST_WEIGHT: f64 = 100.0;
const MOST_PRIZE: f64 = 1e9;

/// What shapes a pick sheet. The default is a plain confidence sheet for the next week.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct PickOptions {
    /// The week or round; by default the one in progress or to come.
    pub week: Option<u16>,
    /// The points to hand out.
    pub values: PointValues,
    /// What a tied game scores.
    pub ties: TieRule,
    /// Picks already made.
    pub locks: Vec<LockedPick>,
    /// A team from each game that the pool leaves out.
    pub skipped: Vec<String>,
    /// The player's own probabilities.
    pub own_chances: Vec<OwnChance>,
    /// Search for the sheet most likely to win this pool.
    pub pool: Option<PoolOptions>,
    /// Score this saved sheet, with the columns `pick` and `points`, in place of making one.
    pub saved: Option<Source>,
}

/// The pool that a sheet is made to win.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct PoolOptions {
    /// Players, this one included.
    pub size: usize,
    /// From first place down. With none, only first place matters.
    pub prizes: Vec<f64>,
    /// The share of players on each team, with the columns `team` and `popularity`.
    pub popularity: Option<Source>,
    /// How closely opponents follow the odds.
    pub sharpness: f64,
    /// How far the whole pool leans away from the odds.
    pub bias: f64,
    /// How much opponents differ from one another.
    pub noise: f64,
}

impl PoolOptions {
    /// A pool of so many players, who pick as real crowds have.
    pub fn new(size: usize) -> Self {
        let Crowd { sharpness, bias, noise, .. } = Crowd::default();
        Self { size, prizes: Vec::new(), popularity: None, sharpness, bias, noise }
    }

    fn to_pool(&self, slate: &Slate, notes: &mut Notes) -> Result<Pool> {
        let Self { size, sharpness, bias, noise, .. } = *self;
        let within =
            |values: &[f64], most: f64, what: &str| match values.iter().find(|value| !(0.0..=most).contains(*value)) {
                Some(value) => Err(Error::new(format!("{what} must be from 0 to {most}, which {value} is not"))),
                None => Ok(()),
            };
        within(&[sharpness, bias, noise], MOST_WEIGHT, "the crowd's numbers")?;
        within(&self.prizes, MOST_PRIZE, "a prize")?;
        let popularity =
            self.popularity.as_ref().map(|source| read::pool::popularity(source, slate, notes)).transpose()?;
        let crowd = Crowd { sharpness, bias, noise, popularity: popularity.unwrap_or_default() };
        Ok(Pool { size, prizes: self.prizes.clone(), crowd })
    }
}

impl PickOptions {
    fn rules(&self) -> Result<SheetRules> {
        let largest = match &self.values {
            PointValues::From(top) => Some(top),
            PointValues::List(values) => values.iter().max(),
            PointValues::Ranked | PointValues::Straight => None,
        };
        limits::check(largest.copied().unwrap_or(0), MOST_POINTS, "points for one game")?;
        Ok(SheetRules {
            values: self.values.clone(),
            ties: self.ties,
            locks: self.locks.clone(),
            skipped: self.skipped.clone(),
            beliefs: self.own_chances.clone(),
        })
    }
}

/// `simulation` serves only a search.
pub(super) fn sheet(
    slate: &Slate,
    options: &PickOptions,
    simulation: &Simulation,
    notes: &mut Notes,
) -> Result<PickSheet> {
    let contest = match &options.saved {
        Some(source) => Contest::of_saved(slate, &read::pool::saved_sheet(source, slate, notes)?, options.ties),
        None => Contest::new(slate, &options.rules()?, notes)?,
    };
    let Some(pool) = &options.pool else { return Ok(PickSheet::new(&contest, None)) };
    let (pool, plan) = (pool.to_pool(&contest.slate, notes)?, simulation.plan(DEFAULT_RUNS));
    let strategy = simulation.run_plain(|control| {
        control.expect(plan.runs);
        Strategy::find(&contest, &pool, plan, control)
    })?;
    Ok(PickSheet::new(&contest, Some((&pool, &strategy))))
}
