//! Flags that say which event to read and how to rank it.

use std::path::{Path, PathBuf};

use crate::chess::ranking::{Edition, Tiebreak, TiebreakRules};
use crate::chess::{Event, Format, System};
use crate::cli::args::{Global, Input};
use crate::model::{Error, Notes, Result, limits};
use crate::profile::Profile;
use crate::read::chess::{self, Choice};

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum SystemArg {
    Swiss,
    RoundRobin,
}

#[derive(Debug, Clone, Default, clap::Args)]
pub struct Source {
    /// Chess: which of the file's events, by number or part of its name; 'all' joins them
    #[arg(long, value_name = "EVENT")]
    pub event: Option<String>,
    /// Chess: a list of players, with ratings and other details
    #[arg(long, value_name = "FILE")]
    pub players: Option<PathBuf>,
    /// Chess: how many rounds the event has in all [default: as the file says]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=limits::ROUNDS as i64))]
    pub rounds: Option<u16>,
    /// Chess: the kind of event [default: as the file or its pairings show]
    #[arg(long, value_enum, ignore_case = true)]
    system: Option<SystemArg>,
}

/// The file of a command that has no default one.
pub fn file(input: &Input) -> Result<&Path> {
    input.file.as_deref().ok_or_else(|| Error::new("name a chess file: PGN, TRF, a crosstable or a game log"))
}

impl Source {
    pub fn choice(&self, global: &Global) -> Choice {
        Choice {
            event: self.event.clone(),
            players: self.players.clone(),
            ratings: global.ratings.clone(),
            date_order: global.date_order,
        }
    }

    /// The event of `input`, as it stood after `--after-round`.
    pub fn load(&self, input: &Input, global: &Global, notes: &mut Notes) -> Result<Event> {
        self.open(file(input)?, input.after_week, global, notes)
    }

    pub fn open(&self, path: &Path, after_round: Option<u16>, global: &Global, notes: &mut Notes) -> Result<Event> {
        let mut event = chess::open(path, &self.choice(global), notes)?;
        if let Some(rounds) = self.rounds {
            event.set_rounds(rounds.into())?;
        }
        if let Some(system) = self.system {
            event.settings.format = Some(match system {
                SystemArg::Swiss => Format::Swiss,
                SystemArg::RoundRobin => Format::RoundRobin,
            });
        }
        if let (true, System::RoundRobin { cycles }) = (event.system_is_assumed(), event.system()) {
            let rounds = cycles * event.cycle_length();
            notes.info(format!(
                "taken as a round robin of {rounds} rounds; if it is not, pass --rounds or --system swiss"
            ));
        }
        Ok(match after_round {
            Some(round) => event.after_round(round.into()),
            None => event,
        })
    }
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum EditionArg {
    #[value(name = "2026")]
    March2026,
    #[value(name = "2024")]
    August2024,
}

#[derive(Debug, Clone, Default, clap::Args)]
pub struct Ranking {
    /// Chess: tie-breaks in order, such as BH-C1,SB,DE [default: the file's, else the profile's]
    #[arg(long, value_name = "CODES", value_delimiter = ',')]
    tiebreaks: Vec<Tiebreak>,
    /// Chess: the edition of FIDE's tie-break rules [default: 2026]
    #[arg(long, value_enum, value_name = "YEAR")]
    tiebreak_rules: Option<EditionArg>,
}

impl Ranking {
    pub fn rules(&self, event: &Event, profile: &Profile, notes: &mut Notes) -> Result<TiebreakRules> {
        let edition = match self.tiebreak_rules {
            Some(EditionArg::August2024) => Edition::August2024,
            Some(EditionArg::March2026) | None => Edition::March2026,
        };
        Ok(TiebreakRules { edition, ..TiebreakRules::choose(event, &self.tiebreaks, &profile.chess, notes)? })
    }
}

/// The event that a `chess` command works on.
#[derive(Debug, Clone, clap::Args)]
pub struct EventArgs {
    /// PGN, TRF, a crosstable or a game log
    file: PathBuf,
    /// Hide every result after this round
    #[arg(long, value_name = "R")]
    after_round: Option<u16>,
    #[command(flatten)]
    source: Source,
}

impl EventArgs {
    pub fn load(&self, global: &Global, notes: &mut Notes) -> Result<Event> {
        self.source.open(&self.file, self.after_round, global, notes)
    }
}
