//! Chess results as tables and files.

mod games;
mod odds;
pub mod pairings;
mod prizes;
mod ratings;
mod standings;
pub mod timetable;

use crate::chess::ranking::TiebreakCode;
use crate::results::{Outcome, Verdict};

/// White's outcome as it is written.
fn result(outcome: Outcome) -> &'static str {
    ["1-0", "1/2-1/2", "0-1"][outcome as usize]
}

/// A result as it is typed; nothing for a game without one.
pub fn score(verdicts: [Verdict; 2]) -> &'static str {
    match (verdicts[0].played(), verdicts) {
        (Some(Outcome::Draw), [_, other]) if other.played() == Some(Outcome::Loss) => "1/2-0",
        (Some(Outcome::Loss), [_, other]) if other.played() == Some(Outcome::Draw) => "0-1/2",
        (Some(Outcome::Loss), [_, other]) if other.played() == Some(Outcome::Loss) => "0-0 played",
        (Some(outcome), _) => result(outcome),
        (_, [Verdict::ForfeitWin, _]) => "1F-0F",
        (_, [_, Verdict::ForfeitWin]) => "0F-1F",
        (_, [Verdict::ForfeitLoss, _]) => "0F-0F",
        _ => "",
    }
}

/// Such as "BH-C1, SB".
pub fn codes(tiebreaks: &[TiebreakCode]) -> String {
    let codes: Vec<_> = tiebreaks.iter().map(ToString::to_string).collect();
    if codes.is_empty() { "none".into() } else { codes.join(", ") }
}
