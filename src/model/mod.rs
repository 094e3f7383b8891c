//! The vocabulary that every other layer shares.

pub mod adjustment;
pub mod alike;
mod chance;
mod diagnostic;
pub mod force;
mod game;
pub mod limits;
pub mod names;
mod reach;
mod roster;
mod schedule;
mod starters;

pub use chance::Chance;
pub use diagnostic::{Error, Fault, Faults, Note, Notes, Result};
pub use game::{Context, Game, Outcome, Score, StarterId};
pub use reach::Reach;
pub use roster::{Roster, TeamId};
pub use schedule::{Schedule, UNDATED, dated};
pub use starters::{NamedStarter, StarterList};
