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

use crate::chess::{Event, PlayerId};

/// The names in a sentence, cut short if there are many.
pub fn names(event: &Event, players: &[PlayerId]) -> String {
    const SHOWN: usize = 12;
    let mut names: Vec<_> = players.iter().take(SHOWN).map(|&id| numbered(event, id)).collect();
    if players.len() > SHOWN {
        names.push(format!("and {} more", players.len() - SHOWN));
    }
    names.join("; ")
}

/// A name with its starting number.
fn numbered(event: &Event, id: PlayerId) -> String {
    let player = event.player(id);
    format!("{} ({})", player.name, player.start_no)
}
