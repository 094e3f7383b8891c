//! A week of a schedule as a slate to pick from.

use super::{Matchup, Slate};
use crate::model::{Error, Notes, Result, Schedule, Score};
use crate::profile::Sport;
use crate::rating::draws::Chances;
use crate::rating::news::{self, News};
use crate::rating::replay::Rater;

/// The games of `week`, by default the next to be played, forecast from what was known before it.
pub fn of_week(
    all: &Schedule,
    rater: &Rater,
    (season, after_week, week): (Option<i32>, Option<u16>, Option<u16>),
    news: &News,
    notes: &mut Notes,
) -> Result<Slate> {
    let known = all.as_of(season, after_week)?;
    let week = week.or(known.next_week()).unwrap_or(known.last_played_week());
    let games: Vec<_> = known.current().iter().filter(|game| game.week == week).collect();
    if games.is_empty() {
        let (first, last) = (known.current()[0].week, known.games[known.games.len() - 1].week);
        let message = format!(
            "{} has no games; the season's weeks run from {first} to {last}",
            known.progress().title(&format!("week {week}"))
        );
        return Err(Error::new(message).in_file(&all.source));
    }
    // A week in progress keeps its results, as `simulate` does.
    let finished = games.iter().all(|game| game.score.is_some());
    let seen = week - u16::from(finished);
    let mut view = all.as_of(season, Some(after_week.map_or(seen, |after| after.min(seen))))?;
    news.apply(&mut view, rater, week, notes)?;
    let replay = rater.replay(&view);
    news::describe(&view, rater, &replay, notes);
    let forecasts = view
        .games
        .iter()
        .zip(&replay.forecasts)
        .filter(|(game, _)| (game.season, game.week) == (view.last_season(), week));
    let profile = &rater.profile;
    let matchups = forecasts.zip(games).map(|((_, forecast), game)| {
        let chances = Chances::new(profile.draws.as_ref(), forecast.gap, forecast.level);
        let expected = crate::rating::elo::expected(forecast.gap);
        let tie = if game.playoff { 0.0 } else { crate::nfl::tie_chance(&profile.nfl.scores, expected) };
        let draw = if profile.sport == Sport::Nfl { tie } else { chances.draw };
        Matchup {
            home: game.home,
            away: game.away,
            neutral: game.neutral,
            expected,
            draw,
            result: game.score.map(Score::outcome),
            starters: forecast.starters.map(|id| id.map(|id| view.starters.name(id).to_owned())),
        }
    });
    Ok(Slate {
        title: known.progress().title(&known.week(week).to_string()),
        roster: all.roster.clone(),
        games: matchups.collect(),
    })
}
