//! The `chess` commands.

mod entries;
mod openings;
mod ratings;
mod rounds;
mod tables;
mod terms;
mod timetable;

use super::console::Console;
use super::flags::{EventArgs, Global};
use crate::{Error, Result};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Start a Swiss: make its TRF from a list of players
    Start(entries::Start),
    /// Pair the next round of a Swiss by the FIDE Dutch system
    Pair(rounds::Pair),
    /// Enter, correct or show a round's results
    Result(rounds::Results),
    /// Give players a bye that they asked for
    Bye(entries::Byes),
    /// Take players out of the remaining rounds
    Withdraw(entries::Withdraw),
    /// Add a late entry
    Enter(entries::Enter),
    /// Take back the last round's pairings
    Unpair(rounds::Unpair),
    /// Share out the cash prizes
    Prizes(tables::Prizes),
    /// Show every result of an event, in the order of the standings
    #[command(
        after_help = "Examples:\n  elocast chess crosstable club.trf\n  elocast chess crosstable games.pgn --after-round 5"
    )]
    Crosstable(tables::Crosstable),
    /// Compare each player's points with what the ratings predicted
    #[command(
        after_help = "Examples:\n  elocast chess expected club.trf\n  elocast chess expected crosstable.txt --unplayed half-byes"
    )]
    Expected(ratings::Expected),
    /// Rate an event by FIDE, US Chess or club rules, with performance ratings
    #[command(
        after_help = "Examples:\n  elocast chess ratings club.trf\n  elocast chess ratings crosstable.txt --rules uscf --bonus-threshold 12\n  \
                            elocast chess ratings games.csv --players players.csv --rules my-club.toml"
    )]
    Ratings(ratings::Ratings),
    /// Show how each opening has scored
    #[command(
        after_help = "Examples:\n  elocast chess openings games.pgn\n  elocast chess openings games.pgn --by moves --plies 4 --min-games 20\n  \
                            elocast chess openings games.pgn --by name --player Carlsen --colour black"
    )]
    Openings(openings::Openings),
    /// Write an event as TRF, or as a table of its games
    #[command(
        after_help = "Examples:\n  elocast chess convert games.pgn --output event.trf\n  elocast chess convert club.trf --output games.csv"
    )]
    Convert(EventArgs),
    /// Classify a time control, and lay out an event's rounds
    #[command(after_help = "Examples:
  elocast chess timetable 90+30
  elocast chess timetable 'G/60;d5' --rounds 5 --start 2027-03-06 --end 2027-03-07 --hours 9:00-18:00
  elocast chess timetable 15+10 --rounds 7 --start 2027-03-06 --pause 12:30-13:30 --output open.ics")]
    Timetable(timetable::Timetable),
}

pub fn run(command: Command, global: &Global, console: &mut Console) -> Result<()> {
    if global.output.is_some()
        && matches!(command, Command::Bye(_) | Command::Withdraw(_) | Command::Enter(_) | Command::Unpair(_))
    {
        return Err(Error::new("this command changes the event's own file, and has nothing to write to --output"));
    }
    match command {
        Command::Start(args) => args.run(global, console),
        Command::Pair(args) => args.run(global, console),
        Command::Result(args) => args.run(global, console),
        Command::Bye(args) => args.run(global, console),
        Command::Withdraw(args) => args.run(global, console),
        Command::Enter(args) => args.run(global, console),
        Command::Unpair(args) => args.run(global, console),
        Command::Prizes(args) => args.run(global, console),
        Command::Crosstable(args) => args.run(global, console),
        Command::Expected(args) => args.run(global, console),
        Command::Ratings(args) => args.run(global, console),
        Command::Openings(args) => args.run(global, console),
        Command::Convert(args) => tables::convert(&args, global, console),
        Command::Timetable(args) => args.run(global, console),
    }
}
