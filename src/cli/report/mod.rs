//! `report`: a page or a chart.

mod chess;
mod nfl;

use super::args::{Global, Input, Sims};
use super::chess::SimulateArgs;
use super::console::{Console, extension};
use super::games::ModelArgs;
use crate::model::{Error, Note, Result};
use crate::profile::Sport;
use crate::store;

const EXAMPLES: &str = "\
Examples:
  elocast report --output nfl.html
  elocast report games.csv --after-week 12 --team DEN --output denver.html
  elocast report club.trf --output club.html
  elocast report games.csv --team KC --team BUF --output ratings.svg";

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Write an NFL season or a chess event as a web page, or its ratings as an SVG chart
    #[command(after_help = EXAMPLES)]
    Report(Box<ReportArgs>),
}

#[derive(Debug, clap::Args)]
#[command(mut_arg("opponents", |arg| arg.hide(true).value_parser(|_: &str| Err::<String, _>("it is for `simulate`"))))]
pub struct ReportArgs {
    #[command(flatten)]
    input: Input,
    /// A team or player to draw in the SVG chart (repeat for more), or to follow on the page
    #[arg(long, visible_alias = "player", value_name = "NAME")]
    team: Vec<String>,
    #[command(flatten)]
    sims: Sims,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    chess: SimulateArgs,
}

pub fn run(Command::Report(args): Command, global: &Global, console: &mut Console) -> Result<()> {
    let usage = || Error::new("report needs --output FILE.html for a page, or --output FILE.svg for a rating chart");
    let path = global.output.as_deref().ok_or_else(usage)?;
    let is_page = match extension(path).as_str() {
        "html" | "htm" => true,
        "svg" => false,
        _ => return Err(usage()),
    };
    if is_page && args.team.len() > 1 {
        return Err(Error::new("a page follows one team or player; name one, or chart several with --output FILE.svg"));
    }
    store::check_writable(path)?;
    let profile = global.profile_for(&args.input, &mut console.notes)?;
    let write = match (profile.sport, is_page) {
        (Sport::Nfl, true) => nfl::page,
        (Sport::Nfl, false) => nfl::chart,
        (Sport::Chess, true) => chess::page,
        (Sport::Chess, false) => chess::chart,
        (Sport::League, _) => {
            return Err(Error::new(
                "reports are for the NFL and chess; for a league, save `standings` or `simulate` with --output",
            ));
        }
    };
    let text = write(&args, &profile, global, console)?;
    console.save(path, text.as_bytes())
}

/// The warnings so far, for a page to repeat to its readers. Other notes may name the author's own files.
fn warnings(console: &Console) -> Vec<String> {
    console
        .notes
        .all()
        .iter()
        .filter_map(|note| if let Note::Warning(text) = note { Some(format!("Warning: {text}.")) } else { None })
        .collect()
}
