//! Names that may be one player, spelled two ways.

use std::collections::{HashMap, HashSet};

use crate::chess::log::{Log, Text};
use crate::model::Notes;
use crate::model::names::{key, quoted};

/// Among more players than this, near matches are chance.
const MOST_PLAYERS: usize = 10_000;
const MOST_WARNINGS: usize = 10;
/// Shorter names are often a letter apart.
const SHORTEST: usize = 6;

/// Forms that two names share if they differ in accents, punctuation, the order of words, or one slip of a letter.
fn forms(name: &str) -> Vec<String> {
    let mut words: Vec<_> = name.split([' ', ',']).map(key).collect();
    let plain = words.concat();
    words.sort();
    let mut forms = vec![words.concat()];
    if (SHORTEST..100).contains(&plain.len()) {
        let letters = plain.char_indices().filter(|(_, c)| c.is_alphabetic());
        forms.extend(letters.map(|(at, _)| [&plain[..at], &plain[at + 1..]].concat()));
    }
    forms.push(plain);
    forms.retain(|form| !form.is_empty());
    forms
}

/// Warns of near matches, but not of players who are surely two: they met, or sat in one round.
pub fn warn_of_near_matches(log: &Log, notes: &mut Notes) {
    let mut games: HashMap<Text, Vec<usize>> = HashMap::new();
    for (at, game) in log.games.iter().enumerate() {
        game.players.iter().for_each(|&player| games.entry(player).or_default().push(at));
        if games.len() > MOST_PLAYERS {
            return;
        }
    }
    let occasions = |player: Text| {
        let occasion = |&at: &usize| log.games[at].round.map(|round| (log.games[at].event, round)).ok_or(at);
        games[&player].iter().map(occasion).collect::<HashSet<_>>()
    };
    let mut players: Vec<_> = games.keys().copied().collect();
    players.sort_by_key(|&player| log.text(player));
    let mut first_with: HashMap<String, Text> = HashMap::new();
    let mut warnings = 0;
    for player in players {
        let mut alike: Vec<_> =
            forms(log.text(player)).into_iter().map(|form| *first_with.entry(form).or_insert(player)).collect();
        alike.dedup();
        let same = alike.into_iter().find(|&other| other != player && occasions(other).is_disjoint(&occasions(player)));
        if let Some(other) = same {
            let place = |name: Text| format!("{} (line {})", quoted(log.text(name)), log.games[games[&name][0]].line);
            notes.warn(format!(
                "{} and {} count as two players; if they are one, spell them alike",
                place(other),
                place(player)
            ));
            warnings += 1;
            if warnings == MOST_WARNINGS {
                return;
            }
        }
    }
}
