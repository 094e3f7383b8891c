//! The cells of a pool's sheets: a pick such as `PHI (16)`, and a game such as `DAL @ PHI`.

use std::str::FromStr;

use crate::input::value;
use crate::model::names::key;
use crate::model::{Error, Result, Roster, TeamId};
use crate::pool::{LockedPick, MOST_POINTS, OwnChance};

/// What a best bet is worth where it is only marked.
const BEST_BET: u32 = 2;
/// No game's name has more words.
const MOST_WORDS: usize = 16;

/// The points put on one game. Some sites make them negative once the pick has lost.
pub fn points(text: &str) -> Result<u32> {
    value::whole(text.trim(), -i64::from(MOST_POINTS), MOST_POINTS.into()).map(|points| points.unsigned_abs() as u32)
}

/// A team alone, or with its points before or after it. A spread beside it, as in `PHI -3.5 (16)`, is passed over.
pub fn pick(text: &str, roster: &Roster) -> Result<(TeamId, Option<u32>)> {
    let marked = text.contains('*').then_some(BEST_BET);
    if let Some(team) = roster.get(text) {
        return Ok((team, marked));
    }
    let is_number = |word: &&str| value::number(word).is_ok();
    let (outside, bracketed) = match text.split_once(['(', '[']) {
        Some((before, rest)) => rest
            .split_once([')', ']'])
            .map_or((before.to_owned(), Some(rest)), |(inside, after)| (format!("{before} {after}"), Some(inside))),
        None => (text.to_owned(), None),
    };
    // A hyphen joins as in PHI-16, unless it is a sign.
    let signs: Vec<_> =
        outside.split_whitespace().filter(|word| word.starts_with(['-', '+']) && is_number(word)).collect();
    let words = outside
        .split_whitespace()
        .filter(|word| !signs.contains(word))
        .flat_map(|word| word.split(['-', '=', ':', ',', '/', '*']));
    let (numbers, name): (Vec<_>, Vec<_>) =
        words.filter(|word| !word.is_empty() && !["pts", "points"].contains(&key(word).as_str())).partition(is_number);
    let name = name.join(" ");
    let team = roster.find(if name.is_empty() { text } else { &name })?;
    let is_spread = |text: &&str| {
        text.starts_with('+') || value::number(text).is_ok_and(|number| number.fract() != 0.0) || key(text) == "pk"
    };
    let written = bracketed.map(str::trim).filter(|text| !is_spread(text)).or(numbers.last().copied());
    let written = written
        .map(|text| text.trim_end_matches(|c: char| c.is_alphabetic() || c == ' '))
        .filter(|text| !text.is_empty());
    Ok((team, written.map(points).transpose()?.or(marked)))
}

/// The two teams of `DAL @ PHI`, `Cowboys at Eagles (Thu)` or `Game 1: DAL vs. PHI`.
pub fn game(text: &str, roster: &Roster) -> Option<[TeamId; 2]> {
    let spaced = text.replace('@', " @ ").replace('/', " / ");
    let words = spaced
        .split(|c: char| c.is_whitespace() || "()[]:,?".contains(c))
        .filter(|word| !word.is_empty() && value::number(word).is_err());
    let words: Vec<_> = words.take(MOST_WORDS).collect();
    let link = words
        .iter()
        .position(|word| ["@", "at", "vs", "vs.", "v", "v.", "or", "-", "/"].contains(&word.to_lowercase().as_str()))?;
    let first = (0..link).find_map(|start| roster.get(&words[start..link].join(" ")))?;
    let second = (link + 2..=words.len()).rev().find_map(|end| roster.get(&words[link + 1..end].join(" ")))?;
    Some([first, second])
}

impl FromStr for LockedPick {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (team, value) = text.rsplit_once('=').map_or((text, None), |(team, value)| (team, Some(value)));
        let points = value.map(|text| value::whole(text.trim(), 0, MOST_POINTS.into())).transpose()?;
        Ok(Self { team: team.trim().to_owned(), points: points.map(|points| points as u32) })
    }
}

impl FromStr for OwnChance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (team, value) = text.rsplit_once('=').ok_or_else(|| Error::new("write it as 'KC=0.7' or 'KC=70%'"))?;
        Ok(Self { team: team.trim().to_owned(), chance: value::chance(value)? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::nfl::NflRules;

    #[test]
    fn picks_and_games_are_read_as_sites_and_people_write_them() {
        let roster = NflRules::default().divisions.roster;
        let read = |text: &str| pick(text, &roster).ok().map(|(team, points)| (roster.name(team), points));
        for text in [
            "SF (16)",
            "SF\n(16)",
            "sf(-16)",
            "49ers 16",
            "16 - San Francisco",
            "SF-16",
            "SF -3.5 (16)",
            "SF (+3) 16",
            "SF (16 pts)",
        ] {
            assert_eq!(read(text), Some(("SF", Some(16))), "{text}");
        }
        assert_eq!(
            ["49ers", "SF -3", "SF*", "16", "SFX (3)"].map(read),
            [Some(("SF", None)), Some(("SF", None)), Some(("SF", Some(2))), None, None]
        );
        for text in
            ["DAL @ NYG", "DAL@NYG", "Game 1: Dallas Cowboys at New York Giants (Thu)", "Cowboys (+3.5) vs. Giants"]
        {
            assert_eq!(
                game(text, &roster).map(|teams| teams.map(|team| roster.name(team))),
                Some(["DAL", "NYG"]),
                "{text}"
            );
        }
        assert_eq!(game("Dallas at home", &roster), None);
    }
}
