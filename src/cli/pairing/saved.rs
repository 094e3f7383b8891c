//! The TRF as a running event's saved state.

use std::path::Path;

use crate::chess::{Entry, Event};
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
            let amended = amend(&text::decode(&bytes), &old, &event);
            check_reads_back(&amended, &event)?;
            store::replace(path, amended.as_bytes())?;
        }
        Ok((event, outcome))
    };
    work().map_err(|error| error.in_file(path.display()))
}

/// Saves an event to a new TRF. An existing file may be an event under way, so it is never replaced.
pub fn create(path: &Path, event: &Event, notes: &mut Notes) -> Result<()> {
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

/// A kept line can undo a change: a 240 record brings a cancelled bye back.
fn check_reads_back(amended: &str, event: &Event) -> Result<()> {
    let refusal =
        |why: &str| Error::new(format!("nothing was saved, because another line contradicts the change: {why}"));
    let read = trf::parse(&text::lines(amended.as_bytes())?, &mut Notes::default());
    let read = read.map_err(|error| refusal(&error.to_string()))?;
    for (id, round) in event.ids().flat_map(|id| (1..=read.card(id).len()).map(move |round| (id, round))) {
        if event.entry(id, round) == Entry::Empty && read.entry(id, round) != Entry::Empty {
            let number = event.player(id).start_no;
            return Err(refusal(&format!("take player {number} out of the 240 record for round {round}")));
        }
    }
    Ok(())
}
