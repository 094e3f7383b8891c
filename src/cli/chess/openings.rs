//! `chess openings`.

use std::path::PathBuf;

use crate::chess::Colour;
use crate::chess::openings::{Filter, tally};
use crate::cli::args::Global;
use crate::cli::console::Console;
use crate::model::{Error, Result};
use crate::read::chess::{Choice, Label, open_log};
use crate::report::chess::openings::answer;

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum By {
    Eco,
    Name,
    Moves,
}

#[derive(Debug, clap::Args)]
pub struct OpeningsArgs {
    /// PGN, or a game log with an eco, opening or moves column
    file: PathBuf,
    /// What tells openings apart
    #[arg(long, value_enum, ignore_case = true, default_value = "eco")]
    by: By,
    /// With --by moves: how many half-moves
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=40))]
    plies: u8,
    /// Hide openings with fewer games
    #[arg(long, value_name = "N", default_value_t = 5)]
    min_games: usize,
    /// Only this player's games
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only those in which the player had this colour
    #[arg(long, alias = "color", value_enum, ignore_case = true, requires = "player")]
    colour: Option<Colour>,
    /// Only games in which both players are rated at least this
    #[arg(long, value_name = "RATING")]
    min_rating: Option<u16>,
    /// Only games in which both players are rated at most this
    #[arg(long, value_name = "RATING")]
    max_rating: Option<u16>,
    /// Only one of the file's events, by number or part of its name
    #[arg(long)]
    event: Option<String>,
}

pub fn openings(args: &OpeningsArgs, global: &Global, console: &mut Console) -> Result<()> {
    console.check_output()?;
    let profile = global.profile_or("chess")?;
    let (label, what) = match args.by {
        By::Eco => (Label::Eco, "an ECO code; try --by moves or --by name"),
        By::Name => (Label::Name, "an opening name; try --by moves or --by eco"),
        By::Moves => (Label::Moves(args.plies.into()), "moves; try --by eco or --by name"),
    };
    let choice = Choice { event: args.event.clone(), date_order: global.date_order, ..Choice::default() };
    let log = open_log(&args.file, Some(label), &choice, &mut console.notes)?;
    let band = args.min_rating.unwrap_or(0)..=args.max_rating.unwrap_or(u16::MAX);
    let filter = Filter {
        player: args.player.as_deref().map(|name| log.find(name)).transpose()?.map(|player| (player, args.colour)),
        ratings: args.min_rating.or(args.max_rating).map(|_| band),
    };
    let openings = tally(&log, &filter, &profile);
    match &openings[..] {
        [] => {
            return Err(Error::new("no game with a result and colours passes the filters").in_file(args.file.display()));
        }
        [only] if only.name.is_empty() => console.notes.warn(format!("no game has {what}")),
        _ => {}
    }
    console.emit(&answer(&openings, args.min_games))
}
