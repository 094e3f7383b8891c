//! A pool's files: how popular each pick is, and a saved sheet.

use std::collections::HashMap;
use std::str::FromStr;

use crate::input::Source;
use crate::input::row::Names;
use crate::input::sheet::Sheet;
use crate::input::value;
use crate::model::Remedy;
use crate::model::names::quoted;
use crate::model::{Error, Faults, Notes, Result};
use crate::pool::{LockedPick, MOST_POINTS, OwnChance, Pick, Slate};

const TEAM: Names = &["team", "pick", "name", "player", "winner"];
const POPULARITY: Names = &[
    "popularity",
    "share",
    "pick share",
    "picked",
    "percent",
    "pct",
    "pick pct",
    "pick percent",
    "percent picked",
    "public",
    "pick %",
];
const PICK: Names = &["pick", "pick team", "picked team", "my pick", "selection", "team", "winner"];
const OPPONENT: Names = &["opponent", "over"];
const POINTS: Names = &["points", "confidence", "confidence points", "pts", "value", "rank"];

/// A share as it was typed.
#[derive(Debug, Clone, Copy)]
struct Share {
    number: f64,
    has_percent_sign: bool,
}

impl Share {
    fn parse(text: &str) -> Result<Self> {
        let digits = text.trim().strip_suffix('%');
        let number = value::number(digits.unwrap_or(text).trim())?;
        if !(0.0..=100.0).contains(&number) {
            return Err(Error::new(format!("{} is not a share from 0 to 1, or from 0% to 100%", quoted(text))));
        }
        Ok(Self { number, has_percent_sign: digits.is_some() })
    }

    fn fraction(self, bare_is_percent: bool) -> f64 {
        if self.has_percent_sign || bare_is_percent { self.number / 100.0 } else { self.number }
    }
}

/// The points put on one game.
fn points(text: &str) -> Result<u32> {
    value::whole(text.trim(), 0, MOST_POINTS.into()).map(|points| points as u32)
}

impl FromStr for LockedPick {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (team, value) = text.rsplit_once('=').map_or((text, None), |(team, value)| (team, Some(value)));
        Ok(Self { team: team.trim().to_owned(), points: value.map(points).transpose()? })
    }
}

impl FromStr for OwnChance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (team, value) = text.rsplit_once('=').ok_or_else(|| Error::new("write it as 'KC=0.7' or 'KC=70%'"))?;
        Ok(Self { team: team.trim().to_owned(), chance: value::chance(value)? })
    }
}

/// The share of the pool on the home side of each game, where the file has it.
pub fn popularity(source: &Source, slate: &Slate, notes: &mut Notes) -> Result<Vec<Option<f64>>> {
    source.table(&[TEAM, POPULARITY], &["confidence"], notes, |sheet, notes| home_shares(sheet, slate, notes))
}

fn home_shares(sheet: &Sheet, slate: &Slate, notes: &mut Notes) -> Result<Vec<Option<f64>>> {
    let (teams, shares) = (sheet.require(TEAM)?, sheet.require(POPULARITY)?);
    let mut listed = HashMap::new();
    sheet.each(|row| {
        let team = row.required(teams, |name| slate.roster.find(name))?;
        let Some(share) = row.optional(shares, Share::parse)? else { return Ok(()) };
        if let Some((earlier, _)) = listed.insert(team, (row.line, share)) {
            return Err(Error::new(format!("{} is also on line {earlier}", quoted(row.text(teams)))));
        }
        if !slate.games.iter().any(|game| game.home == team || game.away == team) {
            notes.warn(format!("{} has a popularity but no game on this sheet", slate.roster.name(team)));
        }
        Ok(())
    })?;
    let percents = listed.values().any(|(_, share)| !share.has_percent_sign && share.number > 1.0);
    let mut faults = Faults::default();
    let mut home_shares = Vec::new();
    for game in &slate.games {
        let sides = [game.home, game.away].map(|team| listed.get(&team).copied());
        home_shares.push(match sides {
            [Some((other, home)), Some((line, away))] => {
                let [home, away] = [home, away].map(|share| share.fraction(percents));
                // Published shares leave out those who made no pick, so they may fall a little short.
                if !(0.8..=1.05).contains(&(home + away)) {
                    let sum = (home + away) * 100.0;
                    faults.at(
                        line,
                        format!("this share and its opponent's on line {other} add up to {sum:.0}%, not 100%"),
                    );
                }
                Some(home / (home + away))
            }
            [Some((line, share)), None] | [None, Some((line, share))] => {
                if percents && !share.has_percent_sign && share.number > 0.0 && share.number < 1.0 {
                    faults.at(line, format!("{} is ambiguous among percentages; write it with a % sign", share.number));
                }
                let share = share.fraction(percents);
                Some(if sides[0].is_some() { share } else { 1.0 - share })
            }
            [None, None] => None,
        });
    }
    faults.finish()?;
    if home_shares.iter().all(Option::is_none) {
        return Err(Error::new(format!("no row is about a game of {}", slate.title)));
    }
    Ok(home_shares)
}

/// A saved sheet's picks, each with its game's place in `slate`. Without a points column each is worth 1.
pub fn saved_sheet(source: &Source, slate: &Slate, notes: &mut Notes) -> Result<Vec<(usize, Pick)>> {
    source.table(&[PICK], &["confidence"], notes, |sheet, notes| picks(sheet, slate, notes))
}

fn picks(sheet: &Sheet, slate: &Slate, notes: &mut Notes) -> Result<Vec<(usize, Pick)>> {
    let (teams, opponents, values) = (sheet.require(PICK)?, sheet.column(OPPONENT)?, sheet.column(POINTS)?);
    if values.is_none() {
        notes.info("the sheet has no points column, so each pick is worth 1");
    }
    let mut lines = HashMap::new();
    let mut picks = sheet.each(|row| {
        let find = |name| slate.roster.find(name);
        let place = slate.locate(row.required(teams, find)?, row.optional(opponents, find)?);
        let (game, side) = place.map_err(|cause| cause.remedy(Remedy::Week))?;
        if let Some(earlier) = lines.insert(game, row.line) {
            return Err(Error::new(format!("this game is also picked on line {earlier}")));
        }
        Ok((game, Pick { side, points: values.map_or(Ok(1), |column| row.required(column, points))? }))
    })?;
    match slate.games.len() - picks.len() {
        0 => {}
        _ if picks.is_empty() => return Err(Error::new("the sheet has no picks")),
        missing => notes.warn(format!("the sheet has no pick for {missing} of the {} games", slate.games.len())),
    }
    // Some pools do repeat values, and a straight sheet has nothing but 1.
    let mut first_lines = HashMap::new();
    for (row, (_, pick)) in sheet.rows.iter().zip(&picks).filter(|_| picks.iter().any(|(_, pick)| pick.points > 1)) {
        if let Some(earlier) = first_lines.insert(pick.points, row.line).filter(|_| pick.points > 0) {
            notes.warn(format!(
                "line {}: the value {} is also used on line {earlier}; most pools allow each value once",
                row.line, pick.points
            ));
        }
    }
    picks.sort_by_key(|&(game, _)| game);
    Ok(picks)
}
