//! Finds games and teams that a file lists twice.

use std::collections::{HashMap, HashSet};

use crate::model::{Faults, Game, Notes, Result, Schedule, TeamId, alike};

pub fn check(schedule: &Schedule, nfl: bool, weeks_given: bool, notes: &mut Notes) -> Result<()> {
    let mut faults = Faults::default();
    for (_, season) in schedule.seasons() {
        let mut fixtures: HashMap<_, &Game> = HashMap::new();
        let mut last_game: Vec<Option<&Game>> = vec![None; schedule.roster.len()];
        for game in season {
            if let Some(earlier) = fixtures.insert((game.home, game.away, game.playoff), game) {
                let listed_twice = format!(
                    "{} is listed twice: in week {} on line {} and in week {} on line {}",
                    schedule.describe(game),
                    earlier.week,
                    earlier.line,
                    game.week,
                    game.line
                );
                let same_day = (earlier.week, earlier.date) == (game.week, game.date);
                let two_results = earlier.score.zip(game.score).is_some_and(|(a, b)| a != b);
                // An NFL team hosts an opponent once a season; other leagues may repeat a fixture.
                if (same_day || nfl) && !two_results {
                    faults.at(game.line, format!("{listed_twice}; keep one of the rows"));
                    continue;
                } else if (nfl && !same_day) || (earlier.score.is_none() && game.score.is_some()) {
                    notes.warn(format!("{listed_twice}; both count"));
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
    faults.finish()
}

/// Warns of near matches among a league's names, but not of teams that met.
pub fn warn_of_near_matches(schedule: &Schedule, notes: &mut Notes) {
    let mut names: Vec<_> = schedule.roster.ids().map(|team| (schedule.roster.name(team), usize::MAX)).collect();
    let mut met = HashSet::new();
    for game in &schedule.games {
        game.teams().into_iter().for_each(|team| names[team.index()].1 = names[team.index()].1.min(game.line));
        met.insert([game.home.min(game.away), game.home.max(game.away)].map(TeamId::index));
    }
    alike::warn(&names, "teams", |one, other| met.contains(&[one, other]), notes);
}
