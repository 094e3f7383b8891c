//! A file of games, in our layout or a site's.

mod calendar;
pub mod chances;
pub mod checks;
mod choice;
pub mod columns;
mod league_calendar;
mod row;
mod sides;
mod stage;
mod starters;

use crate::input::Source;
use crate::input::sheet::Sheet;
use crate::model::Remedy;
use crate::model::{Error, Notes, Result, Roster, Schedule, limits};
use crate::profile::{Profile, Sport};
pub use columns::REQUIRED;
use sides::Layout;

const BUNDLED: &[u8] = include_bytes!("../../../data/nfl-2016-2019.csv");
/// The week after which the bundled seasons are shown when the user chooses none.
pub const BUNDLED_WEEK: u16 = 9;

/// What the user has said of the games in a file.
#[derive(Debug, Clone, Copy, Default)]
pub struct Known<'a> {
    /// The season of a file with no seasons or dates.
    pub undated: Option<i32>,
    /// The one of a league's divisions to keep, or `all`.
    pub division: Option<&'a str>,
}

pub fn open(source: &Source, profile: &Profile, known: Known, notes: &mut Notes) -> Result<Schedule> {
    let sheet =
        source.parse(notes, |bytes, _| Sheet::parse_only(bytes, REQUIRED, &source.reading, &columns::is_wanted))?;
    from_sheet(sheet, source, profile, known, notes)
}

/// The real seasons that ship in the binary.
pub fn bundled(profile: &Profile) -> Result<Schedule> {
    open(&Source::bytes("the bundled seasons", BUNDLED), profile, Known::default(), &mut Notes::default())
}

pub fn from_sheet(
    mut sheet: Sheet,
    source: &Source,
    profile: &Profile,
    known: Known,
    notes: &mut Notes,
) -> Result<Schedule> {
    let nfl = (profile.sport == Sport::Nfl).then_some(&profile.nfl);
    let read = || {
        let mut roster = nfl.map_or_else(Roster::default, |rules| rules.divisions.roster.clone());
        let layout = Layout::new(&sheet, notes)?;
        choice::keep_games(&mut sheet, &layout, notes);
        let mut matters = columns::MATTERS.to_vec();
        if nfl.is_some() {
            choice::keep_modern_seasons(&mut sheet, &layout, &roster, notes)?;
        } else {
            choice::keep_division(&mut sheet, known.division)?;
            checks::check_copied_rows(&sheet, &layout)?;
            matters.extend(columns::MATTERS_IN_LEAGUE);
        }
        let (mut listed, starters) = row::read_all(&sheet, &layout, &mut roster, notes)?;
        if listed.is_empty() {
            return Err(Error::at(sheet.header.line, "there are no games under the header"));
        }
        limits::check(roster.len(), limits::TEAMS, "teams")?;
        sheet.audit(source.name(), &matters, notes);
        if sheet.places(columns::HOME_PROB).is_some() {
            let message = format!("{}: the column \"home_prob\" is not used in a file of games", source.name());
            notes.warn_with(Remedy::OwnChances, message);
        }
        if nfl.is_none() {
            let by_year = sheet.places(columns::SEASON).is_some_and(|(name, _)| name == "year");
            league_calendar::settle_seasons(&mut listed, by_year, notes);
        }
        drop(sheet);
        let weeks_given = listed.iter().all(|row| row.week.is_some());
        calendar::place(&mut listed, nfl, known.undated, notes)?;
        let games = listed.into_iter().map(|row| row.game).collect();
        let mut schedule =
            Schedule { source: source.name().to_owned(), roster, games, starters, own: Default::default() };
        schedule.sort();
        checks::check_repeats(&schedule, nfl.is_some(), weeks_given, notes)?;
        if nfl.is_none() {
            checks::warn_of_near_matches(&schedule, notes);
        }
        Ok(schedule)
    };
    read().map_err(|error| source.blame(error))
}
