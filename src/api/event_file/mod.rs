//! A Swiss under way, kept as a TRF.

mod engine;
mod entries;
mod results;

use std::path::Path;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;

use super::answer::Answer;
use super::event::{self, ChessEvent, PairOptions, SwissTerms};
use crate::chess::{Bye, Colour, Entrant, Entry, Event, EventFormat, PlayerId, Settings};
use crate::input::Source;
use crate::model::{Error, Note, Notes, Remedy, Result};
use crate::read::chess::players;
use crate::results::{EntryList, Pairings};
use crate::store;
use crate::trf::{self, Document};
pub use engine::EngineOptions;
pub use entries::{ByeOptions, LateEntry, WithdrawOptions};

/// A new Swiss.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct StartOptions {
    /// The event's.
    pub name: String,
    /// Its first day, for rating rules that go by age; by default today.
    pub date: Option<Date>,
    /// Its length, first colour and acceleration.
    pub terms: SwissTerms,
}

impl StartOptions {
    /// An event of so many rounds.
    pub fn new(name: &str, rounds: usize) -> Self {
        Self { name: name.into(), date: None, terms: SwissTerms { rounds: Some(rounds), ..SwissTerms::default() } }
    }
}

/// A Swiss that a director is running: a TRF in memory, and the changes that can be made to it.
///
/// A change that fails leaves the event as it was. [`EventFile::update`] makes changes to a file on disk.
///
/// ```
/// use elocast::options::{PairOptions, StartOptions};
/// use elocast::{EventFile, Source};
///
/// let players = Source::bytes("the entries", "name,rating\nAda,1900\nBo,1800\nCy,1700\nDi,1600\n");
/// let mut file = EventFile::start(&players, &StartOptions::new("Club night", 3))?;
/// assert_eq!(file.pair(&PairOptions::default())?.boards[0].white.player.name, "Ada");
/// file.enter_results(None, &["1=1-0", "Bo=drew"])?;
/// assert!(file.to_bytes()?.starts_with(b"012 Club night"));
/// # Ok::<(), elocast::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct EventFile {
    document: Document,
    notes: Notes,
}

impl EventFile {
    /// Starts a Swiss from a table with a column of names and, if there are any, one of ratings.
    pub fn start(list: &Source, options: &StartOptions) -> Result<Self> {
        let mut notes = Notes::default();
        let players = players::open(list, &mut notes)?;
        let mut settings =
            Settings { name: options.name.clone(), format: Some(EventFormat::Swiss), ..Settings::default() };
        trf::note_start_date(
            &mut settings,
            options.date.unwrap_or_else(|| Offset::UTC.to_datetime(Timestamp::now()).date()),
        );
        let entrants = players.into_iter().map(Entrant::from).collect();
        let mut event = Event::new(settings, entrants, &mut notes).map_err(|error| list.blame(error))?;
        if !event.players().is_sorted_by(|above, below| above.rating >= below.rating) {
            notes.warn(
                "the list's own starting numbers are not in order of rating; delete that column to seed by rating",
            );
        }
        options.terms.apply(&mut event, &mut notes)?;
        event.settings.initial_colour.get_or_insert(Colour::White);
        Ok(Self::of_new_event(event, notes))
    }

    /// Makes a TRF of an event from any kind of file.
    pub fn from_event(event: &ChessEvent) -> Self {
        let (event, notes) = event.parts();
        Self::of_new_event(event.clone(), notes.clone())
    }

    fn of_new_event(event: Event, mut notes: Notes) -> Self {
        trf::warn_of_losses(event.players(), &mut notes);
        Self { document: Document::new(event), notes }
    }

    /// Reads a TRF.
    pub fn read(source: &Source) -> Result<Self> {
        let mut notes = Notes::default();
        Ok(Self { document: Document::open(source, &mut notes)?, notes })
    }

    /// Reads a TRF afresh, makes `change` and saves it, while other writers wait. If anything fails, the file stays as
    /// it was.
    pub fn update<T>(file: &Source, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let path = file.path_to_save()?;
        // Otherwise a mistyped name would leave a lock file behind.
        std::fs::metadata(path).map_err(|cause| store::failure(path, "read", cause))?;
        let _lock = store::lock(path)?;
        let mut event = Self::read(file)?;
        let outcome = change(&mut event).map_err(|error| error.in_file(file.name()))?;
        if event.document.is_changed() {
            store::replace(path, &event.to_bytes().map_err(|error| error.in_file(file.name()))?)?;
        }
        Ok(outcome)
    }

    /// Saves it to a file that does not exist yet, whose name ends in `.trf`.
    pub fn create(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        if !trf::EXTENSIONS.contains(&store::extension(path).as_str()) {
            return Err(Error::new("the event's file must end in .trf").in_file(path.display()));
        }
        store::create(path, &self.to_bytes()?)
    }

    /// The TRF, with every line that is still true as it was read. [`ChessEvent::from_bytes`] ranks and forecasts it.
    /// It fails if the file's encoding cannot hold a new player's name.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        self.document.to_bytes()
    }

    /// The notes from reading it. Every answer repeats them.
    pub fn notes(&self) -> &[Note] {
        self.notes.all()
    }

    /// Makes `change` on a copy, which replaces the event only if all of it succeeds.
    fn change<T>(&mut self, change: impl FnOnce(&mut Event, &mut Notes) -> Result<T>) -> Result<Answer<T>> {
        let (mut event, mut notes) = (self.document.event.clone(), self.notes.clone());
        let value = change(&mut event, &mut notes)?;
        self.document.event = event;
        Ok(Answer::new(value, &notes))
    }

    /// The players, by starting number.
    pub fn entry_list(&self) -> Answer<EntryList> {
        Answer::new(EntryList::new(&self.document.event), &self.notes)
    }

    /// Pairs the next round by FIDE's Dutch system, and adds it.
    pub fn pair(&mut self, options: &PairOptions) -> Result<Answer<Pairings>> {
        self.change(|event, notes| {
            let (lineup, pairings) = event::pair(event, options, notes)?;
            event.publish(&lineup).map(|()| pairings)
        })
    }

    /// Takes back the last round's pairings, which must have no results, and gives its number.
    pub fn unpair(&mut self) -> Result<Answer<usize>> {
        self.change(|event, notes| {
            let round = event.unpair()?;
            // Changes made while the round stood paired begin with the next one.
            let is_out = |id, round| event.entry(id, round) == Entry::Bye(Bye::Zero);
            for (now, remedy, words) in [
                (false, Remedy::Withdraw, format!("in round {round} but not the next")),
                (true, Remedy::CancelBye, format!("not in round {round} but in the next")),
            ] {
                let changes = |&id: &PlayerId| is_out(id, round) == now && is_out(id, round + 1) != now;
                let players: Vec<_> = event.ids().filter(changes).collect();
                if !players.is_empty() {
                    notes.warn_with(remedy, format!("{words}: {}", event.names(&players)));
                }
            }
            Ok(round)
        })
    }
}
