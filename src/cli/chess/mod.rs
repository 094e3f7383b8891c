//! The chess commands.

mod simulate;
mod source;

pub use simulate::{SimulateArgs, forecast_event, simulate};
pub use source::{Ranking, Source};

use crate::cli::args::{Global, Input};
use crate::cli::console::Console;
use crate::model::Result;
use crate::pool::Slate;
use crate::profile::Profile;

#[derive(Debug, clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command, _global: &Global, _console: &mut Console) -> Result<()> {
    match command {}
}

#[derive(Debug, clap::Args)]
pub struct StandingsArgs {}

pub fn replay(
    _input: &Input,
    _source: &Source,
    _per_game: bool,
    _profile: &Profile,
    _global: &Global,
    _console: &mut Console,
) -> Result<()> {
    todo!()
}
pub fn standings(
    _input: &Input,
    _args: &StandingsArgs,
    _profile: &Profile,
    _global: &Global,
    _console: &mut Console,
) -> Result<()> {
    todo!()
}
pub fn slate(
    _input: &Input,
    _source: &Source,
    _round: Option<u16>,
    _profile: &Profile,
    _global: &Global,
    _console: &mut Console,
) -> Result<Slate> {
    todo!()
}
