//! What each use case returns, inside an [`Answer`](crate::Answer).
//!
//! These are plain data. They serialise with serde, chances run from 0 to 1, and nothing is rounded. Later releases may
//! add fields and variants.

mod backtest;
mod chess;
mod league;
mod ledger;
mod machine;
mod nfl;
mod picks;
mod pool;
mod ratings;
mod survivor;

pub use backtest::*;
pub use chess::*;
pub use league::*;
pub use ledger::*;
pub use machine::*;
pub use nfl::*;
pub use picks::*;
pub use pool::*;
pub use ratings::*;
pub use survivor::*;

pub use crate::chess::dutch::{FloatDirection, PreferenceStrength};
pub use crate::chess::prizes::{Money, Prize};
pub use crate::chess::timetable::{FideClass, UscfClass};
pub use crate::chess::{Bye, Colour, Verdict};
pub use crate::model::{AsOf, Chance, Finish, Outcome, PlayoffRound, Week};
pub use crate::nfl::clinch::{ClinchPath, Need};
pub use crate::nfl::cover_record::CoverScore;
pub use crate::nfl::hindsight::{OddsScore, TitleScore};
pub use crate::nfl::prices::Bet;
pub use crate::nfl::standings::{TiebreakReason, WinLoss};
pub use crate::nfl::{Exit, SimulatedGame, SimulatedSeason, SimulatedTeam};
pub use crate::pool::Crowd;
pub use crate::profile::ProfileChange;
pub use crate::profile::league::LeagueTiebreak;
pub use crate::profile::nfl::TiebreakStep;
pub use crate::rating::scoring::{CalibrationBin, Scores};
pub use jiff::civil::Date;

/// The what-ifs as the user wrote them.
fn as_written(what_ifs: &[crate::model::force::Force]) -> Vec<String> {
    what_ifs.iter().map(ToString::to_string).collect()
}
