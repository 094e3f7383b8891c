//! Mistakes that no one row shows: games and teams listed twice, and scores left out.

use std::collections::HashMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::sides::Layout;
use crate::input::sheet::Sheet;
use crate::model::{Faults, Game, Notes, Result, Schedule, Score, TeamId, alike};
use crate::profile::Sport;

/// Baseball has thousands of doubleheaders.
const DOUBTS_SHOWN: usize = 5;

/// Refuses a league's result that is there twice. Two games on one day differ in some cell, or are still to come.
pub(super) fn check_copied_rows(sheet: &Sheet, layout: &Layout) -> Result<()> {
    let mut lines = HashMap::new();
    let copies = sheet.each(|row| match lines.insert(&row.cells, row.line) {
        Some(earlier) if matches!(layout.score(row), Ok(Some(_))) => Err(crate::model::Error::new(format!(
            "this game is listed twice: here and on line {earlier}; keep one of the rows"
        ))),
        _ => Ok(()),
    });
    copies.map(drop)
}

pub(super) fn check_repeats(schedule: &Schedule, nfl: bool, weeks_given: bool, notes: &mut Notes) -> Result<()> {
    let (mut faults, mut doubts) = (Faults::default(), 0);
    for (_, season) in schedule.seasons() {
        let mut fixtures: FxHashMap<_, &Game> = FxHashMap::default();
        let mut last_game: Vec<Option<&Game>> = vec![None; schedule.roster.len()];
        for game in season {
            if faults.is_full() {
                break;
            }
            if let Some(earlier) = fixtures.insert((game.home, game.away, game.playoff), game) {
                let listed_twice = || {
                    format!(
                        "{} is listed twice: in week {} on line {} and in week {} on line {}",
                        schedule.describe(game),
                        earlier.week,
                        earlier.line,
                        game.week,
                        game.line
                    )
                };
                let same_day = (earlier.week, earlier.date) == (game.week, game.date);
                let two_results = earlier.score.zip(game.score).is_some_and(|(a, b)| a != b);
                // An NFL team hosts an opponent once a season; other leagues may repeat a fixture.
                if nfl && !two_results {
                    faults.at(game.line, listed_twice() + "; keep one of the rows");
                    continue;
                } else if (nfl && !same_day)
                    || (earlier.score.is_none() && game.score.is_some())
                    || (same_day && !two_results)
                {
                    doubts += 1;
                    if doubts <= DOUBTS_SHOWN {
                        notes.warn(listed_twice() + "; both count");
                    }
                }
            }
            for team in game.teams() {
                let clashes = |other: &&Game| other.week == game.week && (weeks_given || other.date == game.date);
                if let Some(other) = last_game[team.index()].replace(game).filter(clashes).filter(|_| nfl) {
                    let name = schedule.roster.name(team);
                    faults.at(
                        game.line,
                        format!("{name} has two games in week {}: this one and line {}", game.week, other.line),
                    );
                }
            }
        }
    }
    if doubts > DOUBTS_SHOWN {
        notes.warn(format!("{} more games are listed twice, and count twice", doubts - DOUBTS_SHOWN));
    }
    faults.finish()
}

/// Warns of near matches among a league's names, but not of teams that met.
pub(super) fn warn_of_near_matches(schedule: &Schedule, notes: &mut Notes) {
    let mut names: Vec<_> = schedule.roster.ids().map(|team| (schedule.roster.name(team), usize::MAX)).collect();
    let mut met = FxHashSet::default();
    for game in &schedule.games {
        game.teams().into_iter().for_each(|team| names[team.index()].1 = names[team.index()].1.min(game.line));
        met.insert([game.home.min(game.away), game.home.max(game.away)].map(TeamId::index));
    }
    alike::warn(&names, "teams", |one, other| met.contains(&[one, other]), notes);
}

/// Warns of scores in the last season that look left out, or filled in ahead.
pub fn warn_of_odd_scores(schedule: &Schedule, sport: Sport, notes: &mut Notes) {
    let (games, played) = (schedule.current(), schedule.last_played_week());
    let mut warn = |found: Vec<&Game>, fewest: usize, what: &str| {
        if let Some(first) = found.first().filter(|_| found.len() >= fewest) {
            let mistake = format!("{} in week {} {what}", schedule.describe(first), first.week);
            notes.warn_of_lines(first.line, found.len() - 1, mistake);
        }
    };
    let passed = games.iter().filter(|game| game.score.is_none() && game.week < played);
    warn(passed.collect(), 1, "has no score, though later weeks do; it counts as still to be played");
    let goalless = games.iter().filter(|game| sport == Sport::Nfl && game.score == Some(Score::new(0, 0)));
    warn(goalless.collect(), 2, "is 0-0, which counts as a tie; leave the scores of an unplayed game empty");
}
