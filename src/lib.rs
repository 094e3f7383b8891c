//! Ratings and forecasts for NFL seasons and chess events.
//!
//! A [`Profile`] holds a sport's numbers. [`Games`] and [`ChessEvent`] read a file under it, and
//! every result is a [`Table`] with the columns of the matching `elocast` command.
//!
//! ```
//! use elocast::{Games, Profile, Simulation};
//!
//! let games = Games::bundled(&Profile::built_in("nfl")?)?.season(2019).after_week(12);
//! let odds = games.simulate(&Simulation::new(10_000))?;
//! assert_eq!(odds.text(0, "team"), Some("NE"));
//! assert!(odds.number(0, "playoffs") > Some(0.99));
//! println!("{odds}");
//! # Ok::<(), elocast::Error>(())
//! ```
//!
//! The default feature `polars` adds Parquet files and data frames.

#![warn(missing_docs)]

mod api;
mod chess;
#[doc(hidden)]
pub mod cli;
mod frame;
mod league;
mod model;
mod nfl;
mod pool;
mod profile;
mod rating;
mod read;
mod report;
mod sim;
mod store;
#[cfg(test)]
mod testing;
#[doc(hidden)]
pub mod workloads;

pub use api::{ChessEvent, Games, Profile, Simulation, Table};
pub use model::{Error, Fault, Result};
/// The version of polars whose data frames go in and come out.
#[cfg(feature = "polars")]
pub use polars;
pub use rating::model::Lines;
#[cfg(fuzzing)]
pub use read::chess::fuzz;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
