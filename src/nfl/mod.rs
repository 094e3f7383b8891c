//! The NFL's rules, for 2002 onward.

mod bracket;
pub mod clinch;
mod draft;
pub mod forecast;
pub mod hindsight;
mod kernel;
mod ladder;
mod measures;
mod records;
pub mod rooting;
mod season;
pub mod standings;
mod team_set;

pub use kernel::tie_chance;
pub use season::Season;
pub use team_set::Team;
