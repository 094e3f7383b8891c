//! Standings: points, then tie-breaks in the listed order.
//!
//! The tie-breaks follow FIDE Handbook C.07 and US Chess rule 34E. Standings and forecasts share this code.

mod code;
mod encounter;
mod grid;
mod measure;
mod ranker;
mod standings;
#[cfg(test)]
mod tests;

pub use code::{Tiebreak, TiebreakCode, TiebreakEdition, TiebreakRules};
pub use grid::Grid;
pub use ranker::Ranker;
pub use standings::{Standing, Standings};
