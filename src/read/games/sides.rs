//! Who played whom, where, and with what score, in any of the ways that tables lay that out.

use super::columns::{self, Sides};
use crate::input::row::{Column, Row};
use crate::input::sheet::Sheet;
use crate::input::value;
use crate::model::names::{key, quoted};
use crate::model::{Error, Notes, Remedy, Result, Score};

pub type Pair = [Option<Column>; 2];

pub fn pair(sheet: &Sheet, [first, second]: Sides) -> Result<Pair> {
    Ok([sheet.column(first)?, sheet.column(second)?])
}

pub fn both<'a, T>(
    row: &'a Row,
    [first, second]: Pair,
    parse: impl Fn(&'a str) -> Result<T>,
) -> Result<[Option<T>; 2]> {
    Ok([row.optional(first, &parse)?, row.optional(second, &parse)?])
}

/// Where the first side played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Venue {
    Home,
    Away,
    Neutral,
}

fn venue(text: &str) -> Result<Venue> {
    match text.to_lowercase().as_str() {
        "h" | "vs" | "vs." | "v" | "home" => Ok(Venue::Home),
        "@" | "at" | "a" | "away" => Ok(Venue::Away),
        "n" | "neutral" => Ok(Venue::Neutral),
        _ => Err(Error::new(format!("{} is not @, N or empty", quoted(text)))),
    }
}

/// Such as `2 - 0`, `2½:1½` or `1-1 (4-3 pen.)`, in half points; nothing for the marks of a game not played.
fn whole_score(text: &str) -> Result<[Option<u16>; 2]> {
    if ["", "v", "vs", "p", "pp", "ppd", "postponed", "tbd", "tba"].contains(&key(text).as_str()) {
        return Ok([None; 2]);
    }
    let main = text.split(|c: char| c == '(' || c == '*' || c.is_alphabetic()).next().unwrap_or_default();
    let sides = main
        .split_once(['-', '\u{2013}', '\u{2014}', '\u{2212}', ':'])
        .map(|(first, second)| [first, second].map(|side| value::half_points(side.trim())));
    match sides {
        Some([Ok(first), Ok(second)]) => Ok([Some(first), Some(second)]),
        _ => Err(Error::new(format!("{} is not a score such as 2-1", quoted(text)))),
    }
}

enum Scores {
    Apart(Pair),
    Together(Column),
}

pub struct Layout {
    pub teams: [Column; 2],
    scores: Scores,
    /// For a table by winner and loser: the column that says where the winner played, if there is one.
    by_winner: Option<Option<Column>>,
}

impl Layout {
    pub fn new(sheet: &Sheet, notes: &mut Notes) -> Result<Self> {
        let teams = [sheet.require(columns::FIRST)?, sheet.require(columns::SECOND)?];
        let is_by_winner = columns::WINNER.iter().any(|name| key(name) == sheet.keys()[teams[0].index]);
        let by_winner = is_by_winner.then(|| venue_column(sheet, teams)).transpose()?;
        if by_winner == Some(None) {
            notes.warn("the file does not say who was at home, so every game counts as at a neutral site");
        }
        let names = if is_by_winner { columns::WINNER_SCORES } else { columns::SCORES };
        let twins = match columns::RENAMED_TWINS.map(|names| sheet.places(names)) {
            [Some((name, first)), Some((_, second))] => Some((name, [first, second].concat())),
            _ => sheet.places(columns::TWIN_SCORES),
        };
        let scores = match (pair(sheet, names)?, twins) {
            ([None, None], Some((name, mut places))) if places.len() == 2 => {
                places.rotate_left(usize::from(teams[0].index > teams[1].index));
                Scores::Apart([Some(sheet.column_at(places[0], name)?), Some(sheet.column_at(places[1], name)?)])
            }
            ([None, None], _) => sheet.column(columns::WHOLE_SCORE)?.map_or(Scores::Apart([None; 2]), Scores::Together),
            _ => Scores::Apart([Some(sheet.require(names[0])?), Some(sheet.require(names[1])?)]),
        };
        Ok(Self { teams, scores, by_winner })
    }

    /// A file without scores is a schedule, unless they seem to be there under other names. Call it once every other
    /// column is taken.
    pub fn check_scores(&self, sheet: &Sheet, notes: &mut Notes) -> Result<()> {
        let Scores::Apart([None, None]) = self.scores else { return Ok(()) };
        let holds = |test: fn(&str) -> bool| {
            let places = sheet
                .left_out()
                .into_iter()
                .filter(|&at| sheet.values(at).next().is_some() && sheet.values(at).all(test));
            places.map(|at| quoted(sheet.header.cells.get(at).trim())).collect::<Vec<_>>()
        };
        let (numbers, results) = (
            holds(|cell| value::half_points(cell).is_ok()),
            holds(|cell| !cell.contains(':') && whole_score(cell).is_ok()),
        );
        if numbers.len() > 1 || !results.is_empty() {
            let found = if results.is_empty() { numbers } else { results }.join(", ");
            let message = format!(
                "the header lacks home_score and away_score, or score for both in one cell\nthey may be among {found}"
            );
            return Err(Error::at(sheet.header.line, message).remedy(Remedy::Columns));
        }
        notes.info_with(Remedy::Columns, "the file has no columns of scores, so every game is still to come");
        Ok(())
    }

    /// The first side's score first.
    pub fn score(&self, row: &Row) -> Result<Option<Score>> {
        let halves = match self.scores {
            Scores::Apart(columns) => both(row, columns, value::half_points)?,
            Scores::Together(column) => row.optional(column, whole_score)?.unwrap_or_default(),
        };
        match halves {
            [Some(first), Some(second)] if self.by_winner.is_some() && first < second => {
                Err(Error::new("the winner has the lower score"))
            }
            [Some(first), Some(second)] => Ok(Some(Score::from_halves(first, second))),
            [None, None] => Ok(None),
            _ => Err(Error::new("only one team has a score; give both, or neither for an unplayed game")),
        }
    }

    pub fn venue(&self, row: &Row) -> Result<Venue> {
        match self.by_winner {
            None => Ok(Venue::Home),
            Some(None) => Ok(Venue::Neutral),
            // Not `optional`, as a lone @ may have lost or gained a spreadsheet's apostrophe but is never missing.
            Some(Some(column)) => {
                Some(row.text(column)).filter(|text| !value::is_missing(text)).map_or(Ok(Venue::Home), venue)
            }
        }
    }
}

/// The column called `at`, or else one between the teams' that holds only such marks, whatever a program has named it.
fn venue_column(sheet: &Sheet, teams: [Column; 2]) -> Result<Option<Column>> {
    let mut between = teams[0].index.min(teams[1].index) + 1..teams[0].index.max(teams[1].index);
    let is_marks = |&at: &usize| {
        let has_no_name = sheet.keys()[at].is_empty() || sheet.values(at).next().is_some();
        has_no_name && sheet.values(at).all(|cell| venue(cell.trim_start_matches('\'')).is_ok())
    };
    match sheet.column(columns::AT)? {
        None => between.find(is_marks).map(|at| sheet.column_at(at, columns::AT[0])).transpose(),
        named => Ok(named),
    }
}
