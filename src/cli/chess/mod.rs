//! The chess commands.

use crate::cli::args::Global;
use crate::cli::args::{Forecast, Input};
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
pub struct Source {}
#[derive(Debug, clap::Args)]
pub struct StandingsArgs {}
#[derive(Debug, clap::Args)]
pub struct SimulateArgs {}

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
pub fn simulate(
    _input: &Input,
    _forecast: &Forecast,
    _args: &SimulateArgs,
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
