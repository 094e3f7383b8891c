//! An event's file on disk: changing it under its lock, and taking changes back.

use std::collections::HashSet;
use std::path::Path;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::EventFile;
use super::seen::stale;
use crate::api::answer::Answer;
use crate::history::{Change, History};
use crate::input::Source;
use crate::model::{Error, Notes, Result};
use crate::results::{EventChange, EventHistory, PastChange};
use crate::{store, trf};

/// The file's path, if there is such a file. Otherwise a mistyped name would leave a lock file behind.
fn existing(file: &Source) -> Result<&Path> {
    let path = file.path_to_save()?;
    std::fs::metadata(path).map(|_| path).map_err(|cause| store::failure(path, "read", cause))
}

impl EventFile {
    /// Reads a TRF afresh, makes `change` and saves it, while other writers wait. If anything fails, the file stays as
    /// it was. [`EventFile::undo`] takes it back.
    pub fn update<T>(file: &Source, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let path = existing(file)?;
        let _lock = store::lock(path)?;
        let mut event = Self::read(file)?;
        let outcome = change(&mut event).map_err(|error| error.in_file(file.name()))?;
        if event.document.is_changed() {
            let bytes = event.to_bytes().map_err(|error| error.in_file(file.name()))?;
            History::of(path)?.save(
                &bytes,
                Change { time: Timestamp::now(), summary: event.changes.join("; "), ..Change::default() },
            )?;
        }
        Ok(outcome)
    }

    /// Moves a player from one section's file to another's, with their details and coming byes. One who has been paired
    /// stays in the first as withdrawn. [`EventFile::undo`] on either file takes it back in both.
    pub fn move_player(from: &Source, player: &str, to: &Source) -> Result<Answer<EventChange>> {
        Self::move_player_if(from, player, to, None)
    }

    /// As [`EventFile::move_player`], once the first file has [confirmed](EventFile::confirm) any `fingerprint`.
    pub fn move_player_if(
        from: &Source,
        player: &str,
        to: &Source,
        fingerprint: Option<u32>,
    ) -> Result<Answer<EventChange>> {
        let paths = [existing(from)?, existing(to)?];
        if store::is_same_file(paths[0], paths[1]) {
            return Err(Error::new("the two sections are one file"));
        }
        let _locks = store::lock_both(paths[0], paths[1])?;
        let (mut old, mut new) = (Self::read(from)?, Self::read(to)?);
        fingerprint.map_or(Ok(()), |fingerprint| old.confirm(fingerprint))?;
        let (left, mut notes) = (old.release(player).map_err(|error| error.in_file(from.name()))?, Notes::default());
        let [old_name, new_name] = [&old, &new].map(|section| section.document.event.settings.name.clone());
        let summary = format!("moved {} from {old_name} to {new_name}", left.name);
        new.receive(left.noted_in(&mut notes)).map_err(|error| error.in_file(to.name()))?.noted_in(&mut notes);
        let (bytes, time) = ([old.to_bytes()?, new.to_bytes()?], Timestamp::now());
        paths.iter().try_for_each(|path| store::check_writable(path))?;
        // The new section is saved first, so that a failure between the two cannot lose the player.
        for (own, other) in [(1, 0), (0, 1)] {
            let change = Change {
                time,
                summary: summary.clone(),
                partner: paths[other].canonicalize().ok(),
                ..Change::default()
            };
            History::of(paths[own])?.save(&bytes[own], change)?;
        }
        Ok(Answer::new(EventChange { summary }, &notes))
    }

    /// Puts the file back, byte for byte, as it was before the latest change that has not been undone. It refuses if
    /// something else has edited the file since.
    pub fn undo(file: &Source) -> Result<Answer<EventChange>> {
        Self::undo_if(file, None)
    }

    /// As [`EventFile::undo`], but it fails with [`ErrorKind::Stale`](crate::ErrorKind::Stale) if a `number` is given and
    /// the latest change has another.
    pub fn undo_if(file: &Source, number: Option<usize>) -> Result<Answer<EventChange>> {
        let (path, mut notes) = (existing(file)?, Notes::default());
        let undone = store::lock(path).and_then(|_lock| {
            let history = History::of(path)?;
            let latest = history.latest()?;
            if number.is_some_and(|number| number != latest.number) {
                return Err(stale(format!("the latest change is now another: {}", latest.summary)));
            }
            history.undo()
        })?;
        if let Some(partner) = undone.partner.as_deref() {
            let undo_there = || -> Result<bool> {
                let _lock = store::lock(existing(&Source::file(partner))?)?;
                let history = History::of(partner)?;
                let is_same = history.latest()?.time == undone.time;
                if is_same { history.undo().map(|_| true) } else { Ok(false) }
            };
            if !undo_there().unwrap_or(false) {
                notes.warn(format!("{} has changed since, so the move stands there", partner.display()));
            }
        }
        Ok(Answer::new(EventChange { summary: undone.summary }, &notes))
    }

    /// What [`EventFile::update`] has changed in the file, and when.
    pub fn history(file: &Source) -> Result<Answer<EventHistory>> {
        let changes = History::of(existing(file)?)?.changes()?;
        let undone: HashSet<_> = changes.iter().filter_map(|change| change.undoes).collect();
        let past = |change: Change| PastChange {
            number: change.number,
            time: change.time.to_zoned_datetime(TimeZone::system()).strftime("%F %T").to_string(),
            summary: change.summary,
            undoes: change.undoes,
            is_undone: undone.contains(&change.number),
        };
        Ok(Answer::new(EventHistory { changes: changes.into_iter().map(past).collect() }, &Notes::default()))
    }

    /// Saves it to a file that does not exist yet, whose name ends in `.trf`.
    pub fn create(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        if !trf::EXTENSIONS.contains(&store::extension(path).as_str()) {
            return Err(Error::new("the event's file must end in .trf").in_file(path.display()));
        }
        store::create(path, &self.to_bytes()?)?;
        History::forget(path)
    }
}
