//! `chess pair` and `chess unpair`.

use std::path::PathBuf;

use super::{Terms, saved};
use crate::chess::swiss::{self, Paired};
use crate::chess::{Bye, Entry, Event, Format, PlayerId, System};
use crate::cli::args::Global;
use crate::cli::chess::Source;
use crate::cli::console::{Console, extension};
use crate::model::{Error, Notes, Result};
use crate::read::chess::{self, Choice};
use crate::report::pairing;

#[derive(Debug, clap::Args)]
#[command(after_help = "Nothing is saved without --save, or --output with the name of a new .trf file.
With no legal pairing, the exit code is 1.

Examples:
  elocast chess pair club.trf --save
  elocast chess pair players.csv --rounds 5 --output club.trf
  elocast chess pair open.trf --after-round 3 --explain")]
pub struct Args {
    /// A Swiss event, or a list of players
    file: PathBuf,
    /// Add the round to the file, which must be a TRF
    #[arg(long, conflicts_with = "after_round")]
    save: bool,
    /// Show each bracket, who floated, and why each colour was given
    #[arg(long)]
    explain: bool,
    /// Pair the round after this one again, with those who took part in it
    #[arg(long, value_name = "R")]
    after_round: Option<u16>,
    /// Count games without a result as draws
    #[arg(long)]
    adjourned: bool,
    /// Which of the file's events, by number or part of its name
    #[arg(long, conflicts_with = "save")]
    event: Option<String>,
    /// A list of players, for a file of games alone
    #[arg(long, value_name = "FILE", conflicts_with = "save")]
    players: Option<PathBuf>,
    #[command(flatten)]
    terms: Terms,
}

fn pair(args: &Args, event: &mut Event, notes: &mut Notes) -> Result<Paired> {
    if event.settings.format == Some(Format::RoundRobin) {
        return Err(Error::new("the event is a round robin, whose pairings are fixed from the start"));
    }
    args.terms.apply(event, notes)?;
    if event.rounds_paired() > 0 && event.system() != System::Swiss {
        notes.warn("this may be a round robin, whose pairings are fixed from the start; it is paired here as a Swiss");
    }
    let next = event.rounds_paired() + 1;
    let round = args.after_round.map_or(next, |round| usize::from(round) + 1);
    if !args.adjourned {
        let advice = "enter results with `elocast chess result`, or pass --adjourned to pair open games as draws";
        swiss::check_results(event, round).map_err(|cause| Error::new(format!("{cause}\n{advice}")))?;
    }
    if event.settings.rounds.is_none() && round > 1 && round + 1 >= next {
        notes.warn(format!("the last round has rules of its own: if that is round {round}, pass --rounds {round}"));
    }
    let paired = swiss::pair_or_refuse(event, round)?;
    if round == next {
        swiss::warn_of_leavers(event, "`chess withdraw`", notes);
    }
    Ok(paired)
}

pub fn run(args: &Args, global: &Global, console: &mut Console) -> Result<()> {
    let copy = console.output.take_if(|path| extension(path) == "trf");
    console.check_output()?;
    let notes = &mut console.notes;
    let (event, paired) = if args.save {
        if copy.is_some() || global.ratings.is_some() {
            return Err(Error::new(
                "--save changes the file itself, so it goes with neither --ratings nor a .trf --output",
            ));
        }
        saved::update(&args.file, notes, |event, notes| {
            let paired = pair(args, event, notes)?;
            event.publish(&paired.lineup).map(|()| paired)
        })?
    } else {
        let choice =
            Choice { event: args.event.clone(), players: args.players.clone(), ..Source::default().choice(global) };
        let mut event = chess::open(&args.file, &choice, notes)?;
        let paired = pair(args, &mut event, notes).map_err(|error| error.in_file(args.file.display()))?;
        if let Some(path) = &copy {
            event.publish(&paired.lineup)?;
            saved::create(path, &event, notes)?;
        }
        (event, paired)
    };
    match copy.as_ref().or(args.save.then_some(&args.file)) {
        Some(path) => notes.info(format!("saved round {} in {}", paired.lineup.round, path.display())),
        None if args.after_round.is_none() => notes.info("not saved; pass --save, or --output NEW.trf"),
        None => {}
    }
    console.emit(&if args.explain {
        pairing::explained(&event, &paired)
    } else {
        pairing::pairings(&event, &paired.lineup)
    })
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  elocast chess unpair club.trf")]
pub struct Unpair {
    /// The event's TRF
    file: PathBuf,
}

pub fn unpair(args: &Unpair, console: &mut Console) -> Result<()> {
    let (event, round) = saved::update(&args.file, &mut console.notes, |event, _| event.unpair())?;
    console.notes.info(format!("took back the pairings of round {round}"));
    // Changes made while the round stood paired begin with the next one.
    let is_out = |id, round| event.entry(id, round) == Entry::Bye(Bye::Zero);
    for (now, advice) in [
        (false, format!("in round {round} but not the next; if they have left, use `chess withdraw`")),
        (true, format!("not in round {round} but in the next; if they are here, use `chess bye --cancel`")),
    ] {
        let changes = |&id: &PlayerId| is_out(id, round) == now && is_out(id, round + 1) != now;
        let players: Vec<_> = event.ids().filter(changes).collect();
        if !players.is_empty() {
            console.notes.warn(format!("{advice}: {}", event.names(&players)));
        }
    }
    Ok(())
}
