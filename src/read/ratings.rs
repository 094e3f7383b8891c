//! A table of names and ratings.

use std::collections::HashMap;

use crate::input::Source;
use crate::input::date::Dates;
use crate::input::row::{Column, Names, Row};
use crate::input::sheet::Sheet;
use crate::input::value;
use crate::model::names::{key, quoted};
use crate::model::{Error, Notes, Result, Roster, TeamId};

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
    check_for_sum(sheet, names, ratings)?;
    sheet.each(|row| {
        let team = roster.admit(row.name(names)?)?;
        if let Some(earlier) = lines.insert(team, row.line) {
            return Err(Error::new(format!("{} is also on line {earlier}", quoted(row.text(names)))));
        }
        Ok(RatingRow { team, rating: row.required(ratings, value::rating)? })
    })
}

/// Refuses a spreadsheet's own row of totals. A club may be called Total, so the number must fit too.
fn check_for_sum(sheet: &Sheet, names: Column, ratings: Column) -> Result<()> {
    let is_summary = |row: &&Row| {
        ["total", "sum", "grandtotal", "average", "avg", "mean"]
            .iter()
            .any(|word| key(row.text(names)).trim_end_matches('s') == *word)
    };
    let number = |row: &Row| value::number(row.text(ratings)).ok();
    let others: Vec<f64> = sheet.rows.iter().filter(|row| !is_summary(row)).filter_map(number).collect();
    let sum: f64 = others.iter().sum();
    let fits = |value: f64| {
        others.len() > 1 && [sum, sum / others.len() as f64].iter().any(|made| (made - value).abs() <= 0.5)
    };
    match sheet.rows.iter().filter(is_summary).find(|row| number(row).is_some_and(fits)) {
        Some(row) => Err(Error::at(row.line, format!("{} sums up the other rows; delete it", quoted(row.text(names))))),
        None => Ok(()),
    }
}

pub fn open(source: &Source, roster: &mut Roster, notes: &mut Notes) -> Result<Vec<RatingRow>> {
    source.parse(notes, |bytes, notes| {
        let (rows, sheet) = match Sheet::parse(bytes, &[NAME, RATING], &source.reading) {
            Ok(sheet) => (entries(&sheet, roster)?, sheet),
            Err(error) => {
                let sheet = Sheet::parse(bytes, &BEFORE_GAME, &source.reading).map_err(|_| error)?;
                (first_ratings(&sheet, roster)?, sheet)
            }
        };
        sheet.audit(source.name(), &[], notes);
        Ok(rows)
    })
}

/// FiveThirtyEight's layout, which has both teams' ratings before each game.
const BEFORE_GAME: [Names; 5] = [&["date"], &["team1"], &["elo1", "elo1_pre"], &["team2"], &["elo2", "elo2_pre"]];

/// Each team's rating before its earliest game.
fn first_ratings(sheet: &Sheet, roster: &mut Roster) -> Result<Vec<RatingRow>> {
    let columns = BEFORE_GAME.iter().map(|names| sheet.require(names)).collect::<Result<Vec<_>>>()?;
    let dates = Dates::new(sheet.reading.date_order, sheet.rows.iter().map(|row| row.text(columns[0])));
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
