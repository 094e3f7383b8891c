//! Who is in the event: its start, late entries, byes and withdrawals.

use std::path::PathBuf;

use super::terms::Terms;
use crate::cli::console::Console;
use crate::cli::flags::Global;
use crate::cli::flags::choices::{BYES, one_of};
use crate::input::date::Dates;
use crate::model::limits;
use crate::options::{ByeOptions, LateEntry, StartOptions, WithdrawOptions};
use crate::results::{Bye, PlayersChanged};
use crate::{EventFile, Result};

fn names(changed: &PlayersChanged) -> String {
    changed.players.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  elocast chess start players.csv club.trf --rounds 5 --name 'Winter Open'
  elocast chess start entries.xlsx open.trf --rounds 9 --baku --initial-colour black")]
#[command(mut_arg("rounds", |rounds| rounds.required(true)))]
pub struct Start {
    /// A table with a name column and, if there are ratings, a rating column
    players: PathBuf,
    /// The TRF to make
    file: PathBuf,
    /// The event's name
    #[arg(long)]
    name: Option<String>,
    /// The first day, for rating rules that go by age [default: today]
    #[arg(long)]
    date: Option<String>,
    #[command(flatten)]
    terms: Terms,
}

impl Start {
    pub fn run(self, global: &Global, console: &mut Console) -> Result<()> {
        console.check_output()?;
        let options = StartOptions {
            name: self.name.unwrap_or_else(|| self.file.file_stem().unwrap_or_default().display().to_string()),
            date: self.date.map(|text| Dates::new(global.date_order, []).parse(&text)).transpose()?,
            terms: self.terms.options(),
        };
        let event = EventFile::start(&global.source(&self.players), &options)?;
        event.create(&self.file)?;
        let (file, list) = (self.file.display(), event.entry_list());
        console.notes(&list.notes);
        console
            .info(format!("wrote {file} with {} players; next: elocast chess pair {file} --save", list.players.len()));
        console.emit(&list)
    }
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  elocast chess enter club.trf 'Lind, Bo' --rating 1720
  elocast chess enter club.trf 'Lind, Bo' --missed half")]
pub struct Enter {
    /// The event's TRF
    file: PathBuf,
    /// The new player's name
    name: String,
    /// Their rating [default: unrated]
    #[arg(long, value_name = "N",
          value_parser = clap::value_parser!(u16).range(*limits::RATINGS.start() as i64..=*limits::RATINGS.end() as i64))]
    rating: Option<u16>,
    /// The point given for each round that they missed
    #[arg(long, value_parser = one_of(BYES), ignore_case = true, value_name = "POINTS", default_value = "zero")]
    missed: Bye,
}

impl Enter {
    pub fn run(self, global: &Global, console: &mut Console) -> Result<()> {
        let entry = LateEntry { name: self.name, rating: self.rating, missed: self.missed };
        let entered = console.take(EventFile::update(&global.source(&self.file), |event| event.enter_late(&entry))?);
        console.info(format!("{} plays from round {}", names(&entered), entered.rounds[0]));
        Ok(())
    }
}

#[derive(Debug, clap::Args)]
pub struct Who {
    /// The event's TRF
    file: PathBuf,
    /// Names or starting numbers
    #[arg(required = true, value_name = "PLAYER")]
    players: Vec<String>,
    /// Put the players back in
    #[arg(long)]
    cancel: bool,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  elocast chess bye club.trf Okafor
  elocast chess bye club.trf 7 12 --round 4,5 --points zero
  elocast chess bye club.trf Okafor --cancel")]
pub struct Byes {
    #[command(flatten)]
    who: Who,
    /// The rounds [default: the next]
    #[arg(long, value_name = "R", value_delimiter = ',')]
    round: Vec<usize>,
    /// What the bye is worth
    #[arg(long, value_parser = one_of(BYES), ignore_case = true, default_value = "half", conflicts_with = "cancel")]
    points: Bye,
}

impl Byes {
    pub fn run(self, global: &Global, console: &mut Console) -> Result<()> {
        let options = ByeOptions {
            players: self.who.players,
            rounds: self.round,
            bye: (!self.who.cancel).then_some(self.points),
        };
        let given =
            console.take(EventFile::update(&global.source(&self.who.file), |event| event.request_bye(&options))?);
        let what = match options.bye {
            None => "no bye",
            Some(Bye::Zero) => "zero-point bye",
            Some(Bye::Half) => "half-point bye",
            Some(Bye::Full | Bye::Allocated) => "full-point bye",
        };
        given.rounds.iter().for_each(|round| console.info(format!("round {round}: {what} for {}", names(&given))));
        Ok(())
    }
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  elocast chess withdraw club.trf Okafor
  elocast chess withdraw club.trf 7 --from 5
  elocast chess withdraw club.trf Okafor --cancel")]
pub struct Withdraw {
    #[command(flatten)]
    who: Who,
    /// The first round that they miss [default: the next]
    #[arg(long, value_name = "R")]
    from: Option<usize>,
}

impl Withdraw {
    pub fn run(self, global: &Global, console: &mut Console) -> Result<()> {
        let options = WithdrawOptions { players: self.who.players, from: self.from, cancel: self.who.cancel };
        let changed =
            console.take(EventFile::update(&global.source(&self.who.file), |event| event.withdraw(&options))?);
        let what = if options.cancel { "back in" } else { "withdrawn" };
        console.info(format!("{what} from round {}: {}", changed.rounds[0], names(&changed)));
        Ok(())
    }
}
