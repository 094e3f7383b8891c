//! The public face of the library. It is kept small, since every item is a promise.

mod chess;
mod games;
mod table;

use std::path::Path;

use crate::model::Result;
use crate::model::force::Force;
use crate::read::toml;
use crate::sim::Plan;
use crate::{profile, sim};
pub use chess::ChessEvent;
pub use games::Games;
pub use table::Table;

/// A sport's numbers: how ratings move, and the rules of its tables.
///
/// ```
/// let text = "sport = \"nfl\"\n[rating]\nk = -1\n";
/// let error = elocast::Profile::from_toml(text).unwrap_err();
/// assert_eq!(error.faults()[0].line, Some(3));
/// ```
#[derive(Debug, Clone)]
pub struct Profile(profile::Profile);

impl Profile {
    /// One of `nfl`, `nfl-538`, `nfl-classic`, `chess` and `league`.
    pub fn built_in(name: &str) -> Result<Self> {
        profile::Profile::built_in(name).map(Self)
    }

    /// Reads a profile's TOML file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        toml::profile(path.as_ref()).map(Self)
    }

    /// Parses a profile.
    pub fn from_toml(text: &str) -> Result<Self> {
        toml::profile_from("the profile", text).map(Self)
    }
}

/// How to simulate. The same seed gives the same result on any number of threads.
///
/// ```
/// let simulation = elocast::Simulation::new(10_000).seed(7).force("KC wins out")?;
/// # Ok::<(), elocast::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Simulation {
    plan: Plan,
    forces: Vec<Force>,
}

impl Simulation {
    /// So many runs, on every core.
    pub fn new(runs: u64) -> Self {
        Self { plan: Plan { sims: runs, seed: sim::USUAL_SEED, threads: 0 }, forces: Vec::new() }
    }

    /// Seeds every random draw.
    pub fn seed(mut self, seed: u64) -> Self {
        self.plan.seed = seed;
        self
    }

    /// Uses so many threads; 0 is one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.plan.threads = threads;
        self
    }

    /// Imposes a result, written as for `--force`: `KC>BUF`, `KC=BUF`, `KC>DEN@17` or `KC wins out`.
    pub fn force(mut self, result: &str) -> Result<Self> {
        self.forces.push(result.parse()?);
        Ok(self)
    }
}
