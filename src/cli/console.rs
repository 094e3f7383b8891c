//! Where results, notes and progress go.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};

use super::args::Global;
use crate::model::{Error, Notes, Result};
use crate::report::terminal::{self, Screen};
use crate::report::{Answer, Block, Table, export};
use crate::sim::Progress;
use crate::{frame, store};

/// What standard output carries.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Table,
    Csv,
    Json,
}

/// A command's link to the user.
pub struct Console {
    pub format: Format,
    pub output: Option<PathBuf>,
    /// Printed to standard error before the result, or before an error.
    pub notes: Notes,
}

impl Console {
    pub fn new(global: &Global) -> Self {
        Self { format: global.format, output: global.output.clone(), notes: Notes::default() }
    }

    /// Refuses an `--output` that [`Console::emit`] could not write, before any long work.
    pub fn check_output(&self) -> Result<()> {
        let Some(path) = &self.output else { return Ok(()) };
        encoder(path)?;
        store::check_writable(path)
    }

    pub fn flush_notes(&mut self) {
        for note in self.notes.take() {
            tell(&note.to_string());
        }
    }

    /// Writes the answer to `--output`, or else prints it in `--format`.
    pub fn emit(&mut self, answer: &Answer) -> Result<()> {
        if self.output.is_some() || self.format != Format::Table {
            for block in &answer.after {
                if let Block::Text(remark) = block {
                    self.notes.info(remark.trim());
                }
            }
        }
        self.flush_notes();
        match (&self.output, self.format) {
            (Some(path), _) => self.save(path.clone(), &encoder(path)?(&answer.table)?),
            (None, Format::Table) => print(terminal::render(answer, screen()).as_bytes()),
            (None, Format::Csv) => print(&export::csv(&answer.table)),
            (None, Format::Json) => print(&export::json(&answer.table)),
        }
    }

    /// Writes a file whole and says so.
    pub fn save(&mut self, path: impl AsRef<Path>, bytes: &[u8]) -> Result<()> {
        store::replace(path.as_ref(), bytes)?;
        self.notes.info(format!("wrote {}", path.as_ref().display()));
        Ok(())
    }

    /// Runs `work` behind a progress bar, which shows only on a terminal.
    pub fn with_progress<T>(&mut self, total: u64, work: impl FnOnce(Progress) -> T) -> T {
        self.flush_notes();
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left").expect("a valid template");
        let bar = ProgressBar::new(total).with_style(style);
        let result = work(&|done| bar.inc(done));
        bar.finish_and_clear();
        result
    }
}

/// The path's extension in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

type Encoder = fn(&Table) -> Result<Vec<u8>>;

fn encoder(path: &Path) -> Result<Encoder> {
    match extension(path).as_str() {
        "csv" => Ok(|table| Ok(export::csv(table))),
        "json" => Ok(|table| Ok(export::json(table))),
        "parquet" => Ok(frame::parquet),
        _ => Err(Error::new("--output must end in .csv, .json or .parquet here").in_file(path.display())),
    }
}

pub fn screen() -> Screen {
    if !io::stdout().is_terminal() {
        return Screen::PLAIN;
    }
    let plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
        || std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    let width = terminal_size::terminal_size().map_or(Screen::PLAIN.width, |(width, _)| usize::from(width.0));
    Screen { width, colour: !plain }
}

/// Writes to standard output. A reader that has gone, such as `head`, is no error.
pub fn print(bytes: &[u8]) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(Error::new(format!("cannot print: {cause}"))),
        _ => Ok(()),
    }
}

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub fn tell(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}
