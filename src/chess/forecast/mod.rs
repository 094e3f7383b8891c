//! Playing out the rest of an event.

mod field;
mod odds;
mod round_robin;
pub mod schedule;

pub use field::{Field, Form};
pub use odds::{Odds, Tally, Wanted};
pub use round_robin::RoundRobin;
