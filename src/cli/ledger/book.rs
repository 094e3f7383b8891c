//! The user's ratings file: read, changed under a lock, and saved as it was found.

use std::path::PathBuf;

use super::file::RatingsFile;
use crate::model::names::quoted;
use crate::model::{Error, Notes, Outcome, Result, Roster, TeamId, alike, limits};
use crate::pool::Matchup;
use crate::profile::{Profile, Sport};
use crate::rating::draws::Chances;
use crate::rating::elo::{Elo, Meeting};
use crate::read::ratings;
use crate::report::Answer;
use crate::report::ledger::{self as report, Rated};
use crate::store;

/// Where the ratings are kept, and the rules that they move by.
pub struct Book<'a> {
    pub path: PathBuf,
    pub profile: &'a Profile,
    /// Whether a missing file counts as an empty one.
    pub may_be_new: bool,
}

/// A result to enter.
pub struct Played<'a> {
    pub names: [&'a str; 2],
    /// For the first side.
    pub outcome: Outcome,
    pub margin: u32,
    pub home: bool,
}

/// The ratings as they stood when the file was read.
pub struct Ledger<'a> {
    profile: &'a Profile,
    roster: Roster,
    file: RatingsFile,
    /// One for each of the file's rows.
    entries: Vec<ratings::Entry>,
}

pub fn same_side(name: &str) -> Error {
    Error::new(format!("{} cannot play itself", quoted(name)))
}

impl Book<'_> {
    pub fn open(&self, notes: &mut Notes) -> Result<Ledger<'_>> {
        let mut ledger = Ledger::empty(self.profile);
        if self.may_be_new && !self.path.exists() {
            notes.warn(format!(
                "there is no {} yet, so everyone starts at {}; `elocast replay --save-ratings` starts one from real games",
                self.path.display(),
                self.profile.rating.start.0
            ));
            for team in ledger.roster.ids() {
                ledger.set(team, self.profile.rating.start.0);
            }
            return Ok(ledger);
        }
        let in_file = |error: Error| error.in_file(self.path.display());
        ledger.file = RatingsFile::parse(store::read(&self.path, limits::FILE_BYTES)?).map_err(in_file)?;
        ledger.entries = ratings::entries(&ledger.file.sheet, &mut ledger.roster).map_err(in_file)?;
        Ok(ledger)
    }

    /// Reads the file afresh, changes it and saves it, while other writers wait.
    fn amend<T>(&self, notes: &mut Notes, change: impl FnOnce(&mut Ledger, &mut Notes) -> Result<T>) -> Result<T> {
        let _lock = store::lock(&self.path)?;
        let mut ledger = self.open(notes)?;
        let outcome = change(&mut ledger, notes)?;
        store::replace(&self.path, &ledger.file.to_bytes().map_err(|error| error.in_file(self.path.display()))?)?;
        Ok(outcome)
    }

    /// Saves a result, and returns each side with its change. `admit` lets in names that the file lacks.
    pub fn record(&self, played: &Played, admit: bool, notes: &mut Notes) -> Result<[(Rated, f64); 2]> {
        self.amend(notes, |ledger, notes| {
            let mut find = |name| {
                if admit && !ledger.knows(name) {
                    alike::warn_of_newcomer(name, ledger.roster.ids().map(|team| ledger.roster.name(team)), notes);
                    ledger.roster.admit(name)?;
                }
                ledger.find(name, notes).map_err(|error| match ledger.profile.sport {
                    Sport::Nfl => error,
                    Sport::Chess | Sport::League => Error::new(format!("{error}\nfor a newcomer, use `add --new`")),
                })
            };
            let teams = [find(played.names[0])?, find(played.names[1])?];
            if teams[0] == teams[1] {
                return Err(same_side(played.names[0]));
            }
            let (mut elo, meeting) = ledger.meet(teams.map(|team| ledger.rated(team).rating), played.home);
            let gain = elo.record(meeting, played.outcome, played.margin);
            for (team, rating) in teams.into_iter().zip(elo.ratings) {
                if !limits::RATINGS.contains(&rating) {
                    return Err(Error::new(format!("this result would take a rating off the scale, to {rating:.0}")));
                }
                ledger.set(team, rating);
            }
            Ok([(ledger.rated(teams[0]), gain), (ledger.rated(teams[1]), -gain)])
        })
    }

    /// Writes the file if there is none yet.
    pub fn start(&self) -> Result<()> {
        if self.path.exists() { Ok(()) } else { self.amend(&mut Notes::default(), |_, _| Ok(())) }
    }
}

