//! Where input comes from.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::date::DateOrder;
use crate::model::{Error, Result, limits};
use crate::store;

/// A file, or its contents in memory, and how to read it. Everything that takes a file takes one of these.
///
/// ```
/// use elocast::Source;
/// use elocast::options::DateOrder;
///
/// let on_disk = Source::file("games.csv").date_order(DateOrder::Dmy);
/// let in_memory = Source::bytes("the upload", "name,rating\nAda,1900\n");
/// ```
#[derive(Debug, Clone)]
pub struct Source {
    name: String,
    origin: Origin,
    pub(crate) date_order: Option<DateOrder>,
}

#[derive(Debug, Clone)]
enum Origin {
    File(PathBuf),
    Memory(Arc<Vec<u8>>),
}

impl Source {
    /// A file, which is opened when it is needed.
    pub fn file(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        Self { name: path.display().to_string(), origin: Origin::File(path.to_owned()), date_order: None }
    }

    /// A file's contents. Messages call them by `name`.
    pub fn bytes(name: &str, contents: impl Into<Vec<u8>>) -> Self {
        Self { name: name.to_owned(), origin: Origin::Memory(Arc::new(contents.into())), date_order: None }
    }

    /// Settles dates such as 01/02/2025.
    pub fn date_order(self, order: impl Into<Option<DateOrder>>) -> Self {
        Self { date_order: order.into(), ..self }
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        if let Origin::File(path) = &self.origin { Some(path) } else { None }
    }

    pub(crate) fn path_to_save(&self) -> Result<&Path> {
        self.path().ok_or_else(|| Error::new("only a file can be changed in place").in_file(&self.name))
    }

    /// Another file, read the same way.
    pub(crate) fn sibling(&self, path: &Path) -> Self {
        Self { name: path.display().to_string(), origin: Origin::File(path.to_owned()), ..self.clone() }
    }

    /// The error as one about this input.
    pub(crate) fn blame(&self, error: Error) -> Error {
        error.in_input().in_file(&self.name)
    }

    /// The whole contents, unless there are more than `limit` bytes.
    pub(crate) fn read(&self, limit: u64) -> Result<Cow<'_, [u8]>> {
        match &self.origin {
            Origin::File(path) => store::read(path, limit).map(Cow::Owned),
            Origin::Memory(bytes) => {
                limits::check_file(bytes.len() as u64, limit).map_err(|error| self.blame(error))?;
                Ok(Cow::Borrowed(bytes))
            }
        }
    }

    /// What `parse` makes of the whole contents. Errors name the input.
    pub(crate) fn parse<T>(&self, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        parse(&self.read(limits::FILE_BYTES)?).map_err(|error| self.blame(error))
    }

    /// As [`Source::parse`], for contents that may be too large to hold.
    pub(crate) fn stream<T>(&self, parse: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
        let parsed = match &self.origin {
            Origin::File(path) => parse(&mut File::open(path).map_err(|cause| store::failure(path, "read", cause))?),
            Origin::Memory(bytes) => parse(&mut bytes.as_slice()),
        };
        parsed.map_err(|error| self.blame(error))
    }
}
