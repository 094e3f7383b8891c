//! The TRF as a running event's saved state.

use std::path::Path;

use crate::chess::Event;
use crate::cli::console::extension;
use crate::model::{Error, Notes, Result, limits};
use crate::read::chess::trf;
use crate::read::text;
use crate::report::chess::trf::{NAME_WIDTH, write};
use crate::report::pairing::amend::amend;
use crate::store;

/// Applies `change` to the event in a TRF and saves it, under a lock so that two directors lose nothing.
pub fn update<T>(
    path: &Path,
    notes: &mut Notes,
    change: impl FnOnce(&mut Event, &mut Notes) -> Result<T>,
) -> Result<(Event, T)> {
    // Otherwise a mistyped name would leave a lock file behind.
    std::fs::metadata(path).map_err(|cause| store::failure(path, "read", &cause))?;
    let _lock = store::lock(path)?;
    let work = || {
        let bytes = store::read(path, limits::FILE_BYTES)?;
        let lines = text::lines(&bytes)?;
        if !trf::recognises(&lines) {
            return Err(Error::new("only a TRF can be changed; make one with `elocast chess start`"));
        }
        let old = trf::parse(&lines, notes)?;
        let mut event = old.clone();
        let outcome = change(&mut event, notes)?;
        if event != old {
            store::replace(path, amend(&lines, text::line_end(&bytes), &old, &event).as_bytes())?;
        }
        Ok((event, outcome))
    };
    work().map_err(|error| error.in_file(path.display()))
}

/// Saves an event to a new TRF. An existing file may be an event under way, so it is never replaced.
pub fn create(path: &Path, event: &Event, notes: &mut Notes) -> Result<()> {
    if !["trf", "trfx", "txt"].contains(&extension(path).as_str()) {
        return Err(Error::new("the event's file must end in .trf").in_file(path.display()));
    }
    let _lock = store::lock(path)?;
    if path.exists() {
        return Err(Error::new("the file exists; remove it or choose another name").in_file(path.display()));
    }
    event.players().iter().for_each(|player| warn_if_cut(&player.name, notes));
    store::replace(path, write(event).as_bytes())
}

pub fn warn_if_cut(name: &str, notes: &mut Notes) {
    if name.chars().count() > NAME_WIDTH {
        notes.warn(format!("a TRF holds only the first {NAME_WIDTH} letters of {name}"));
    }
}
