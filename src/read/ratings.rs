//! A table of names and ratings.

use std::collections::HashMap;

use crate::input::Source;
use crate::input::date::{DateOrder, Dates};
use crate::input::row::Names;
use crate::input::sheet::Sheet;
use crate::input::value;
use crate::model::names::quoted;
use crate::model::{Error, Result, Roster, TeamId};

pub const NAME: Names = &["team", "name", "player", "team name", "club"];
pub const RATING: Names = &["elo", "rating", "elo rating", "elo score"];

/// One row of a ratings file.
#[derive(Debug, Clone)]
pub struct RatingRow {
    pub team: TeamId,
    pub rating: f64,
}

/// An entry for each row of `sheet`. An open roster takes new names in.
pub fn entries(sheet: &Sheet, roster: &mut Roster) -> Result<Vec<RatingRow>> {
    let (names, ratings) = (sheet.require(NAME)?, sheet.require(RATING)?);
    sheet.check_sport(&[names], roster)?;
    let mut lines = HashMap::new();
    sheet.each(|row| {
        let team = row.required(names, |name| roster.admit(name))?;
        if let Some(earlier) = lines.insert(team, row.line) {
            return Err(Error::new(format!("{} is also on line {earlier}", quoted(row.text(names)))));
        }
        Ok(RatingRow { team, rating: row.required(ratings, value::rating)? })
    })
}

pub fn open(source: &Source, roster: &mut Roster) -> Result<Vec<RatingRow>> {
    source.parse(|bytes| match Sheet::from_bytes(bytes, &[NAME, RATING]) {
        Ok(sheet) => entries(&sheet, roster),
        Err(error) => {
            first_ratings(&Sheet::from_bytes(bytes, &BEFORE_GAME).map_err(|_| error)?, roster, source.date_order)
        }
    })
}

/// FiveThirtyEight's layout, which has both teams' ratings before each game.
const BEFORE_GAME: [Names; 5] = [&["date"], &["team1"], &["elo1", "elo1_pre"], &["team2"], &["elo2", "elo2_pre"]];

/// Each team's rating before its earliest game.
fn first_ratings(sheet: &Sheet, roster: &mut Roster, order: Option<DateOrder>) -> Result<Vec<RatingRow>> {
    let columns = BEFORE_GAME.iter().map(|names| sheet.require(names)).collect::<Result<Vec<_>>>()?;
    let dates = Dates::new(order, sheet.rows.iter().map(|row| row.text(columns[0])));
    let mut seen = Vec::new();
    for side in columns[1..].chunks(2) {
        seen.extend(sheet.each(|row| {
            let entry = RatingRow {
                team: row.required(side[0], |name| roster.admit(name))?,
                rating: row.required(side[1], value::rating)?,
            };
            Ok((row.required(columns[0], |text| dates.parse(text))?, entry))
        })?);
    }
    seen.sort_by_key(|(date, entry)| (entry.team, *date));
    seen.dedup_by_key(|(_, entry)| entry.team);
    Ok(seen.into_iter().map(|(_, entry)| entry).collect())
}
