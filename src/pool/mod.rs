//! Pick sheets and pool strategy.

mod contest;
mod crowd;
mod round;
mod search;
mod slate;
mod strategy;
mod terms;
mod week;

pub use contest::{Contest, Pick, Side};
pub use crowd::Crowd;
pub use round::of_round;
pub use slate::{Matchup, Slate};
pub use strategy::{Pool, Prospect, Strategy};
pub use terms::{Belief, Lock, MOST_POINTS, Terms, TieRule, Values};
pub use week::of_week;
