//! SwissPerfect's text table, with cells such as `27:W`. It gives no colours.

use super::players;
use crate::chess::{Bye, Entrant, Entry, Event, Settings, Verdict};
use crate::input::chess_value;
use crate::input::row::Names;
use crate::input::sheet::Sheet;
use crate::input::value;
use crate::model::names::quoted;
use crate::model::{Error, Notes, Outcome, Result, limits};

const TOTAL: Names = &["total", "score", "pts", "points"];
pub const REQUIRED: &[Names] = &[&["no"], players::NAME, TOTAL, &["1", "1.0"]];

pub fn from_sheet(sheet: &Sheet, notes: &mut Notes) -> Result<Event> {
    let numbered = sheet
        .header
        .cells
        .iter()
        .enumerate()
        .filter_map(|(at, name)| Some((value::whole(name.trim(), 1, 999).ok()? as usize, at)));
    let rounds: Vec<(usize, usize)> = numbered.collect();
    let last = rounds.iter().map(|&(round, _)| round).max();
    limits::check(last.unwrap_or(0), limits::ROUNDS, "rounds").map_err(|error| error.on_line(sheet.header.line))?;
    let total = sheet.require(TOTAL)?;
    let mut listed = players::from_sheet(sheet, &mut Notes::default())?.into_iter();
    let entrants = sheet.each(|row| {
        let mut entrant = Entrant::from(listed.next().unwrap_or_default());
        entrant.total = row.optional(total, chess_value::points)?;
        for &(round, at) in &rounds {
            let text = row.cells.get(at).trim();
            *entrant.slot(round) = entry(text).ok_or_else(|| {
                Error::new(format!("round {round}: {} is not an opponent and a result, such as \"12:W\"", quoted(text)))
            })?;
        }
        Ok(entrant)
    })?;
    Event::new(Settings { rounds: last, ..Settings::default() }, entrants, notes)
}

fn entry(text: &str) -> Option<Entry<u16>> {
    let (opponent, result) = if text.is_empty() { ("", "") } else { text.split_once(':')? };
    let opponent: u16 = if opponent.is_empty() { 0 } else { opponent.trim().parse().ok()? };
    let verdict = match (result.trim().to_ascii_uppercase().as_str(), opponent) {
        ("", 0) => return Some(Entry::Empty),
        ("W" | "+", 0) => return Some(Entry::Bye(Bye::Allocated)),
        ("D" | "=" | "½", 0) => return Some(Entry::Bye(Bye::Half)),
        ("L" | "-" | "–", 0) => return Some(Entry::Bye(Bye::Zero)),
        ("W", _) => Verdict::Played(Outcome::Win),
        ("D" | "½", _) => Verdict::Played(Outcome::Draw),
        ("L", _) => Verdict::Played(Outcome::Loss),
        ("=", _) => Verdict::Unrated(Outcome::Draw),
        ("+", _) => Verdict::ForfeitWin,
        ("-" | "–", _) => Verdict::ForfeitLoss,
        ("", _) => Verdict::Pending,
        _ => return None,
    };
    Some(Entry::Game { opponent, colour: None, verdict })
}
