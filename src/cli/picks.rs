//! `picks`: from a slate of games to a sheet.

use crate::cli::args::Global;
use crate::cli::console::Console;
use crate::model::Result;
use crate::pool::Slate;

#[derive(Debug, clap::Args)]
pub struct PicksArgs {
    /// The week or round [default: the next with an unplayed game]
    #[arg(long, visible_alias = "round", value_name = "W")]
    pub week: Option<u16>,
}

pub fn run(_slate: &Slate, _args: &PicksArgs, _global: &Global, _console: &mut Console) -> Result<()> {
    todo!()
}
