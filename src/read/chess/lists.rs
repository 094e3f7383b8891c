//! Lists of players, laid over those of an event or a log.

use std::collections::HashMap;

use super::players;
use crate::chess::Player;
use crate::input::Source;
use crate::model::names::{did_you_mean, identity, quoted};
use crate::model::{Notes, Result};

/// What to take from a file, and what to add to it.
#[derive(Debug, Clone, Default)]
pub struct Selection {
    /// The name, part of the name or number of one of the file's events, or `all`.
    pub event: Option<String>,
    /// The event's players. Their details replace the file's, and those without a game in a log are added.
    pub players: Option<Source>,
    /// A list that may be wider than the event. It adds nobody.
    pub ratings: Option<Source>,
}

/// Lays the chosen lists over `players`. Returns those of the list of players who are not among them.
pub fn apply_lists(players: &mut [Player], selection: &Selection, notes: &mut Notes) -> Result<Vec<Player>> {
    let mut absent = Vec::new();
    for (list, is_entry_list) in [(&selection.players, true), (&selection.ratings, false)] {
        let Some(list) = list else { continue };
        let listed = players::open(list, notes)?;
        let mut unused: HashMap<_, _> = listed.iter().map(|player| (identity(&player.name), player)).collect();
        let mut unlisted = Vec::new();
        for player in players.iter_mut() {
            let Some(entry) = unused.remove(&identity(&player.name)) else {
                unlisted.push(player.name.clone());
                continue;
            };
            players::overlay(player, entry);
            if is_entry_list && entry.start_no > 0 {
                player.start_no = entry.start_no;
            }
        }
        let spare: Vec<_> = listed.iter().filter(|player| unused.contains_key(&identity(&player.name))).collect();
        warn_of_unlisted(list, &unlisted, spare.iter().map(|player| player.name.as_str()), notes);
        if is_entry_list {
            absent.extend(spare.into_iter().cloned());
        }
    }
    Ok(absent)
}

/// Warns that a list lacks some of the file's players, and suggests one of its `spare` names.
pub fn warn_of_unlisted<'a>(
    list: &Source,
    unlisted: &[String],
    spare: impl IntoIterator<Item = &'a str>,
    notes: &mut Notes,
) {
    if let Some(name) = unlisted.first() {
        let others = if unlisted.len() > 1 { format!(" and {} more", unlisted.len() - 1) } else { String::new() };
        notes.warn(format!("{} lacks {}{others}{}", list.name(), quoted(name), did_you_mean(name, spare)));
    }
}
