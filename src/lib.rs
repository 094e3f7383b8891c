//! Ratings and forecasts for NFL seasons and chess events.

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
mod slate;
mod store;
#[cfg(test)]
mod testing;

pub use model::{Error, Fault, Result};
