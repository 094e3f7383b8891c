//! The command line: arguments, files, prompts and progress.

mod about;
mod args;
mod backtest;
mod bench;
mod chess;
mod console;
mod games;
mod league;
mod ledger;
mod nfl;
mod pairing;
mod picks;
mod report;
mod timetable;
mod update;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::model::{Error, Result};
use crate::profile::{Profile, Sport};
use args::{Forecast, Global, Input};
use console::Console;
use games::{Games, ModelArgs};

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
    #[command(after_help = "Examples:\n  \
        elocast replay games.csv --season 2025 --after-week 12\n  \
        elocast replay games.csv --profile nfl-classic --save-ratings elo_scores.csv\n  \
        elocast replay history.pgn --per-game --format csv")]
    Replay {
        #[command(flatten)]
        input: Input,
        /// List each game with its forecast, in place of the ratings
        #[arg(long)]
        per_game: bool,
        /// Also start a ratings ledger, for `prob`, `add` and `menu`
        #[arg(long, value_name = "FILE")]
        save_ratings: Option<PathBuf>,
        #[command(flatten)]
        model: ModelArgs,
        #[command(flatten)]
        chess: chess::Source,
    },
    /// Rank the teams or players, with the tiebreaks
    #[command(after_help = "Examples:\n  \
        elocast standings games.csv --season 2025\n  \
        elocast standings open.trf --tiebreaks BH-C1,SB")]
    Standings {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        chess: chess::StandingsArgs,
    },
    /// Play out the rest of a season or event, and give the odds
    #[command(after_help = "Examples:\n  \
        elocast simulate games.csv --season 2025 --after-week 12\n  \
        elocast simulate --force 'KC wins out' --force 'BUF>NYJ'\n  \
        elocast simulate open.trf --after-round 6 --top 3")]
    Simulate {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        forecast: Forecast,
        /// NFL: also show each seed's odds and the distribution of wins
        #[arg(long)]
        detail: bool,
        #[command(flatten)]
        model: ModelArgs,
        #[command(flatten)]
        chess: chess::SimulateArgs,
    },
    /// Make a week's confidence picks
    #[command(after_help = "Examples:\n  \
        elocast picks games.csv --season 2025 --week 13\n  \
        elocast picks --pool-size 20 --lock 'KC=16'")]
    Picks {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        picks: picks::PicksArgs,
        #[command(flatten)]
        model: ModelArgs,
        #[command(flatten)]
        chess: chess::Source,
    },
    /// List next week's games by how far each moves a team's odds
    #[command(
        after_help = "Examples:\n  elocast rooting --team DEN\n  elocast rooting games.csv --team giants --goal first-pick"
    )]
    Rooting(nfl::RootingArgs),
    #[command(flatten)]
    Ledger(ledger::Command),
    /// Run a chess event: pairings, ratings, prizes, timetable and more
    #[command(subcommand)]
    Chess(ChessCommand),
    #[command(flatten)]
    Report(report::Command),
    #[command(flatten)]
    Backtest(backtest::Command),
    #[command(flatten)]
    Update(update::Command),
    #[command(flatten)]
    About(about::Command),
    /// Measure how fast this machine simulates, ranks and pairs
    #[command(after_help = "Examples:\n  elocast bench\n  elocast bench games.csv --only season")]
    Bench(bench::BenchArgs),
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
    if matches!(
        command,
        Command::Replay { .. } | Command::Standings { .. } | Command::Simulate { .. } | Command::Rooting(_)
    ) {
        console.check_output()?;
    }
    match command {
        Command::Replay { input, per_game, save_ratings, model, chess } => {
            let profile = profile_for(&input, global)?;
            match profile.sport {
                Sport::Chess if save_ratings.is_some() => {
                    Err(Error::new("--save-ratings is for teams; save players' ratings with --output"))
                }
                Sport::Chess => chess::replay(&input, &chess, per_game, &profile, global, console),
                Sport::Nfl | Sport::League => nfl::replay(
                    &Games::load(&input, &model, &profile, global, console)?,
                    per_game,
                    save_ratings.as_deref(),
                    console,
                ),
            }
        }
        Command::Standings { input, chess } => {
            let profile = profile_for(&input, global)?;
            match profile.sport {
                Sport::Chess => chess::standings(&input, &chess, &profile, global, console),
                Sport::League => league::standings(&input, &profile, global, console),
                Sport::Nfl => nfl::standings(
                    &Games::load(&input, &ModelArgs::default(), &profile, global, console)?,
                    global,
                    console,
                ),
            }
        }
        Command::Simulate { input, forecast, detail, model, chess } => {
            let profile = profile_for(&input, global)?;
            match profile.sport {
                Sport::Chess => chess::simulate(&input, &forecast, &chess, &profile, global, console),
                Sport::League => league::simulate(&input, &forecast, &profile, global, console),
                Sport::Nfl => nfl::simulate(
                    &Games::load(&input, &model, &profile, global, console)?,
                    &forecast,
                    detail,
                    global,
                    console,
                ),
            }
        }
        Command::Picks { input, picks, model, chess } => {
            let profile = profile_for(&input, global)?;
            let slate = match profile.sport {
                Sport::Chess => chess::slate(&input, &chess, picks.week, &profile, global, console)?,
                Sport::Nfl | Sport::League => {
                    Games::load(&input, &model, &profile, global, console)?.slate(picks.week, console)?
                }
            };
            picks::run(&slate, &picks, global, console)
        }
        Command::Rooting(args) => nfl::rooting(&args, global, console),
        Command::Backtest(command) => backtest::run(command, global, console),
        Command::About(command) => about::run(command, global, console),
        Command::Bench(args) => bench::run(&args, global, console),
        Command::Ledger(command) => ledger::run(command, global, console),
        Command::Update(command) => update::run(command, global, console),
        Command::Report(command) => report::run(command, global, console),
        Command::Chess(ChessCommand::Pairing(command)) => pairing::run(command, global, console),
        Command::Chess(ChessCommand::Event(command)) => chess::run(command, global, console),
        Command::Chess(ChessCommand::Timetable(command)) => timetable::run(command, global, console),
    }
}
