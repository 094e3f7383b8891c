//! `report`: a page or a chart.

use crate::cli::args::Global;
use crate::cli::console::Console;
use crate::model::Result;

#[derive(Debug, clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command, _global: &Global, _console: &mut Console) -> Result<()> {
    match command {}
}
