//! Pairing a Swiss, entering its results and paying its prizes.

mod engine;
mod entries;
mod pair;
mod prizes;
mod results;
mod saved;

pub use engine::engine;
pub use prizes::Prizes;

use crate::chess::{Colour, Event, swiss};
use crate::cli::args::Global;
use crate::cli::console::Console;
use crate::model::{Error, Notes, Result, limits};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Start a Swiss: make its TRF from a list of players
    Start(entries::Start),
    /// Pair the next round of a Swiss by the FIDE Dutch system
    Pair(pair::Args),
    /// Enter, correct or show a round's results
    Result(results::Args),
    /// Give players a bye that they asked for
    Bye(entries::Byes),
    /// Take players out of the remaining rounds
    Withdraw(entries::Withdraw),
    /// Add a late entry
    Enter(entries::Enter),
    /// Take back the last round's pairings
    Unpair(pair::Unpair),
    /// Share out the cash prizes
    Prizes(prizes::Args),
}

pub fn run(command: Command, global: &Global, console: &mut Console) -> Result<()> {
    match command {
        Command::Start(args) => entries::start(&args, global, console),
        Command::Pair(args) => pair::run(&args, global, console),
        Command::Result(args) => results::run(&args, console),
        Command::Bye(args) => entries::bye(&args, console),
        Command::Withdraw(args) => entries::withdraw(&args, console),
        Command::Enter(args) => entries::enter(&args, console),
        Command::Unpair(args) => pair::unpair(&args, console),
        Command::Prizes(args) => prizes::run(&args, global, console),
    }
}

/// Flags that set the terms of a Swiss.
#[derive(Debug, clap::Args)]
struct Terms {
    /// How many rounds the event has in all
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=limits::ROUNDS as i64))]
    rounds: Option<u16>,
    /// The top seed's colour in round 1, as drawn by lot [default: the file's, else white]
    #[arg(long, visible_alias = "initial-color", value_enum, ignore_case = true, value_name = "COLOUR")]
    initial_colour: Option<Colour>,
    /// Accelerate the first rounds by the Baku method
    #[arg(long)]
    baku: bool,
}

impl Terms {
    fn apply(&self, event: &mut Event, notes: &mut Notes) -> Result<()> {
        if let Some(rounds) = self.rounds {
            event.set_rounds(rounds.into())?;
            let (players, most) = (event.players().len(), event.cycle_length());
            if usize::from(rounds) > most {
                notes.warn(format!("{players} players run out of opponents after round {most}"));
            }
        }
        event.settings.initial_colour = self.initial_colour.or(event.settings.initial_colour);
        if self.baku && event.settings.virtual_points.is_empty() {
            event.settings.rounds.ok_or_else(|| Error::new("--baku needs the number of rounds; pass --rounds"))?;
            // Spelled out, the virtual points hold through late entries and in other programs.
            event.settings.virtual_points = swiss::baku(event);
        }
        Ok(())
    }
}
