//! Pairing a Swiss, entering its results and paying its prizes.

use crate::cli::args::Global;
use crate::cli::console::Console;
use crate::model::Result;

#[derive(Debug, clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command, _global: &Global, _console: &mut Console) -> Result<()> {
    match command {}
}

/// Runs the pairing-engine protocol, if that is what the arguments ask for.
pub fn engine(_words: &[std::ffi::OsString]) -> Option<std::process::ExitCode> {
    None
}
