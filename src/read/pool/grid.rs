//! A table of a pool's sheets, turned if need be so that each row is an entrant's, and what its columns hold.

use super::cells;
use super::columns::{ENTRY, PICK, POINTS, SEASON, WEEK};
use crate::input::row::{Names, Row};
use crate::input::{Reading, header, value};
use crate::model::names::key;
use crate::model::{Roster, TeamId};

const SENT: Names = &["timestamp", "time stamp", "submitted", "submitted at", "completion time"];
const AWAY: Names = &["away", "away_team", "visitor"];
const HOME: Names = &["home", "home_team"];
const GAME: Names = &["game", "matchup"];
/// Words in the heading of a guess at the last game's total.
const GUESS_WORDS: [&str; 4] = ["tiebreak", "monday", "mnf", "guess"];
/// Headings that mean the same in a list of picks, and in a site's table the entrant's own score.
const MAY_BE_GUESS: Names = &["total", "total points", "total score"];
/// What a file's headings may be.
pub const HINTS: &[Names] = &[ENTRY, PICK, GAME, SENT];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    Name,
    Week,
    Season,
    Sent,
    Guess,
    /// A pick, of the game or for the points that the heading may name.
    Pick {
        game: Option<[TeamId; 2]>,
        points: Option<u32>,
    },
    /// The points of the pick in the column at this place.
    PointsOf(usize),
    Unused,
}

/// A cell, with the line that it is on.
pub type Cell<'a> = (&'a str, usize);

pub fn is_guess(heading: &str) -> bool {
    key(heading) == "tb" || GUESS_WORDS.iter().any(|word| key(heading).contains(word))
}

pub struct Grid<'a> {
    /// The header, and then the rows under it.
    pub rows: Vec<Vec<Cell<'a>>>,
    /// The rows above the header.
    pub titles: &'a [Row],
    /// Whether each row is one pick, and not a whole sheet.
    pub is_list: bool,
    roster: &'a Roster,
    reading: &'a Reading,
}

fn cells_of(row: &Row) -> Vec<Cell<'_>> {
    row.cells.iter().map(|cell| (cell.trim(), row.line)).collect()
}

impl<'a> Grid<'a> {
    /// `None` if the rows are in none of the layouts.
    pub fn new(rows: &'a [Row], roster: &'a Roster, reading: &'a Reading) -> Option<Self> {
        let place = |row: &Row, names: Names| {
            reading.keys(&row.cells).iter().position(|cell| names.iter().any(|name| key(name) == *cell))
        };
        let games_in = |row: &Row| row.cells.iter().filter(|cell| cells::game(cell, roster).is_some()).count();
        let head = || rows.iter().enumerate().take(header::WITHIN);
        let from = |at: usize, is_list| Self {
            rows: rows[at..].iter().map(cells_of).collect(),
            titles: &rows[..at],
            is_list,
            roster,
            reading,
        };
        let is_list = |row: &Row| place(row, ENTRY).and(place(row, PICK)).is_some() && games_in(row) == 0;
        if let Some((at, row)) = head()
            .find(|(_, row)| is_list(row) || games_in(row) > 1 || games_in(row) == 1 && place(row, ENTRY).is_some())
        {
            return Some(from(at, is_list(row)));
        }
        if let Some((at, _)) = head()
            .find(|(_, row)| place(row, ENTRY).is_some() && row.filled() > 1)
            .filter(|_| head().all(|(_, row)| games_in(row) == 0))
        {
            return Some(from(at, false));
        }
        let with_sides = head().find(|(_, row)| place(row, AWAY).and(place(row, HOME)).is_some()).map(|(at, _)| at);
        let first_game = head().find(|(_, row)| games_in(row) == 1).map(|(at, _)| at);
        let names = |at: &usize| {
            rows[*at].filled() > 1 && rows[*at].cells.iter().all(|cell| !POINTS.contains(&key(cell).as_str()))
        };
        let at = with_sides.or_else(|| (0..first_game?).rev().find(names).or(first_game?.checked_sub(1)))?;
        Some(from(at, false).turned())
    }

    /// A table with a column for each entrant, as one with a row for each. A column with no name, or that is headed as
    /// points, goes with the one before it.
    fn turned(self) -> Self {
        let (header, body) = (&self.rows[0], &self.rows[1..]);
        let at = |row: &Vec<Cell<'a>>, column: usize| row.get(column).copied().unwrap_or(("", row[0].1));
        let width = self.rows.iter().map(Vec::len).max().unwrap_or_default();
        let is_among =
            |column: usize, names: Names| names.iter().any(|name| key(name) == self.reading.key(at(header, column).0));
        let label = (0..width).find(|&column| {
            is_among(column, AWAY) || body.iter().any(|row| cells::game(at(row, column).0, self.roster).is_some())
        });
        let is_entrant = |&column: &usize| {
            let has_picks = body.iter().any(|row| cells::pick(at(row, column).0, self.roster).is_ok());
            Some(column) != label
                && has_picks
                && !is_among(column, HOME)
                && !is_among(column, &["favorite", "favourite", "underdog"])
        };
        let week = (0..width).find(|&column| is_among(column, WEEK));
        let mut rows = Vec::new();
        for part in
            body.chunk_by(|a, b| week.is_none_or(|week| at(b, week).0.is_empty() || at(a, week).0 == at(b, week).0))
        {
            let (line, week) = (header[0].1, week.map_or(("", 0), |week| at(&part[0], week)));
            let labels = part.iter().flat_map(|row| [at(row, label.unwrap_or_default()), ("points", line)]);
            rows.push([("entry", line), ("week", line)].into_iter().chain(labels).collect());
            for column in (0..width).filter(is_entrant) {
                let points = |row| {
                    Some(at(row, column + 1)).filter(|_| {
                        column + 1 < width
                            && !is_entrant(&(column + 1))
                            && (at(header, column + 1).0.is_empty()
                                || POINTS.iter().any(|name| key(at(header, column + 1).0).ends_with(&key(name))))
                    })
                };
                let cells = part.iter().flat_map(|row| [at(row, column), points(row).unwrap_or(("", line))]);
                rows.push([at(header, column), week].into_iter().chain(cells).collect());
            }
        }
        Self { rows, ..self }
    }

