//! Chess files. Each is either a list of games or a table of players; both become an event or a log.

mod detect;
mod field;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod game_log;
mod gather;
mod lists;
mod movetext;
mod pgn;
pub mod players;
pub mod result;
mod spelling;
mod swiss_perfect;
#[cfg(test)]
mod tests;
pub mod trf;
mod uscf;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::date::DateOrder;
use super::sheet::{Sheet, is_packed};
use super::text;
use crate::chess::history::{self, RatedGame};
use crate::chess::log::Log;
use crate::chess::{Entrant, Event, Player, Settings};
use crate::model::names::quoted;
use crate::model::{Error, Notes, Result, limits};
use crate::store;
use detect::Kind;
pub use gather::Label;
pub use lists::{apply_lists, warn_of_unlisted};

/// How many of a file's events a message lists.
const EVENTS_LISTED: usize = 50;

/// What to take from a file, and what to add to it.
#[derive(Debug, Clone, Default)]
pub struct Choice {
    /// The name, part of the name or number of one of the file's events, or `all`.
    pub event: Option<String>,
    /// The event's players. Their details replace the file's, and those without a game in a log are added.
    pub players: Option<PathBuf>,
    /// A list that may be wider than the event. It adds nobody.
    pub ratings: Option<PathBuf>,
    pub date_order: Option<DateOrder>,
}

/// A file as its reader leaves it.
enum Content {
    Event(Box<Event>),
    Log(Log),
}

/// Whether the file is a chess event, game log or player list.
pub fn is_chess(path: &Path) -> bool {
    let named = |extension: &str| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
    // Looking into a pipe would use it up.
    let looks_so = || {
        path.is_file() && File::open(path).is_ok_and(|mut file| sniff(&mut file).is_ok_and(|found| found.0.is_some()))
    };
    named("pgn") || named("trf") || looks_so()
}

/// Adds the rest of the file to `bytes`, unless it is too large to hold.
fn read_rest(source: &mut impl Read, bytes: &mut Vec<u8>) -> Result<()> {
    source.take(limits::FILE_BYTES).read_to_end(bytes).map_err(|cause| Error::new(format!("cannot read: {cause}")))?;
    limits::check_file(bytes.len() as u64, limits::FILE_BYTES)
}

/// The kind of file, and the bytes that it took to tell.
fn sniff(source: &mut impl Read) -> Result<(Option<Kind>, Vec<u8>)> {
    let mut bytes = Vec::new();
    read_rest(&mut source.take(detect::HEAD_BYTES), &mut bytes)?;
    if is_packed(&bytes) {
        read_rest(source, &mut bytes)?;
    }
    Ok((detect::kind(&bytes), bytes))
}

fn read(mut source: impl Read, label: Option<Label>, choice: &Choice, notes: &mut Notes) -> Result<Content> {
    let (kind, mut bytes) = sniff(&mut source)?;
    if kind == Some(Kind::Pgn) {
        return pgn::parse(bytes.as_slice().chain(source), label, choice.date_order, notes).map(Content::Log);
    }
    read_rest(&mut source, &mut bytes)?;
    let event = match kind {
        Some(Kind::Trf) => trf::parse(&text::lines(&bytes)?, notes),
        Some(Kind::UsChess) => uscf::parse(&text::lines(&bytes)?, notes),
        Some(Kind::SwissPerfect) => {
            swiss_perfect::from_sheet(&Sheet::from_bytes(&bytes, swiss_perfect::REQUIRED)?, notes)
        }
        Some(Kind::PlayerList) => {
            let players = players::from_sheet(&players::sheet(&bytes)?, notes)?;
            Event::new(Settings::default(), players.into_iter().map(Entrant::from).collect(), notes)
        }
        Some(Kind::GameLog | Kind::Pgn) | None => {
            return game_log::parse(&bytes, label, choice.date_order, notes).map(Content::Log).map_err(|cause| {
                if kind.is_some() || bytes.trim_ascii().is_empty() {
                    return cause;
                }
                Error::new(format!("this is not PGN, TRF, a crosstable or a player list\nas a game log: {cause}"))
            });
        }
    };
    event.map(|event| Content::Event(Box::new(event)))
}

