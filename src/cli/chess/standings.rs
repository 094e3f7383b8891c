//! `standings` and `chess crosstable`.

use super::source::{EventArgs, Ranking, Source};
use crate::chess::ranking::Standings;
use crate::cli::args::{Global, Input};
use crate::cli::console::Console;
use crate::model::Result;
use crate::profile::Profile;
use crate::report::chess::standings as report;

#[derive(Debug, clap::Args)]
pub struct StandingsArgs {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    ranking: Ranking,
}

pub fn standings(
    input: &Input,
    args: &StandingsArgs,
    profile: &Profile,
    global: &Global,
    console: &mut Console,
) -> Result<()> {
    let event = args.source.load(input, global, &mut console.notes)?;
    let rules = args.ranking.rules(&event, profile, &mut console.notes)?;
    console.emit(&report::answer(&event, &Standings::new(&event, &rules)))
}

#[derive(Debug, clap::Args)]
pub struct CrosstableArgs {
    #[command(flatten)]
    event: EventArgs,
    #[command(flatten)]
    ranking: Ranking,
}

pub fn crosstable(args: &CrosstableArgs, global: &Global, console: &mut Console) -> Result<()> {
    console.check_output()?;
    let event = args.event.load(global, &mut console.notes)?;
    let rules = args.ranking.rules(&event, &global.profile_or("chess")?, &mut console.notes)?;
    console.emit(&report::crosstable(&event, &Standings::new(&event, &rules)))
}
