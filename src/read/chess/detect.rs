//! Telling the chess formats apart by their content.

use super::{game_log, pgn, players, swiss_perfect, uscf};
use crate::input::delimited::SEPARATORS;
use crate::input::row::Names;
use crate::input::sheet::{is_packed, packed_head};
use crate::input::text;
use crate::model::names::key;
use crate::read::games;
use crate::trf;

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

/// The kind of a text file from its head, or of a packed one from all its bytes.
pub fn kind(bytes: &[u8]) -> Option<Kind> {
    if is_packed(bytes) {
        return table_kind(
            &packed_head(bytes).ok()?.iter().map(|row| row.cells.iter().map(key).collect()).collect::<Vec<_>>(),
        );
    }
    let head = text::decode(bytes).replace('\r', "\n");
    if pgn::recognises(&head) {
        return Some(Kind::Pgn);
    } else if uscf::recognises(&head) {
        return Some(Kind::UsChess);
    } else if trf::recognises(&head.replace('\u{a0}', " ")) {
        return Some(Kind::Trf);
    }
    let lines = head.lines().filter(|line| line.contains(char::is_alphabetic)).take(20);
    table_kind(&lines.map(|line| line.split(SEPARATORS).map(key).collect()).collect::<Vec<_>>())
}

/// From the first rows of a table, with each cell as a [`key`].
fn table_kind(rows: &[Vec<String>]) -> Option<Kind> {
    let has = |columns: &[Names]| {
        let keys: Vec<Vec<_>> = columns.iter().map(|names| names.iter().map(|name| key(name)).collect()).collect();
        rows.iter().any(|row| keys.iter().all(|names| names.iter().any(|name| row.contains(name))))
    };
    let (white, black, result) = (game_log::WHITE, game_log::BLACK, game_log::RESULT);
    // The most particular first: any of the others may have a column of names too.
    let kinds: [(&[Names], _); 6] = [
        (&[white, black, result], Some(Kind::GameLog)),
        (swiss_perfect::REQUIRED, Some(Kind::SwissPerfect)),
        (&[games::HOME, games::AWAY], None),
        // With a column missing, which the log's reader will name.
        (&[&["white", "black"], &["result"]], Some(Kind::GameLog)),
        (&[players::NAME], Some(Kind::PlayerList)),
        (&[white, black], Some(Kind::GameLog)),
    ];
    kinds.into_iter().find(|(columns, _)| has(columns))?.1
}
