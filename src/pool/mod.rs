//! Pick sheets and pool strategy.

mod contest;
mod crowd;
mod round;
mod search;
mod slate;
mod stakes;
mod strategy;
mod terms;
mod week;

pub use contest::{Contest, Pick};
pub use crowd::Crowd;
pub use round::of_round;
pub use slate::{Matchup, Side, Slate};
pub use stakes::Pool;
pub use strategy::{JudgedSheet, Strategy};
pub use terms::{LockedPick, MOST_POINTS, OwnChance, PointValues, SheetRules, TieRule};
pub use week::of_week;
