//! A file of games: nflverse's, FiveThirtyEight's, or a plain one.

mod calendar;
pub mod checks;
mod row;
mod starters;

use crate::input::Source;
use crate::input::row::Names;
use crate::input::sheet::Sheet;
use crate::model::{Error, Notes, Result, Roster, Schedule, limits};
use crate::profile::{Profile, Sport};

pub const HOME: Names = &["home_team", "home", "team1", "team a", "home club", "host"];
pub const AWAY: Names = &["away_team", "away", "team2", "team b", "away club", "visitor", "visiting team", "road team"];
const HOME_SCORE: Names =
    &["home_score", "score1", "score a", "score home", "home points", "home pts", "home goals", "fthg", "hg"];
const AWAY_SCORE: Names = &[
    "away_score",
    "score2",
    "score b",
    "score away",
    "away points",
    "away pts",
    "away goals",
    "ftag",
    "ag",
    "visitor score",
];
/// The columns that every file of games has.
pub const REQUIRED: &[Names] = &[HOME, AWAY, HOME_SCORE, AWAY_SCORE];

const BUNDLED: &[u8] = include_bytes!("../../../data/nfl-2016-2019.csv");
/// The week after which the bundled seasons are shown when the user chooses none.
pub const BUNDLED_WEEK: u16 = 9;

/// `undated` is the season of a file with no seasons or dates.
pub fn open(source: &Source, profile: &Profile, undated: Option<i32>, notes: &mut Notes) -> Result<Schedule> {
    from_sheet(&Sheet::open(source, REQUIRED)?, source, profile, undated, notes)
}

/// The real seasons that ship in the binary.
pub fn bundled(profile: &Profile) -> Result<Schedule> {
    open(&Source::bytes("the bundled seasons", BUNDLED), profile, None, &mut Notes::default())
}

pub fn from_sheet(
    sheet: &Sheet,
    source: &Source,
    profile: &Profile,
    undated: Option<i32>,
    notes: &mut Notes,
) -> Result<Schedule> {
    let nfl = (profile.sport == Sport::Nfl).then_some(&profile.nfl);
    let mut read = || {
        let mut roster = nfl.map_or_else(Roster::default, |rules| rules.divisions.roster.clone());
        let (mut listed, starters) = row::read_all(sheet, &mut roster, source.date_order)?;
        if listed.is_empty() {
            return Err(Error::at(sheet.header.line, "there are no games under the header"));
        }
        limits::check(roster.len(), limits::TEAMS, "teams")?;
        let weeks_given = listed.iter().all(|row| row.week.is_some());
        calendar::place(&mut listed, nfl, undated, notes)?;
        let games = listed.into_iter().map(|row| row.game).collect();
        let mut schedule = Schedule { source: source.name().to_owned(), roster, games, starters };
        schedule.sort();
        checks::check_repeats(&schedule, nfl.is_some(), weeks_given, notes)?;
        if nfl.is_none() {
            checks::warn_of_near_matches(&schedule, notes);
        }
        Ok(schedule)
    };
    read().map_err(|error| source.blame(error))
}
