//! A table of names and ratings.

use std::collections::HashMap;
use std::path::Path;

use super::date::{DateOrder, Dates};
use super::sheet::{Names, Sheet};
use super::value;
use crate::model::names::quoted;
use crate::model::{Error, Result, Roster, TeamId, limits};
use crate::store;

pub const NAME: Names = &["team", "name", "player", "team name", "club"];
pub const RATING: Names = &["elo", "rating", "elo rating", "elo score"];

/// One row of a ratings file.
#[derive(Debug, Clone)]
pub struct Entry {
    pub team: TeamId,
    pub rating: f64,
}

/// A number on the Elo scale.
pub fn rating(text: &str) -> Result<f64> {
    let (low, high) = limits::RATINGS.into_inner();
    let rating = Some(value::number(text)?).filter(|rating| limits::RATINGS.contains(rating));
    rating.ok_or_else(|| Error::new(format!("{} is not a rating from {low} to {high}", quoted(text))))
}

/// An entry for each row of `sheet`. An open roster takes new names in.
pub fn entries(sheet: &Sheet, roster: &mut Roster) -> Result<Vec<Entry>> {
    let (names, ratings) = (sheet.require(NAME)?, sheet.require(RATING)?);
    sheet.check_sport(&[names], roster)?;
    let mut lines = HashMap::new();
    sheet.each(|row| {
        let team = row.required(names, |name| roster.admit(name))?;
        if let Some(earlier) = lines.insert(team, row.line) {
            return Err(Error::new(format!("{} is also on line {earlier}", quoted(row.text(names)))));
        }
        Ok(Entry { team, rating: row.required(ratings, rating)? })
    })
}

pub fn open(path: &Path, roster: &mut Roster, order: Option<DateOrder>) -> Result<Vec<Entry>> {
    let bytes = store::read(path, limits::FILE_BYTES)?;
    let read = match Sheet::from_bytes(&bytes, &[NAME, RATING]) {
        Ok(sheet) => entries(&sheet, roster),
        Err(error) => Sheet::from_bytes(&bytes, &BEFORE_GAME)
            .map_err(|_| error)
            .and_then(|games| first_ratings(&games, roster, order)),
    };
    read.map_err(|error| error.in_file(path.display()))
}

/// FiveThirtyEight's layout, which has both teams' ratings before each game.
const BEFORE_GAME: [Names; 5] = [&["date"], &["team1"], &["elo1", "elo1_pre"], &["team2"], &["elo2", "elo2_pre"]];

/// Each team's rating before its earliest game.
fn first_ratings(sheet: &Sheet, roster: &mut Roster, order: Option<DateOrder>) -> Result<Vec<Entry>> {
    let columns = BEFORE_GAME.iter().map(|names| sheet.require(names)).collect::<Result<Vec<_>>>()?;
    let dates = Dates::new(order, sheet.rows.iter().map(|row| row.text(columns[0])));
    let mut seen = Vec::new();
    for side in columns[1..].chunks(2) {
        seen.extend(sheet.each(|row| {
            let entry = Entry {
                team: row.required(side[0], |name| roster.admit(name))?,
                rating: row.required(side[1], rating)?,
            };
            Ok((row.required(columns[0], |text| dates.parse(text))?, entry))
        })?);
    }
    seen.sort_by_key(|(date, entry)| (entry.team, *date));
    seen.dedup_by_key(|(_, entry)| entry.team);
    Ok(seen.into_iter().map(|(_, entry)| entry).collect())
}
