//! What one row says about its game.

use super::starters::Starters;
use super::{AWAY, AWAY_SCORE, HOME, HOME_SCORE};
use crate::input::date::{DateOrder, Dates};
use crate::input::row::{Column, Names, Row};
use crate::input::sheet::Sheet;
use crate::input::value;
use crate::model::adjustment::MOST_SPREAD;
use crate::model::names::{key, quoted};
use crate::model::{Context, Error, Game, Result, Roster, Score, StarterList, limits};

/// The part of the season that a row names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Regular,
    /// With its round, from 1, if the row says.
    Playoff(Option<u16>),
}

/// A row's game, before the calendar fills in what the row left out.
pub struct GameRow {
    pub game: Game,
    pub season: Option<i32>,
    pub week: Option<u16>,
    pub stage: Option<Stage>,
    pub neutral: Option<bool>,
}

type Pair = [Option<Column>; 2];

fn pair(sheet: &Sheet, home: Names, away: Names) -> Result<Pair> {
    Ok([sheet.column(home)?, sheet.column(away)?])
}

fn both<'a, T>(row: &'a Row, [home, away]: Pair, parse: impl Fn(&'a str) -> Result<T>) -> Result<[Option<T>; 2]> {
    Ok([row.optional(home, &parse)?, row.optional(away, &parse)?])
}

/// The rows, and the names of their starters.
pub fn read_all(sheet: &Sheet, roster: &mut Roster, order: Option<DateOrder>) -> Result<(Vec<GameRow>, StarterList)> {
    let (home, away) = (sheet.require(HOME)?, sheet.require(AWAY)?);
    let scores = pair(sheet, HOME_SCORE, AWAY_SCORE)?;
    let season = sheet.column(&["season", "year", "schedule season"])?;
    let week = sheet.column(&["week", "wk", "round", "matchday", "gameweek", "schedule week"])?;
    let date = sheet.column(&["gameday", "date", "game date", "match date", "schedule date"])?;
    let kind = sheet.column(&["game_type", "season_type", "playoff", "playoffs"])?;
    let (location, neutral) = (sheet.column(&["location", "site"])?, sheet.column(&["neutral", "neutral site"])?);
    let rest = pair(sheet, &["home_rest"], &["away_rest"])?;
    let spread = sheet.column(&["spread_line"])?;
    let moneylines = pair(sheet, &["home_moneyline"], &["away_moneyline"])?;
    if week.is_none() && date.is_none() {
        return Err(Error::at(sheet.header.line, "the header needs a date or a week column"));
    }
    sheet.check_sport(&[home, away], roster)?;
    let dates = Dates::new(order, date.iter().flat_map(|&column| sheet.rows.iter().map(move |row| row.text(column))));
    let mut starters = Starters::default();
    let starter_ids = pair(sheet, &["home_qb_id"], &["away_qb_id"])?;
    let starter_names = pair(sheet, &["home_qb_name", "home_qb", "qb1"], &["away_qb_name", "away_qb", "qb2"])?;
    let mut listed = sheet.each(|row| {
        let (home, away) =
            (row.required(home, |name| roster.admit(name))?, row.required(away, |name| roster.admit(name))?);
        if home == away {
            return Err(Error::new(format!("{} plays itself", roster.name(home))));
        }
        let score = match both(row, scores, |text| value::whole(text, 0, limits::SCORE.into()))? {
            [Some(home), Some(away)] => Some(Score { home: home as u16, away: away as u16 }),
            [None, None] => None,
            _ => return Err(Error::new("only one team has a score; give both, or neither for an unplayed game")),
        };
        let (ids, names) = (both(row, starter_ids, Ok)?, both(row, starter_names, Ok)?);
        let context = Context {
            rest: both(row, rest, |text| value::within(text, 0.0, 1_000.0))?,
            starters: [0, 1].map(|side| starters.enter(names[side], ids[side])),
            spread: row.optional(spread, |text| value::within(text, -MOST_SPREAD, MOST_SPREAD))?,
            market: match both(row, moneylines, implied_chance)? {
                [Some(home), Some(away)] => Some(home / (home + away)),
                _ => None,
            },
            spread_is_entered: false,
        };
        let (week, round) = row.optional(week, week_or_round)?.unwrap_or_default();
        let date = row.optional(date, |text| dates.parse(text))?;
        let at_venue =
            row.optional(location, |text| Ok(matches!(key(text).as_str(), "neutral" | "n" | "neutralsite")))?;
        Ok(GameRow {
            game: Game {
                season: 0,
                week: 0,
                date,
                home,
                away,
                neutral: false,
                playoff: false,
                score,
                context,
                line: row.line,
            },
            season: row.optional(season, year)?,
            week,
            stage: round.or(row.optional(kind, stage)?),
            neutral: row.optional(neutral, value::flag)?.or(at_venue),
        })
    })?;
    let names = starters.settle(listed.iter_mut().flat_map(|row| &mut row.game.context.starters).flatten());
    Ok((listed, names))
}

/// American odds as a chance, with the bookmaker's margin still in.
fn implied_chance(text: &str) -> Result<f64> {
    match value::number(text)? {
        odds if odds >= 100.0 => Ok(100.0 / (odds + 100.0)),
        odds if odds <= -100.0 => Ok(odds / (odds - 100.0)),
        _ => Err(Error::new(format!("{} is not a moneyline such as -150 or 130", quoted(text)))),
    }
}

/// A year, or the first of two as in 2024/25.
fn year(text: &str) -> Result<i32> {
    let first = text.split_once(['/', '-', '\u{2013}']).map_or(text, |(first, _)| first);
    Ok(value::whole(first, 1_000, 9_000)? as i32)
}

fn stage(text: &str) -> Result<Stage> {
    let round = |round| Ok(Stage::Playoff(Some(round)));
    match key(text).as_str() {
        "reg" | "regular" | "regularseason" => Ok(Stage::Regular),
        "post" | "postseason" | "playoff" | "playoffs" => Ok(Stage::Playoff(None)),
        "wc" | "w" | "wildcard" => round(1),
        "div" | "d" | "division" | "divisional" => round(2),
        "con" | "c" | "conference" | "confchamp" => round(3),
        "sb" | "s" | "superbowl" => round(4),
        _ => match value::flag(text) {
            Ok(playoff) => Ok(if playoff { Stage::Playoff(None) } else { Stage::Regular }),
            Err(_) => Err(Error::new(format!("{} is not one of REG, WC, DIV, CON and SB", quoted(text)))),
        },
    }
}

/// "13", "Week 13", or the name of a playoff round.
fn week_or_round(text: &str) -> Result<(Option<u16>, Option<Stage>)> {
    if !text.contains(|c: char| c.is_ascii_digit())
        && let Ok(round @ Stage::Playoff(Some(_))) = stage(text)
    {
        return Ok((None, Some(round)));
    }
    let digits = ["week", "wk", "round", "matchday"].iter().find_map(|word| {
        text.split_at_checked(word.len()).filter(|(head, _)| head.eq_ignore_ascii_case(word)).map(|(_, rest)| rest)
    });
    Ok((Some(value::whole(digits.unwrap_or(text), 1, 1_000)? as u16), None))
}
