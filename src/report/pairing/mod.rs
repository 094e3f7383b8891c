//! Pairings, Swiss forecasts and prizes as tables and files.

pub mod amend;
pub mod engine;
mod explain;
mod opponents;
mod prizes;
mod round;

pub use explain::{checklist, explained};
pub use opponents::opponents;
pub use prizes::prizes;
pub use round::{entry_list, pairings, results, score};