    /// Whether a row starts another table under the first, as a new week's does.
    pub fn is_header(&self, row: &[Cell]) -> bool {
        let is_repeat =
            row.iter().zip(&self.rows[0]).take(2).all(|(cell, first)| cell.0 == first.0 && !cell.0.is_empty());
        is_repeat
            || !self.is_list
                && row.iter().skip(1).take(6).any(|cell| cell.0.len() > 5 && cells::game(cell.0, self.roster).is_some())
    }

    /// What each column holds, under the header at `at`. A total is a guess only if guesses `are_expected`, or in a list.
    pub fn roles(&self, at: usize, are_expected: bool) -> Vec<Role> {
        let (header, mut roles) = (&self.rows[at], Vec::<Role>::new());
        let keys: Vec<_> = header.iter().map(|cell| self.reading.key(cell.0)).collect();
        let first_of =
            |names: Names| names.iter().find_map(|name| keys.iter().position(|heading| *heading == key(name)));
        let has_guess = header.iter().any(|cell| is_guess(cell.0));
        let named = [(ENTRY, Role::Name), (WEEK, Role::Week), (SEASON, Role::Season), (SENT, Role::Sent)]
            .map(|(names, role)| (first_of(names), role));
        let total = first_of(MAY_BE_GUESS).filter(|_| !has_guess && (are_expected || self.is_list));
        for (column, &(heading, _)) in header.iter().enumerate() {
            let below = || {
                self.rows[at + 1..]
                    .iter()
                    .take(20)
                    .filter_map(|row| row.get(column))
                    .map(|cell| cell.0)
                    .filter(|cell| !value::is_missing(cell))
            };
            let holds_picks =
                || 2 * below().filter(|cell| cells::pick(cell, self.roster).is_ok()).count() > below().count();
            let (game, is_about_points) = (
                cells::game(heading, self.roster),
                ["points", "confidence", "pts"].iter().any(|word| keys[column].contains(word)),
            );
            let last_pick = column.checked_sub(1).filter(|&before| {
                matches!(roles[before], Role::Pick { .. }) || roles[before] == Role::Guess && heading == "points"
            });
            let same_game = roles
                .iter()
                .position(|role| game.is_some() && matches!(role, Role::Pick { game: other, .. } if *other == game));
            let holds_numbers = || below().all(|cell| value::number(cell).is_ok()) && below().next().is_some();
            // "Points" after the last of a site's games is the entrant's score, unless every game has such a column.
            let is_paired = |before: usize| {
                roles.iter().filter(|role| matches!(role, Role::Pick { .. })).count() == 1
                    || before > 0 && matches!(roles[before - 1], Role::PointsOf(_))
            };
            roles.push(match named.iter().find(|(place, _)| *place == Some(column)) {
                Some(&(_, role)) => role,
                None if total == Some(column) || is_guess(heading) && !holds_picks() => Role::Guess,
                None if self.is_list && first_of(PICK) == Some(column) => Role::Pick { game: None, points: None },
                None if self.is_list => {
                    first_of(PICK).filter(|_| first_of(POINTS) == Some(column)).map_or(Role::Unused, Role::PointsOf)
                }
                None => match (same_game.filter(|_| holds_numbers()), last_pick) {
                    (Some(pick), _) => Role::PointsOf(pick),
                    (_, Some(pick)) if (is_about_points || heading.is_empty()) && !holds_picks() && is_paired(pick) => {
                        Role::PointsOf(pick)
                    }
                    _ if game.is_some() => Role::Pick { game, points: None },
                    _ if holds_picks() && column > 0 => Role::Pick { game, points: value_in(heading) },
                    _ => Role::Unused,
                },
            });
        }
        if !roles.contains(&Role::Name) {
            let is_name = |&column: &usize| {
                roles[column] == Role::Unused
                    && !self.rows[at + 1..]
                        .iter()
                        .take(3)
                        .all(|row| row.get(column).is_none_or(|cell| value::number(cell.0).is_ok()))
            };
            let by_heading = (0..roles.len()).filter(is_name).find(|&column| keys[column].contains("name"));
            by_heading.or((0..roles.len()).find(is_name)).into_iter().for_each(|column| roles[column] = Role::Name);
        }
        roles
    }
}

/// The value that a heading such as `16` or `16 points` gives its column's picks.
fn value_in(heading: &str) -> Option<u32> {
    let word = key(heading);
    ["points", "point", "pts", "pt", ""].iter().find_map(|unit| word.strip_suffix(unit)?.parse().ok())
}
