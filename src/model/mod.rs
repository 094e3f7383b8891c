//! The vocabulary that every other layer shares.

pub mod alike;
mod diagnostic;
pub mod force;
mod game;
pub mod limits;
pub mod names;
mod reach;
mod roster;
mod schedule;

pub use diagnostic::{Error, Fault, Faults, Note, Notes, Result};
pub use game::{Context, Game, Outcome, Score, StarterId};
pub use reach::Reach;
pub use roster::{Roster, TeamId};
pub use schedule::{Schedule, StarterNames, UNDATED, dated};