/// Runs `work` on the opened file. Errors name the file.
fn with_file<T>(path: &Path, work: impl FnOnce(File) -> Result<T>) -> Result<T> {
    let file = File::open(path).map_err(|cause| store::failure(path, "read", &cause))?;
    work(file).map_err(|error| error.in_file(path.display()))
}

/// The event in a file of any chess format.
pub fn open(path: &Path, choice: &Choice, notes: &mut Notes) -> Result<Event> {
    with_file(path, |file| event_from(file, choice, notes))
}

/// As [`open`], from any source of bytes.
pub fn event_from(source: impl Read, choice: &Choice, notes: &mut Notes) -> Result<Event> {
    let mut log = match read(source, None, choice, notes)? {
        Content::Log(log) => log,
        Content::Event(mut event) => {
            let mut players = event.players().to_vec();
            for stranger in apply_lists(&mut players, choice, notes)? {
                notes.warn(format!("{} is in the list of players but not in the event", quoted(&stranger.name)));
            }
            for (id, player) in event.ids().zip(players) {
                *event.player_mut(id) = Player { start_no: event.player(id).start_no, ..player };
            }
            return Ok(*event);
        }
    };
    if choice.event.is_none() && log.events().len() > 1 {
        return Err(Error::new(format!("the file has several events; choose one with --event\n{}", list_events(&log))));
    }
    keep_event(&mut log, choice)?;
    log.drop_nameless(notes)?;
    spelling::warn_of_near_matches(&log, notes);
    let mut players: Vec<_> = log.players().into_iter().map(|(_, player)| player).collect();
    let absent = apply_lists(&mut players, choice, notes)?;
    players.extend(absent);
    limits::check(players.len(), limits::PLAYERS, "players")?;
    players::number(&mut players);
    log.into_event(players, notes)
}

/// The games of a file of any chess format, in the order played. Without a choice of event it has them all.
pub fn open_log(path: &Path, label: Option<Label>, choice: &Choice, notes: &mut Notes) -> Result<Log> {
    with_file(path, |file| {
        let mut log = match read(file, label, choice, notes)? {
            Content::Log(log) => log,
            Content::Event(event) => Log::from(&*event),
        };
        keep_event(&mut log, choice)?;
        spelling::warn_of_near_matches(&log, notes);
        Ok(log)
    })
}

/// The played games that have both ratings. The players need no names.
pub fn rated_games(path: &Path, date_order: Option<DateOrder>, notes: &mut Notes) -> Result<Vec<RatedGame>> {
    let games = history::rated_games(&open_log(path, None, &Choice { date_order, ..Choice::default() }, notes)?);
    if games.is_empty() {
        return Err(Error::new("no game has a result, colours and both ratings").in_file(path.display()));
    }
    Ok(games)
}

fn list_events(log: &Log) -> String {
    let events = log.events();
    let line =
        |(&(name, games), number): (&_, usize)| format!("{number:>2}  {} ({games} games)", quoted(log.text(name)));
    let mut lines: Vec<_> = events.iter().zip(1..=EVENTS_LISTED).map(line).collect();
    lines.extend(events.len().checked_sub(EVENTS_LISTED + 1).map(|more| format!("and {} more", more + 1)));
    lines.join("\n")
}

fn keep_event(log: &mut Log, choice: &Choice) -> Result<()> {
    let Some(typed) = choice.event.as_deref().filter(|typed| !typed.eq_ignore_ascii_case("all")) else { return Ok(()) };
    let names: Vec<_> = log.events().into_iter().map(|(name, _)| name).collect();
    let numbered = typed.parse::<usize>().ok().and_then(|number| names.get(number.wrapping_sub(1)).copied());
    let chosen = numbered.map_or_else(|| log.pick(typed, &names, "event"), Ok);
    let chosen = chosen.map_err(|cause| Error::new(format!("{cause}\n{}", list_events(log))))?;
    log.games.retain(|game| game.event == chosen);
    log.sort();
    Ok(())
}
