//! The command line: arguments, files, prompts and progress.

mod args;
mod chess;
mod console;
mod league;
mod ledger;
mod pairing;
mod picks;
mod report;
mod timetable;
mod update;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::model::Result;
use crate::profile::{Profile, Sport};
use args::{Forecast, Global, Input};
use console::Console;

#[derive(Debug, Parser)]
#[command(name = "elocast", version, about, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: Global,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Rate every team or player by replaying the games
    Replay {
        #[command(flatten)]
        input: Input,
        /// List each game with its forecast, in place of the ratings
        #[arg(long)]
        per_game: bool,
        #[command(flatten)]
        chess: chess::Source,
    },
    /// Rank the teams or players, with the tiebreaks
    Standings {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        chess: chess::StandingsArgs,
    },
    /// Play out the rest of a season or event, and give the odds
    Simulate {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        forecast: Forecast,
        #[command(flatten)]
        chess: chess::SimulateArgs,
    },
    /// Make a week's confidence picks
    Picks {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        picks: picks::PicksArgs,
        #[command(flatten)]
        chess: chess::Source,
    },
    #[command(flatten)]
    Ledger(ledger::Command),
    /// Run a chess event: pairings, ratings, prizes, timetable and more
    #[command(subcommand)]
    Chess(ChessCommand),
    #[command(flatten)]
    Report(report::Command),
    #[command(flatten)]
    Update(update::Command),
}

#[derive(Debug, Subcommand)]
enum ChessCommand {
    #[command(flatten)]
    Pairing(pairing::Command),
    #[command(flatten)]
    Event(chess::Command),
    #[command(flatten)]
    Timetable(timetable::Command),
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let words: Vec<_> = std::env::args_os().collect();
    if let Some(code) = pairing::engine(&words[1..]) {
        return code;
    }
    let cli = Cli::parse_from(words);
    let mut console = Console::new(&cli.global);
    let result = run(cli.command, &cli.global, &mut console);
    console.flush_notes();
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console::tell(&format!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}

/// The profile named, or else the one that suits the file.
fn profile_for(input: &Input, global: &Global) -> Result<Profile> {
    let is_chess = global.profile.is_none() && input.file.as_deref().is_some_and(crate::read::chess::is_chess);
    global.profile_or(if is_chess { "chess" } else { "nfl" })
}

fn run(command: Command, global: &Global, console: &mut Console) -> Result<()> {
    match command {
        Command::Replay { input, per_game, chess } => {
            let profile = profile_for(&input, global)?;
            match profile.sport {
                Sport::Chess => chess::replay(&input, &chess, per_game, &profile, global, console),
                Sport::Nfl | Sport::League => todo!(),
            }
        }
        Command::Standings { input, chess } => {
            let profile = profile_for(&input, global)?;
            match profile.sport {
                Sport::Chess => chess::standings(&input, &chess, &profile, global, console),
                Sport::League => league::standings(&input, &profile, global, console),
                Sport::Nfl => todo!(),
            }
        }
        Command::Simulate { input, forecast, chess } => {
            let profile = profile_for(&input, global)?;
            match profile.sport {
                Sport::Chess => chess::simulate(&input, &forecast, &chess, &profile, global, console),
                Sport::League => league::simulate(&input, &forecast, &profile, global, console),
                Sport::Nfl => todo!(),
            }
        }
        Command::Picks { input, picks, chess } => {
            let profile = profile_for(&input, global)?;
            let slate = match profile.sport {
                Sport::Chess => chess::slate(&input, &chess, picks.week, &profile, global, console)?,
                Sport::Nfl | Sport::League => todo!(),
            };
            picks::run(&slate, &picks, global, console)
        }
        Command::Ledger(command) => ledger::run(command, global, console),
        Command::Update(command) => update::run(command, global, console),
        Command::Report(command) => report::run(command, global, console),
        Command::Chess(ChessCommand::Pairing(command)) => pairing::run(command, global, console),
        Command::Chess(ChessCommand::Event(command)) => chess::run(command, global, console),
        Command::Chess(ChessCommand::Timetable(command)) => timetable::run(command, global, console),
    }
}
