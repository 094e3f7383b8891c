//! Who is in the event: its start, late entries, byes and withdrawals.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::tz::Offset;

use super::{Terms, saved};
use crate::chess::{Bye, Colour, Entrant, Event, Format, Player, PlayerId, Settings};
use crate::cli::args::Global;
use crate::cli::console::Console;
use crate::model::names::tidy;
use crate::model::{Error, Notes, Result, alike, limits};
use crate::read::chess::players;
use crate::read::date::Dates;
use crate::report::pairing;

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Worth {
    #[value(alias = "0")]
    Zero,
    #[value(aliases = ["0.5", "1/2"])]
    Half,
    #[value(alias = "1")]
    Full,
}

impl Worth {
    fn bye(self) -> Bye {
        [Bye::Zero, Bye::Half, Bye::Full][self as usize]
    }

    fn words(self) -> &'static str {
        ["zero-point bye", "half-point bye", "full-point bye"][self as usize]
    }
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

pub fn start(args: &Start, global: &Global, console: &mut Console) -> Result<()> {
    console.check_output()?;
    let players = players::open(&args.players, &mut console.notes)?;
    warn_of_surprises(&players, &args.players, &mut console.notes);
    let entrants = players.into_iter().map(Entrant::from).collect();
    let name = args.name.clone().unwrap_or_else(|| args.file.file_stem().unwrap_or_default().display().to_string());
    let today = || Ok(Offset::UTC.to_datetime(Timestamp::now()).date());
    let date = args.date.as_deref().map_or_else(today, |text| Dates::new(global.date_order, []).parse(text))?;
    let other_lines = vec![date.strftime("042 %Y/%m/%d").to_string()];
    let settings = Settings { name, format: Some(Format::Swiss), other_lines, ..Settings::default() };
    let mut event =
        Event::new(settings, entrants, &mut console.notes).map_err(|error| error.in_file(args.players.display()))?;
    args.terms.apply(&mut event, &mut console.notes)?;
    event.settings.initial_colour.get_or_insert(Colour::White);
    saved::create(&args.file, &event, &mut console.notes)?;
    let (file, players) = (args.file.display(), event.players().len());
    console.notes.info(format!("wrote {file} with {players} players; next: elocast chess pair {file} --save"));
    console.emit(&pairing::entry_list(&event))
}

fn warn_of_surprises(players: &[Player], list: &Path, notes: &mut Notes) {
    let mut seeded: Vec<_> = players.iter().collect();
    seeded.sort_by_key(|player| player.start_no);
    if !seeded.is_sorted_by(|above, below| above.rating >= below.rating) {
        notes.warn("the list's own starting numbers are not in order of rating; delete that column to seed by rating");
    }
    if players.iter().any(|player| player.k.or(player.rated_games).or(player.peak).or(player.floor).is_some()) {
        let list = list.display();
        notes.warn(format!(
            "a TRF has no place for K, earlier games, peaks or floors; give `chess ratings` --players {list}"
        ));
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
    #[arg(long, value_enum, ignore_case = true, value_name = "POINTS", default_value = "zero")]
    missed: Worth,
}

pub fn enter(args: &Enter, console: &mut Console) -> Result<()> {
    let name = tidy(&args.name);
    if name.is_empty() {
        return Err(Error::new("the name is empty"));
    }
    saved::warn_if_cut(&name, &mut console.notes);
    let player = Player { name, rating: args.rating, ..Player::default() };
    let (event, id) = saved::update(&args.file, &mut console.notes, |event, notes| {
        let id = event.enter_late(player, args.missed.bye())?;
        let (newcomer, others) = (&event.player(id).name, &event.players()[..id.index()]);
        alike::warn_of_newcomer(newcomer, others.iter().map(|other| other.name.as_str()), notes);
        Ok(id)
    })?;
    console.notes.info(format!("{} plays from round {}", event.names(&[id]), event.rounds_paired() + 1));
    Ok(())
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

impl Who {
    /// Makes `change` for each player and saves. Returns the players' names.
    fn update(
        &self,
        console: &mut Console,
        mut change: impl FnMut(&mut Event, PlayerId) -> Result<()>,
    ) -> Result<String> {
        let (event, players) = saved::update(&self.file, &mut console.notes, |event, _| {
            let players = self.players.iter().map(|typed| event.find(typed)).collect::<Result<Vec<_>>>()?;
            players.iter().try_for_each(|&player| change(event, player))?;
            Ok(players)
        })?;
        Ok(event.names(&players))
    }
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
    #[arg(long, value_enum, ignore_case = true, default_value = "half", conflicts_with = "cancel")]
    points: Worth,
}

pub fn bye(args: &Byes, console: &mut Console) -> Result<()> {
    let (bye, mut rounds) = ((!args.who.cancel).then(|| args.points.bye()), args.round.clone());
    let players = args.who.update(console, |event, player| {
        if rounds.is_empty() {
            rounds.push(event.rounds_paired() + 1);
        }
        rounds.iter().try_for_each(|&round| event.request_bye(player, round, bye))
    })?;
    let what = if args.who.cancel { "no bye" } else { args.points.words() };
    rounds.iter().for_each(|round| console.notes.info(format!("round {round}: {what} for {players}")));
    Ok(())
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

pub fn withdraw(args: &Withdraw, console: &mut Console) -> Result<()> {
    let mut first = 0;
    let players = args.who.update(console, |event, player| {
        first = args.from.unwrap_or(event.rounds_paired() + 1);
        event.withdraw(player, first, !args.who.cancel)
    })?;
    let what = if args.who.cancel { "back in" } else { "withdrawn" };
    console.notes.info(format!("{what} from round {first}: {players}"));
    Ok(())
}
