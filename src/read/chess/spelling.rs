//! Near matches among the names of a log.

use std::collections::{HashMap, HashSet};

use crate::chess::log::{Log, Text};
use crate::model::{Notes, alike};

/// Warns of near matches, but not of players who are surely two: they met, or sat in one round.
pub fn warn_of_near_matches(log: &Log, notes: &mut Notes) {
    let mut games: HashMap<Text, Vec<usize>> = HashMap::new();
    for (at, game) in log.games.iter().enumerate() {
        game.players.iter().for_each(|&player| games.entry(player).or_default().push(at));
        if games.len() > alike::MOST_NAMES {
            return;
        }
    }
    let occasions = |player: Text| {
        let occasion = |&at: &usize| log.games[at].round.map(|round| (log.games[at].event, round)).ok_or(at);
        games[&player].iter().map(occasion).collect::<HashSet<_>>()
    };
    let mut players: Vec<_> = games.keys().copied().collect();
    players.sort_by_key(|&player| log.text(player));
    let names: Vec<_> = players.iter().map(|&name| (log.text(name), log.games[games[&name][0]].line)).collect();
    alike::warn(
        &names,
        "players",
        |one, other| !occasions(players[one]).is_disjoint(&occasions(players[other])),
        notes,
    );
}
