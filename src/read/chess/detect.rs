//! Telling the chess formats apart by their content.

use super::{game_log, pgn, players, swiss_perfect, trf, uscf};
use crate::model::names::key;
use crate::read::sheet::{Names, Sheet, is_packed};
use crate::read::text;

/// How much of a text file is looked at.
pub const HEAD_BYTES: u64 = 8 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Pgn,
    Trf,
    UsChess,
    SwissPerfect,
    GameLog,
    PlayerList,
}

/// The kinds that are tables, with the columns that mark them, the most particular first.
const TABLES: [(Kind, &[Names]); 3] = [
    (Kind::GameLog, &[game_log::WHITE, game_log::BLACK]),
    (Kind::SwissPerfect, swiss_perfect::REQUIRED),
    (Kind::PlayerList, &[players::NAME]),
];

/// The kind of a text file from its head, or of a packed one from all its bytes.
pub fn kind(bytes: &[u8]) -> Option<Kind> {
    if is_packed(bytes) {
        return TABLES.iter().find(|(_, columns)| Sheet::from_bytes(bytes, columns).is_ok()).map(|&(kind, _)| kind);
    }
    let head = text::decode(bytes).replace('\r', "\n");
    if pgn::recognises(&head) {
        return Some(Kind::Pgn);
    } else if uscf::recognises(&head) {
        return Some(Kind::UsChess);
    } else if trf::recognises(&head) {
        return Some(Kind::Trf);
    }
    let lines = head.lines().filter(|line| line.contains(char::is_alphabetic)).take(20);
    let rows: Vec<Vec<_>> = lines.map(|line| line.split([',', ';', '\t', '|']).map(key).collect()).collect();
    let has = |columns: &[Names]| {
        let keys: Vec<Vec<_>> = columns.iter().map(|names| names.iter().map(|name| key(name)).collect()).collect();
        rows.iter().any(|row| keys.iter().all(|names| names.iter().any(|name| row.contains(name))))
    };
    // A schedule of another sport may have a column of names too.
    let has_games = has(&[&["home", "home team", "team1"]]);
    let found = TABLES.iter().find(|(_, columns)| has(columns)).map(|&(kind, _)| kind);
    match found {
        None | Some(Kind::PlayerList) if has_games => None,
        // The log's reader will say which column is missing.
        None | Some(Kind::PlayerList) if has(&[&["white", "black"], &["result"]]) => Some(Kind::GameLog),
        found => found,
    }
}
