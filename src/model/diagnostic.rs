//! Errors that say where the input went wrong, and notes that do not stop the work.

use std::fmt::{self, Display};

use super::names::printable;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// How many faults an error prints; a file in the wrong layout has one on every line.
const FAULTS_SHOWN: usize = 20;

/// One thing wrong with the input.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The file it is in, if it is in one.
    pub file: Option<String>,
    /// The line, counted from 1.
    pub line: Option<usize>,
    /// The cause and, where there is one, the cure.
    pub message: String,
    over_limit: bool,
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = match (&self.file, self.line) {
            (Some(file), Some(line)) => format!("{file}, line {line}: "),
            (Some(file), None) => format!("{file}: "),
            (None, Some(line)) => format!("line {line}: "),
            (None, None) => String::new(),
        };
        let lines: Vec<_> = self.message.lines().map(printable).collect();
        write!(f, "{}{}", printable(&place), lines.join("\n  "))
    }
}

/// Why an operation failed: one or more [`Fault`]s.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    faults: Vec<Fault>,
}

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        let fault = Fault { file: None, line: None, message: message.to_string(), over_limit: false };
        Self { faults: vec![fault] }
    }

    pub(crate) fn at(line: usize, message: impl Display) -> Self {
        Self::new(message).on_line(line)
    }

    /// Input that may be sound, but is larger than [`super::limits`] allows.
    pub(crate) fn over_limit(message: impl Display) -> Self {
        let mut error = Self::new(message);
        error.faults[0].over_limit = true;
        error
    }

    pub(crate) fn is_over_limit(&self) -> bool {
        self.faults.iter().any(|fault| fault.over_limit)
    }

    /// Gives a line to the faults that have none.
    pub(crate) fn on_line(mut self, line: usize) -> Self {
        for fault in &mut self.faults {
            fault.line.get_or_insert(line);
        }
        self
    }

    /// Gives a file to the faults that have none.
    pub(crate) fn in_file(mut self, file: impl Display) -> Self {
        for fault in &mut self.faults {
            fault.file.get_or_insert_with(|| file.to_string());
        }
        self
    }

    /// Everything that was found wrong; never empty.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown: Vec<_> = self.faults.iter().take(FAULTS_SHOWN).map(Fault::to_string).collect();
        f.write_str(&shown.join("\n"))?;
        match self.faults.len() - shown.len() {
            0 => Ok(()),
            more => write!(f, "\n... and {more} more"),
        }
    }
}

impl std::error::Error for Error {}

/// Gathers faults, so that one run shows the user all of them.
#[derive(Debug, Default)]
pub struct Faults(Vec<Fault>);

impl Faults {
    pub fn push(&mut self, error: Error) {
        self.0.extend(error.faults);
    }

    pub fn at(&mut self, line: usize, message: impl Display) {
        self.push(Error::at(line, message));
    }

    /// The value, or `None` with the error kept for [`Faults::finish`].
    pub fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.push(error)).ok()
    }

    /// True once reading on would only add faults that nobody sees.
    pub fn is_full(&self) -> bool {
        self.0.len() >= 10 * FAULTS_SHOWN
    }

    pub fn finish(mut self) -> Result<()> {
        self.0.sort_by_key(|fault| fault.line);
        if self.0.is_empty() { Ok(()) } else { Err(Error { faults: self.0 }) }
    }
}

/// Something the user should know that is not part of the result.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Note {
    /// What was used or assumed.
    Info(String),
    /// Something that may be a mistake in the input.
    Warning(String),
}

impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Info(text) => write!(f, "note: {}", printable(text)),
            Self::Warning(text) => write!(f, "warning: {}", printable(text)),
        }
    }
}

/// The notes of one piece of work, in order and without repeats.
#[derive(Debug, Clone, Default)]
pub struct Notes {
    all: Vec<Note>,
    /// How many have been taken.
    taken: usize,
}

impl Notes {
    pub fn info(&mut self, text: impl Display) {
        self.push(Note::Info(text.to_string()));
    }

    pub fn warn(&mut self, text: impl Display) {
        self.push(Note::Warning(text.to_string()));
    }

    /// One warning for a slip on several lines, so that a long file does not bury the answer.
    pub(crate) fn warn_of_lines(&mut self, first: usize, others: usize, slip: impl Display) {
        let more = if others == 0 { String::new() } else { format!(" (and {others} more)") };
        self.warn(format!("line {first}{more}: {slip}"));
    }

    fn push(&mut self, note: Note) {
        if !self.all.contains(&note) {
            self.all.push(note);
        }
    }

    pub fn append(&mut self, other: Self) {
        other.all.into_iter().for_each(|note| self.push(note));
    }

    /// Every note so far, taken or not.
    pub fn all(&self) -> &[Note] {
        &self.all
    }

    /// Those since the last call.
    pub fn take(&mut self) -> Vec<Note> {
        self.all[std::mem::replace(&mut self.taken, self.all.len())..].to_vec()
    }
}
