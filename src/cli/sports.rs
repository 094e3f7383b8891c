//! The commands that every sport has, each handed to the sport of its profile.

use std::path::PathBuf;

use super::args::{Forecast, Global, Input};
use super::console::Console;
use super::games::{Games, ModelArgs};
use super::scope::FOR_NFL;
use super::{chess, league, nfl, picks};
use crate::model::{Error, Result};
use crate::pool;
use crate::profile::Sport;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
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
        /// Also show each seed's odds and the distribution of wins
        #[arg(long, help_heading = FOR_NFL)]
        detail: bool,
        #[command(flatten)]
        model: ModelArgs,
        #[command(flatten)]
        chess: chess::SimulateArgs,
    },
    /// Make a week's confidence picks
    #[command(after_help = "Examples:\n  \
        elocast picks games.csv --season 2025 --week 13\n  \
        elocast picks --pool-size 20 --lock 'KC=12'")]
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
}

pub fn run(command: Command, global: &Global, console: &mut Console) -> Result<()> {
    use Command::{Picks, Replay, Simulate, Standings};
    console.check_output()?;
    let (Replay { input, .. } | Standings { input, .. } | Simulate { input, .. } | Picks { input, .. }) = &command;
    let profile = &global.profile_for(input, &mut console.notes)?;
    let games = |model: &ModelArgs, console: &mut Console| Games::load(input, model, profile, global, console);
    match (&command, profile.sport) {
        (Replay { save_ratings: Some(_), .. }, Sport::Chess) => {
            Err(Error::new("--save-ratings is for teams; save players' ratings with --output"))
        }
        (Replay { per_game, chess, .. }, Sport::Chess) => {
            chess::replay(input, chess, *per_game, profile, global, console)
        }
        (Replay { per_game, save_ratings, model, .. }, Sport::Nfl | Sport::League) => {
            nfl::replay(&games(model, console)?, *per_game, save_ratings.as_deref(), console)
        }
        (Standings { chess, .. }, Sport::Chess) => chess::standings(input, chess, profile, global, console),
        (Standings { .. }, Sport::League) => league::standings(&games(&ModelArgs::default(), console)?, console),
        (Standings { .. }, Sport::Nfl) => nfl::standings(&games(&ModelArgs::default(), console)?, global, console),
        (Simulate { forecast, chess, .. }, Sport::Chess) => {
            chess::simulate(input, forecast, chess, profile, global, console)
        }
        (Simulate { forecast, model, chess, .. }, Sport::League) => {
            league::simulate(games(model, console)?, forecast, chess.top, global, console)
        }
        (Simulate { forecast, model, detail, .. }, Sport::Nfl) => {
            nfl::simulate(&games(model, console)?, forecast, *detail, global, console)
        }
        (Picks { picks, chess, .. }, Sport::Chess) => {
            let event = chess.open(chess::file(input)?, None, global, &mut console.notes)?;
            let slate = pool::of_round(&event, profile, input.after_week, picks.week, &mut console.notes)?;
            picks::run(&slate, picks, global, console)
        }
        (Picks { picks, model, .. }, Sport::Nfl | Sport::League) => {
            picks::run(&games(model, console)?.slate(picks.week, console)?, picks, global, console)
        }
    }
}
