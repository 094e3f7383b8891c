//! Flags that several commands share.

use std::path::{Path, PathBuf};

use clap::Args;

use super::console::{Format, extension};
use super::scope::{FOR_TEAMS, Typed};
use crate::model::force::Force;
use crate::model::{Notes, Result, limits};
use crate::profile::Profile;
use crate::read;
use crate::read::date::DateOrder;
use crate::sim::{Plan, USUAL_RUNS, USUAL_SEED};

/// Flags of every command.
#[derive(Debug, Args)]
#[command(next_help_heading = "Common options")]
pub struct Global {
    /// What standard output carries
    #[arg(long, global = true, value_enum, ignore_case = true, default_value = "table", display_order = 900)]
    pub format: Format,
    /// Write the result to a file, in the format of its extension
    #[arg(long, short, global = true, value_name = "FILE", display_order = 901)]
    pub output: Option<PathBuf>,
    /// A built-in profile or a .toml file [default: follows the input]
    #[arg(long, global = true, value_name = "NAME|FILE", display_order = 902)]
    pub profile: Option<String>,
    /// Ratings as they stand before the input's first game
    #[arg(long, global = true, value_name = "FILE", display_order = 903)]
    pub ratings: Option<PathBuf>,
    /// Settles dates such as 01/02/2025
    #[arg(long, global = true, value_enum, ignore_case = true, value_name = "ORDER", display_order = 904)]
    pub date_order: Option<DateOrder>,
    /// Seed of every random draw
    #[arg(long, global = true, value_name = "N", default_value_t = USUAL_SEED, display_order = 905)]
    pub seed: u64,
    /// Threads to use; the result does not depend on it [default: one a core]
    #[arg(long, global = true, value_name = "N", display_order = 906,
          value_parser = clap::value_parser!(u16).range(1..=limits::THREADS as i64))]
    pub threads: Option<u16>,
    #[arg(skip)]
    pub typed: Typed,
}

impl Global {
    /// The profile that `--profile` names, or else the built-in `default`.
    pub fn profile_or(&self, default: &str) -> Result<Profile> {
        load_profile(self.profile.as_deref().unwrap_or(default))
    }

    /// The profile named, or else the one that suits the file. Flags for another sport get a warning.
    pub fn profile_for(&self, input: &Input, notes: &mut Notes) -> Result<Profile> {
        let is_chess = self.profile.is_none() && input.file.as_deref().is_some_and(read::chess::is_chess);
        let profile = self.profile_or(if is_chess { "chess" } else { "nfl" })?;
        self.typed.warn_of_idle(profile.sport, notes);
        Ok(profile)
    }

    pub fn plan(&self, sims: u64) -> Plan {
        Plan { sims, seed: self.seed, threads: self.threads.map_or(0, usize::from) }
    }
}

pub fn load_profile(name: &str) -> Result<Profile> {
    let path = Path::new(name);
    if extension(path) == "toml" || name.contains(std::path::is_separator) {
        read::toml::profile(path)
    } else {
        Profile::built_in(name)
    }
}

/// Which games to read, and how many of their results to see.
#[derive(Debug, Clone, Default, Args)]
pub struct Input {
    /// Games or a chess event [default: the downloaded NFL games, else the bundled seasons]
    pub file: Option<PathBuf>,
    /// The season [default: the file's last]
    #[arg(long, value_name = "S", help_heading = FOR_TEAMS)]
    pub season: Option<i32>,
    /// Hide every result after this week or round; 0 is before the first game
    #[arg(long, visible_alias = "after-round", value_name = "W")]
    pub after_week: Option<u16>,
}

/// How much to simulate.
#[derive(Debug, Clone, Default, Args)]
pub struct Sims {
    /// How many times to play it out [default: 100000; fewer for a large Swiss]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=limits::SIMULATIONS))]
    pub sims: Option<u64>,
}

impl Sims {
    pub fn or_usual(&self) -> u64 {
        self.sims.unwrap_or(USUAL_RUNS)
    }
}

/// Flags of `simulate` in every sport.
#[derive(Debug, Clone, Default, Args)]
pub struct Forecast {
    #[command(flatten)]
    pub sims: Sims,
    /// Impose a result: 'KC>BUF', 'KC=BUF', 'KC>DEN@17', 'KC wins out' or 'KC loses out'
    #[arg(long, value_name = "RESULT")]
    pub force: Vec<Force>,
}
