//! Chess results as tables and files.

pub mod expected;
pub mod game_log;
pub mod history;
pub mod odds;
pub mod openings;
pub mod ratings;
pub mod standings;
pub mod trf;

use crate::chess::{Event, PlayerId, Verdict};
use crate::model::Outcome;

fn name(event: &Event, player: PlayerId) -> &str {
    &event.player(player).name
}

/// White's outcome as it is written.
pub fn result(outcome: Outcome) -> &'static str {
    ["1-0", "1/2-1/2", "0-1"][outcome as usize]
}

/// Such as "after round 3 of 9".
pub fn stage(event: &Event) -> String {
    let (played, all) = (event.rounds_played(), event.rounds_in_all());
    let is_open = event.games().any(|game| game.round == played && game.verdict == Verdict::Pending);
    let when = if is_open { "during" } else { "after" };
    match played {
        0 => "before round 1".into(),
        _ if played < all => format!("{when} round {played} of {all}"),
        _ => format!("{when} round {played}"),
    }
}
