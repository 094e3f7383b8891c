//! A list of players, as a table.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

use super::field;
use crate::chess::Player;
use crate::model::names::{identity, key, quoted, tidy};
use crate::model::{Error, Result, limits};
use crate::read::sheet::{Names, Sheet};
use crate::read::value;

pub const NAME: Names = &["name", "player", "player name", "full name"];
const RATING: Names = &["rating", "elo", "rtg", "elo rating", "fide rating", "uscf rating", "pre rating", "rtgi"];
const START_NO: Names = &["start_no", "starting number", "sno", "no", "number", "nr", "pairing number"];
const TITLES: [&str; 8] = ["gm", "im", "wgm", "fm", "wim", "cm", "wfm", "wcm"];

pub fn open(path: &Path) -> Result<Vec<Player>> {
    from_sheet(&Sheet::open(path, &[NAME])?).map_err(|error| error.in_file(path.display()))
}

/// The players in the sheet's order. Without a column of starting numbers they get them by [`number`].
pub fn from_sheet(sheet: &Sheet) -> Result<Vec<Player>> {
    let mut players = unnumbered(sheet)?;
    number(&mut players);
    Ok(players)
}

/// As [`from_sheet`], but a starting number that the sheet does not give is 0.
pub(super) fn unnumbered(sheet: &Sheet) -> Result<Vec<Player>> {
    limits::check(sheet.rows.len(), limits::PLAYERS, "players")?;
    let (name, rating, start_no) = (sheet.require(NAME)?, sheet.column(RATING)?, sheet.column(START_NO)?);
    let (games, k) = (sheet.column(&["rated games", "prior games", "games"])?, sheet.column(&["k", "k factor"])?);
    let (peak, floor) = (sheet.column(&["peak", "peak rating"])?, sheet.column(&["floor", "rating floor"])?);
    let (title, sex) = (sheet.column(&["title"])?, sheet.column(&["sex", "gender"])?);
    let (federation, id) = (sheet.column(&["federation", "fed"])?, sheet.column(&["id", "fide id", "uscf id"])?);
    let born = sheet.column(&["born", "birth date", "date of birth", "birth year", "dob", "birthday"])?;
    let mut lines = HashMap::new();
    sheet.each(|row| {
        let text = |column| row.optional(column, |text| Ok(tidy(text))).map(Option::unwrap_or_default);
        let count = |column, most| row.optional(column, |text| Ok(value::whole(text, 0, most)? as u16));
        // "Na" and "None" are names too.
        let name = Some(tidy(row.text(name))).filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| Error::new("name is empty"))?;
        if let Some(earlier) = lines.insert(identity(&name), row.line) {
            return Err(Error::new(format!("{} is also on line {earlier}", quoted(&name))));
        }
        let (rating, provisional) = row.optional(rating, field::provisional_rating)?.unwrap_or_default();
        let sex = match key(&text(sex)?).chars().next() {
            Some('f' | 'w' | 'g') => "w",
            Some('m' | 'b') => "m",
            _ => "",
        };
        Ok(Player {
            start_no: start_no.map_or(Ok(0), |column| row.required(column, field::start_no))?,
            name,
            rating,
            rated_games: provisional.or(count(games, 60_000)?),
            peak: row.optional(peak, field::rating)?.flatten(),
            floor: row.optional(floor, field::rating)?.flatten(),
            k: count(k, 400)?,
            published: None,
            title: text(title)?.to_uppercase(),
            sex: sex.into(),
            federation: text(federation)?.to_uppercase(),
            id: text(id)?.trim_end_matches(".0").into(),
            born: text(born)?,
            line: row.line,
        })
    })
}

/// Gives starting numbers to those without, after the others: by rating, then title, then name.
pub fn number(players: &mut [Player]) {
    let taken = players.iter().map(|player| player.start_no).max().unwrap_or(0);
    let mut waiting: Vec<_> = players.iter_mut().filter(|player| player.start_no == 0).collect();
    waiting.sort_by_cached_key(|player| {
        let title = TITLES.iter().position(|title| title.eq_ignore_ascii_case(&player.title));
        (Reverse(player.rating), title.unwrap_or(TITLES.len()), key(&player.name), identity(&player.name))
    });
    for (player, number) in waiting.into_iter().zip(taken + 1..) {
        player.start_no = number;
    }
}

/// Replaces what is known of `player` by whatever the list says.
pub(super) fn overlay(player: &mut Player, listed: &Player) {
    let Player { rating, rated_games, peak, floor, k, title, sex, federation, id, born, .. } = player;
    let numbers = [listed.rating, listed.rated_games, listed.peak, listed.floor, listed.k];
    for (own, given) in [rating, rated_games, peak, floor, k].into_iter().zip(numbers) {
        *own = given.or(*own);
    }
    let texts = [&listed.title, &listed.sex, &listed.federation, &listed.id, &listed.born];
    for (own, given) in [title, sex, federation, id, born].into_iter().zip(texts).filter(|pair| !pair.1.is_empty()) {
        own.clone_from(given);
    }
}
