//! A table of names and ratings.

use std::collections::HashMap;
use std::path::Path;

use super::sheet::{Names, Sheet};
use super::value;
use crate::model::names::quoted;
use crate::model::{Error, Result, Roster, TeamId, limits};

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
    let mut lines = HashMap::new();
    sheet.each(|row| {
        let team = row.required(names, |name| roster.admit(name))?;
        if let Some(earlier) = lines.insert(team, row.line) {
            return Err(Error::new(format!("{} is also on line {earlier}", quoted(row.text(names)))));
        }
        Ok(Entry { team, rating: row.required(ratings, rating)? })
    })
}

pub fn open(path: &Path, roster: &mut Roster) -> Result<Vec<Entry>> {
    entries(&Sheet::open(path, &[NAME, RATING])?, roster).map_err(|error| error.in_file(path.display()))
}
