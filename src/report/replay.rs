//! Ratings and game forecasts from a replay.

use super::{Answer, Style, Table};
use crate::model::{Game, Schedule, TeamId, dated};
use crate::profile::Profile;
use crate::rating::elo::expected;
use crate::rating::model::Forecast;
use crate::rating::news::starter_remarks;
use crate::rating::replay::Replay;

/// The teams, best first.
fn ranked(schedule: &Schedule, replay: &Replay) -> Vec<TeamId> {
    let rating = |team: TeamId| replay.ratings.values[team.index()];
    let mut teams: Vec<_> = schedule.roster.ids().collect();
    teams.sort_by(|&a, &b| rating(b).total_cmp(&rating(a)).then(schedule.roster.name(a).cmp(schedule.roster.name(b))));
    teams
}

pub fn ratings(schedule: &Schedule, replay: &Replay) -> Answer {
    let teams: Vec<_> = ranked(schedule, replay).into_iter().zip(1usize..).collect();
    let mut table = Table::of(&teams)
        .shown("#", Style::Right, |&(_, rank)| rank)
        .column("team", "Team", Style::Text, |&(team, _)| schedule.roster.name(team))
        .column("rating", "Elo", Style::Fixed(0), |(team, _)| replay.ratings.values[team.index()]);
    if let Some(doubts) = &replay.ratings.doubts {
        table = table.column("rating_sd", "±", Style::Fixed(0), |(team, _)| doubts[team.index()]);
    }
    if replay.starters.iter().any(Option::is_some) {
        let starter = |(team, _): &(TeamId, _)| replay.starters[team.index()].map(|id| schedule.starters.name(id));
        table = table.column("starter", "With", Style::Text, starter);
    }
    let answer = Answer::new(schedule.dated_title("ratings"), table.finish());
    starter_remarks(schedule, replay, |_| true).into_iter().fold(answer, Answer::remark)
}

/// The ratings as a ledger file starts: `Team,Elo`, with NFL teams under their nicknames.
pub fn ledger(schedule: &Schedule, replay: &Replay, profile: &Profile) -> Table {
    Table::of(&ranked(schedule, replay))
        .data("Team", |&team| profile.ledger_name(&schedule.roster, team))
        .data("Elo", |team| replay.ratings.values[team.index()])
        .finish()
}

pub fn per_game(schedule: &Schedule, replay: &Replay) -> Answer {
    let rows: Vec<(&Game, &Forecast)> = schedule.games.iter().zip(&replay.forecasts).collect();
    let starter = |forecast: &Forecast, side: usize| forecast.starters[side].map(|id| schedule.starters.name(id));
    let table = Table::of(&rows)
        .column("season", "Season", Style::Right, |(game, _)| dated(game.season))
        .column("week", "Week", Style::Right, |(game, _)| game.week)
        .column("home_team", "Home", Style::Text, |(game, _)| schedule.roster.name(game.home))
        .column("away_team", "Away", Style::Text, |(game, _)| schedule.roster.name(game.away))
        .column("home_prob", "Home wins", Style::Odds, |(_, forecast)| expected(forecast.gap))
        .data("home_score", |(game, _)| game.score.map(|score| score.home))
        .data("away_score", |(game, _)| game.score.map(|score| score.away))
        .shown("Score", Style::Right, |(game, _)| game.score.map(|score| format!("{}-{}", score.home, score.away)))
        .data("date", |(game, _)| game.date.map(|date| date.to_string()))
        .data("home_starter", |(_, forecast)| starter(forecast, 0))
        .data("away_starter", |(_, forecast)| starter(forecast, 1))
        .finish();
    Answer::new("Each game's forecast, made before it was played", table)
}
