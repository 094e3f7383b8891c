//! `update`: downloads the NFL's games.

use crate::cli::args::Global;
use crate::cli::console::Console;
use crate::model::Result;

#[derive(Debug, clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command, _global: &Global, _console: &mut Console) -> Result<()> {
    match command {}
}

/// The downloaded games, if there are any.
pub fn downloaded() -> Option<std::path::PathBuf> {
    None
}
