//! The chess commands.

mod convert;
mod openings;
mod ratings;
mod replay;
mod simulate;
mod source;
mod standings;

pub use replay::replay;
pub use simulate::{SimulateArgs, play_out, simulate};
pub use source::{Ranking, Source, file};
pub use standings::{StandingsArgs, standings};

use crate::cli::args::Global;
use crate::cli::console::Console;
use crate::model::Result;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Show every result of an event, in the order of the standings
    #[command(
        after_help = "Examples:\n  elocast chess crosstable club.trf\n  elocast chess crosstable games.pgn --after-round 5"
    )]
    Crosstable(standings::CrosstableArgs),
    /// Compare each player's points with what the ratings predicted
    #[command(
        after_help = "Examples:\n  elocast chess expected club.trf\n  elocast chess expected crosstable.txt --unplayed half-byes"
    )]
    Expected(ratings::ExpectedArgs),
    /// Rate an event by FIDE, US Chess or club rules, with performance ratings
    #[command(
        after_help = "Examples:\n  elocast chess ratings club.trf\n  elocast chess ratings crosstable.txt --rules uscf --bonus-threshold 12\n  \
                            elocast chess ratings games.csv --players players.csv --rules my-club.toml"
    )]
    Ratings(ratings::RatingsArgs),
    /// Show how each opening has scored
    #[command(
        after_help = "Examples:\n  elocast chess openings games.pgn\n  elocast chess openings games.pgn --by moves --plies 4 --min-games 20\n  \
                            elocast chess openings games.pgn --by name --player Carlsen --colour black"
    )]
    Openings(openings::OpeningsArgs),
    /// Write an event as TRF, or as a table of its games
    #[command(
        after_help = "Examples:\n  elocast chess convert games.pgn --output event.trf\n  elocast chess convert club.trf --output games.csv"
    )]
    Convert(source::EventArgs),
}

pub fn run(command: Command, global: &Global, console: &mut Console) -> Result<()> {
    match command {
        Command::Crosstable(args) => standings::crosstable(&args, global, console),
        Command::Expected(args) => ratings::expected(&args, global, console),
        Command::Ratings(args) => ratings::ratings(&args, global, console),
        Command::Openings(args) => openings::openings(&args, global, console),
        Command::Convert(args) => convert::convert(&args, global, console),
    }
}
