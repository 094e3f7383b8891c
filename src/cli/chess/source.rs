//! Flags that say which event to read and how to rank it.

use std::path::{Path, PathBuf};

use crate::chess::ranking::{Edition, Tiebreak, TiebreakRules};
use crate::chess::{Event, Format, System};
use crate::cli::args::{Global, Input};
use crate::cli::scope::FOR_CHESS;
use crate::model::{Error, Notes, Result, limits};
use crate::profile::Profile;
use crate::profile::chess::EventKind;
use crate::read::chess::{self, Choice};

#[derive(Debug, Clone, Default, clap::Args)]
pub struct Source {
    /// Which of the file's events, by number or part of its name; 'all' joins them
    #[arg(long, value_name = "EVENT", help_heading = FOR_CHESS)]
    pub event: Option<String>,
    /// A list of players, with ratings and other details
    #[arg(long, value_name = "FILE", help_heading = FOR_CHESS)]
    pub players: Option<PathBuf>,
    /// How many rounds the event has in all [default: as the file says]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=limits::ROUNDS as i64), help_heading = FOR_CHESS)]
    pub rounds: Option<u16>,
    /// The kind of event [default: as the file or its pairings show]
    #[arg(long, value_enum, ignore_case = true, help_heading = FOR_CHESS)]
    system: Option<Format>,
    /// Whose numbers forecast it [default: by its time control, name and ratings]
    #[arg(long, value_enum, ignore_case = true, help_heading = FOR_CHESS)]
    kind: Option<EventKind>,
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
        event.settings.format = self.system.or(event.settings.format);
        event.settings.kind = self.kind;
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

#[derive(Debug, Clone, Default, clap::Args)]
pub struct Ranking {
    /// Tie-breaks in order, such as BH-C1,SB,DE [default: the file's, else the profile's]
    #[arg(long, value_name = "CODES", value_delimiter = ',', help_heading = FOR_CHESS)]
    tiebreaks: Vec<Tiebreak>,
    /// The edition of FIDE's tie-break rules [default: 2026]
    #[arg(long, value_enum, value_name = "YEAR", help_heading = FOR_CHESS)]
    tiebreak_rules: Option<Edition>,
}

impl Ranking {
    pub fn rules(&self, event: &Event, profile: &Profile, notes: &mut Notes) -> Result<TiebreakRules> {
        let edition = self.tiebreak_rules.unwrap_or_default();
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
