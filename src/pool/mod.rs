//! Pick sheets and pool strategy.

mod slate;

pub use slate::{Matchup, Slate};
