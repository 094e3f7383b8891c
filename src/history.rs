//! A file's earlier states, kept in a hidden folder beside it. The caller holds the file's lock.
//!
//! Each change has a numbered gzip file: a line of JSON that describes it, and then the bytes from before it.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::model::{Error, Result, limits};
use crate::store;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Change {
    /// Counted from 1.
    pub number: usize,
    pub time: Timestamp,
    pub summary: String,
    /// The number of the change that this one took back.
    pub undoes: Option<usize>,
    /// Another file that the same change was made to.
    pub partner: Option<PathBuf>,
    /// The [`revision`] of the file before it and after it.
    pub revisions: [u32; 2],
}

/// Tells one state of a file from another.
pub fn revision(bytes: &[u8]) -> u32 {
    let mut sum = flate2::Crc::new();
    sum.update(bytes);
    sum.sum()
}

pub struct History<'a> {
    file: &'a Path,
    folder: PathBuf,
    /// The file's bytes now.
    present: Vec<u8>,
    /// How many changes it has had.
    count: usize,
}

impl<'a> History<'a> {
    pub fn of(file: &'a Path) -> Result<Self> {
        let (folder, present) = (store::neighbour(file, "history"), store::read(file, limits::FILE_BYTES)?);
        let kept = if folder.is_dir() { store::list(&folder, &["gz"])? } else { Vec::new() };
        let count = kept.iter().filter_map(|path| path.file_stem()?.to_str()?.parse().ok()).max().unwrap_or(0);
        let mut history = Self { file, folder, present, count };
        // A change is recorded first, so a save that was cut short leaves a record of what never happened.
        if count > 0 && history.read(count).is_ok_and(|(last, _)| last.revisions[0] == revision(&history.present)) {
            history.count -= 1;
        }
        Ok(history)
    }

    /// Drops what an earlier file of this name left behind.
    pub fn forget(file: &Path) -> Result<()> {
        let folder = store::neighbour(file, "history");
        if folder.is_dir() {
            fs::remove_dir_all(&folder).map_err(|cause| store::failure(&folder, "remove", cause))
        } else {
            Ok(())
        }
    }

    fn path(&self, number: usize) -> PathBuf {
        self.folder.join(format!("{number:06}.gz"))
    }

    /// A change, and a reader of the bytes from before it.
    fn read(&self, number: usize) -> Result<(Change, impl Read + use<>)> {
        let read = || -> io::Result<_> {
            let (mut reader, mut line) = (
                BufReader::new(GzDecoder::new(File::open(self.path(number))?).take(limits::FILE_BYTES)),
                String::new(),
            );
            reader.read_line(&mut line)?;
            Ok((serde_json::from_str(&line)?, reader))
        };
        read().map_err(|cause| store::failure(&self.path(number), "read", cause))
    }

    /// From the first.
    pub fn changes(&self) -> Result<Vec<Change>> {
        (1..=self.count).map(|number| Ok(self.read(number)?.0)).collect()
    }

    /// Replaces the file, and keeps what it held.
    pub fn save(self, bytes: &[u8], change: Change) -> Result<()> {
        if bytes == self.present {
            return Ok(());
        }
        store::check_writable(self.file)?;
        let change = Change { number: self.count + 1, revisions: [&self.present, bytes].map(revision), ..change };
        let pack = || -> io::Result<Vec<u8>> {
            fs::create_dir_all(&self.folder)?;
            let mut packed = GzEncoder::new(Vec::new(), flate2::Compression::fast());
            writeln!(packed, "{}", serde_json::to_string(&change)?)?;
            packed.write_all(&self.present)?;
            packed.finish()
        };
        store::replace(
            &self.path(change.number),
            &pack().map_err(|cause| store::failure(&self.folder, "write", cause))?,
        )?;
        store::replace(self.file, bytes)
    }

    /// The latest change that still stands.
    pub fn latest(&self) -> Result<Change> {
        let mut number = self.count;
        while number > 0 {
            let change = self.read(number)?.0;
            let Some(undone) = change.undoes else { return Ok(change) };
            number = undone.clamp(1, number) - 1;
        }
        Err(Error::new("there is no change to undo").in_file(self.file.display()))
    }

    /// Puts back the very bytes from before the latest change that still stands, and gives that change.
    pub fn undo(self) -> Result<Change> {
        let ((change, mut reader), mut before) = (self.read(self.latest()?.number)?, Vec::new());
        if change.revisions[1] != revision(&self.present) {
            let message = format!(
                "the file was edited elsewhere after elocast {}, and undoing that would lose the edit",
                change.summary
            );
            return Err(Error::new(message).in_file(self.file.display()));
        }
        reader.read_to_end(&mut before).map_err(|cause| store::failure(&self.path(change.number), "read", cause))?;
        let summary = format!("undid change {}: {}", change.number, change.summary);
        self.save(
            &before,
            Change { time: Timestamp::now(), summary, undoes: Some(change.number), ..Change::default() },
        )?;
        Ok(change)
    }
}
