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
mod overwrite;
mod pairing;
mod picks;
mod report;
mod scope;
mod sports;
mod timetable;
mod update;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::model::Result;
use args::Global;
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
    #[command(flatten)]
    Sports(sports::Command),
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
    let mut parser = Cli::command();
    let matches = parser.try_get_matches_from_mut(words).unwrap_or_else(|error| error.exit());
    let mut cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    cli.global.typed = scope::Typed::new(&parser, &matches);
    let mut console = Console::new(&cli.global);
    let checked = cli.global.output.as_deref().map_or(Ok(()), |output| overwrite::check(output, &matches));
    let result = checked.and_then(|()| run(cli.command, &cli.global, &mut console));
    console.flush_notes();
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console::tell(&format!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command, global: &Global, console: &mut Console) -> Result<()> {
    match command {
        Command::Sports(command) => sports::run(command, global, console),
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
