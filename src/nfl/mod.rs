//! The NFL's rules, for 2002 onward.

mod bracket;
pub mod clinch;
mod draft;
pub mod forecast;
pub mod goal;
pub mod hindsight;
mod kernel;
mod ladder;
mod measures;
mod records;
pub mod rooting;
mod season;
pub mod standings;
mod team_set;

pub use kernel::{Exit, SimulatedSeason, SimulatedTeam, tie_chance};
pub use season::Season;
pub use team_set::TeamIndex;
