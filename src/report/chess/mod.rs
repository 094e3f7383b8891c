//! Chess results as tables and files.

pub mod expected;
pub mod game_log;
pub mod history;
pub mod odds;
pub mod openings;
pub mod ratings;
pub mod standings;
pub mod trf;

use crate::chess::{Event, PlayerId};

fn name(event: &Event, player: PlayerId) -> &str {
    &event.player(player).name
}

/// "Event: subject", or the subject alone for an event without a name.
pub fn title(event: &Event, subject: &str) -> String {
    match event.settings.name.as_str() {
        "" => subject[..1].to_uppercase() + &subject[1..],
        name => format!("{name}: {subject}"),
    }
}

/// Such as "after round 3 of 9".
pub fn stage(event: &Event) -> String {
    match (event.rounds_played(), event.rounds_in_all()) {
        (0, _) => "before round 1".into(),
        (played, all) if played < all => format!("after round {played} of {all}"),
        (played, _) => format!("after round {played}"),
    }
}