impl<'a> Ledger<'a> {
    pub fn empty(profile: &'a Profile) -> Self {
        let roster = if profile.sport == Sport::Nfl { profile.nfl.divisions.roster.clone() } else { Roster::default() };
        Self { profile, roster, file: RatingsFile::new(), entries: Vec::new() }
    }

    pub fn knows(&self, name: &str) -> bool {
        self.roster.get(name).is_some()
    }

    fn row(&self, team: TeamId) -> Option<usize> {
        self.entries.iter().position(|entry| entry.team == team)
    }

    pub fn find(&self, name: &str, notes: &mut Notes) -> Result<TeamId> {
        if name.trim().is_empty() {
            return Err(Error::new("a name is empty"));
        }
        let team = self.roster.find(name)?;
        if self.row(team).is_none() {
            notes.warn(format!("{} is not in the file, so starts at {}", quoted(name), self.profile.rating.start.0));
        }
        Ok(team)
    }

    pub fn rated(&self, team: TeamId) -> Rated {
        self.rated_in(self.row(team), team)
    }

    fn rated_in(&self, row: Option<usize>, team: TeamId) -> Rated {
        let (name, rating) = match row {
            Some(row) => (self.file.name(row).to_owned(), self.entries[row].rating),
            None => (self.profile.ledger_name(&self.roster, team), self.profile.rating.start.0),
        };
        Rated { team: self.roster.name(team).to_owned(), name, rating }
    }

    pub fn all(&self) -> Vec<Rated> {
        self.entries.iter().enumerate().map(|(row, entry)| self.rated_in(Some(row), entry.team)).collect()
    }

    fn set(&mut self, team: TeamId, rating: f64) {
        let row = self.row(team).unwrap_or_else(|| {
            self.file.append(&self.rated(team).name);
            self.entries.push(ratings::Entry { team, rating });
            self.entries.len() - 1
        });
        self.entries[row].rating = rating;
        self.file.set_rating(row, rating);
    }

    fn meet(&self, ratings: [f64; 2], home: bool) -> (Elo, Meeting) {
        (Elo::new(&self.profile.rating, ratings.map(Some)), Meeting { first: 0, second: 1, neutral: !home })
    }

    /// The chances in one game, as `prob` shows them.
    pub fn preview(&self, sides: &[Rated; 2], home: bool) -> Answer {
        let site = match (self.profile.sport, home) {
            (Sport::Chess, true) => "with White",
            (Sport::Chess, false) => "with either colour",
            (_, true) => "at home",
            (_, false) => "at a neutral site",
        };
        report::chances(sides, self.chances([sides[0].rating, sides[1].rating], home), site)
    }

    /// The first side's chances.
    fn chances(&self, ratings: [f64; 2], home: bool) -> Chances {
        let (elo, meeting) = self.meet(ratings, home);
        Chances::new(self.profile.draws.as_ref(), elo.gap(meeting), ratings[0].midpoint(ratings[1]))
    }

    /// A game to pick, whose teams are taken into `roster` as the user spells them.
    pub fn matchup(&self, teams: [TeamId; 2], home: bool, roster: &mut Roster) -> Result<Matchup> {
        let [first, second] = teams.map(|team| self.rated(team));
        let chances = self.chances([first.rating, second.rating], home);
        let (neutral, expected, draw) = (!home, chances.expected(), chances.draw);
        Ok(Matchup {
            home: roster.admit(&first.name)?,
            away: roster.admit(&second.name)?,
            neutral,
            expected,
            draw,
            result: None,
            starters: Default::default(),
        })
    }
}
