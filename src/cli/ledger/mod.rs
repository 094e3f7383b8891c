//! The ratings ledger: `prob`, `add`, `ratings` and `menu`.

mod book;
mod file;
mod menu;

use std::path::PathBuf;

use crate::cli::args::Global;
use crate::cli::console::Console;
use crate::model::names::quoted;
use crate::model::{Error, Outcome, Result, Score, limits};
use crate::read::{ratings, value};
use crate::report::ledger as report;
use crate::store;
use book::{Book, Ledger, Played};

const USUAL_FILE: &str = "elo_scores.csv";

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Give the chances in one game, from your ratings file
    #[command(after_help = "Examples:
  elocast prob chiefs bills
  elocast prob KC BUF --home --profile nfl-538 --ratings mine.csv
  elocast prob 2100 1950 --white --profile chess

The ratings are those in --ratings FILE, by default elo_scores.csv.")]
    Prob {
        /// A name in the ratings file, or a rating
        first: String,
        /// Its opponent
        second: String,
        #[command(flatten)]
        site: Site,
    },
    /// Add a result to your ratings file
    #[command(after_help = "Examples:
  elocast add chiefs 27 bills 20
  elocast add Ada 0.5 Ben 0.5 --white --new --profile chess --ratings club.csv

The ratings are those in --ratings FILE, by default elo_scores.csv.")]
    Add {
        /// A team or player
        first: String,
        /// Its score
        first_score: String,
        /// Its opponent
        second: String,
        /// The opponent's score
        second_score: String,
        #[command(flatten)]
        site: Site,
        /// Take in a player or club that the file lacks
        #[arg(long)]
        new: bool,
    },
    /// Show your ratings file, best first
    #[command(after_help = "Examples:
  elocast ratings
  elocast ratings --ratings club.csv --profile chess --format json")]
    Ratings,
    /// Keep your ratings file from an interactive menu
    #[command(after_help = "Examples:
  elocast menu
  elocast menu --ratings mine.csv --profile nfl-538

Each result is saved as it is entered, so leaving at any point loses nothing.")]
    Menu,
}

#[derive(Debug, clap::Args)]
pub struct Site {
    /// The first side is at home, or has White [default: a neutral site]
    #[arg(long, visible_alias = "white")]
    home: bool,
}

pub fn run(command: Command, global: &Global, console: &mut Console) -> Result<()> {
    console.check_output()?;
    let profile = global.profile_or("nfl-classic")?;
    if let Command::Prob { site, .. } | Command::Add { site, .. } = &command
        && site.home
        && profile.rating.home_edge.0 == 0.0
    {
        console.notes.warn(format!("the profile {} has no home edge; try --profile nfl-538", profile.name));
    }
    let path = global.ratings.clone().unwrap_or_else(|| PathBuf::from(USUAL_FILE));
    if global.output.as_deref().is_some_and(|output| output == path || store::is_same_file(output, &path)) {
        return Err(Error::new("this is the ledger, so --output will not replace it").in_file(path.display()));
    }
    // A file named on purpose must be there, unless the command is one that starts it.
    let may_be_new = global.ratings.is_none() || matches!(command, Command::Add { .. } | Command::Menu);
    let book = Book { path, profile: &profile, may_be_new };
    let notes = &mut console.notes;
    let answer = match command {
        Command::Prob { first, second, site } => {
            let names = [first.as_str(), second.as_str()];
            let is_rating = |name: &str| value::number(name).is_ok();
            let ledger = if names.into_iter().all(is_rating) { Ledger::empty(&profile) } else { book.open(notes)? };
            let mut rated = |name: &str| match ledger.knows(name) || !is_rating(name) {
                true => ledger.find(name, notes).map(|team| ledger.rated(team)),
                false => ratings::rating(name).map(|rating| report::Rated::unnamed(name, rating)),
            };
            let sides = [rated(names[0])?, rated(names[1])?];
            if sides[0].team == sides[1].team && !is_rating(names[0]) {
                return Err(book::same_side(&sides[0].name));
            }
            ledger.preview(&sides, site.home)
        }
        Command::Add { first, first_score, second, second_score, site, new } => {
            let (outcome, margin) = result([&first_score, &second_score])?;
            let played = Played { names: [&first, &second], outcome, margin, home: site.home };
            let changes = report::changes(&book.record(&played, new, notes)?);
            // Entering it again would count it twice.
            return console.emit(&changes).map_err(|cause| Error::new(format!("the result is saved, but: {cause}")));
        }
        Command::Ratings => report::ratings(book.open(notes)?.all()),
        Command::Menu => return menu::run(&book, console),
    };
    console.emit(&answer)
}

/// The outcome for the first side, and the margin. Half a point each is a draw.
fn result(scores: [&str; 2]) -> Result<(Outcome, u32)> {
    if scores.iter().all(|score| *score == "1/2" || value::number(score) == Ok(0.5)) {
        return Ok((Outcome::Draw, 0));
    }
    let [home, away] = scores.map(|text| {
        let score = value::whole(text, 0, limits::SCORE.into()).map(|score| score as u16);
        score.map_err(|_| {
            Error::new(format!("{} is not a score: a whole number up to {}, or 0.5 each", quoted(text), limits::SCORE))
        })
    });
    let score = Score { home: home?, away: away? };
    Ok((score.outcome(), score.margin().unsigned_abs()))
}
