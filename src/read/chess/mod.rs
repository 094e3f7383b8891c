//! Chess files.

mod field;
pub mod players;
pub mod trf;

use std::path::{Path, PathBuf};

use super::text;
use crate::chess::Event;
use crate::model::{Notes, Result, limits};
use crate::store;

/// What to take from a file, and what to add to it.
#[derive(Debug, Clone, Default)]
pub struct Choice {
    /// The name, part of the name or number of one of the file's events.
    pub event: Option<String>,
    /// A list of players, whose ratings and details replace the file's.
    pub players: Option<PathBuf>,
}

/// Whether the file is a chess event or game log.
pub fn is_chess(path: &Path) -> bool {
    store::read(path, limits::FILE_BYTES).is_ok_and(|bytes| trf::recognises(&text::decode(&bytes)))
}

/// The event in a file of any chess format. Errors name the file.
pub fn open(path: &Path, _choice: &Choice, notes: &mut Notes) -> Result<Event> {
    let bytes = store::read(path, limits::FILE_BYTES)?;
    text::lines(&bytes).and_then(|text| trf::parse(&text, notes)).map_err(|error| error.in_file(path.display()))
}
