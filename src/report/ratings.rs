//! Teams' ratings and game forecasts.

use super::{Cell, Columns, Printout, Style, Tabular};
use crate::results::{GameForecasts, TeamRatings};

impl Tabular for TeamRatings {
    fn printout(&self) -> Printout {
        let rows: Vec<_> = self.teams.iter().zip(1usize..).collect();
        let mut table = Columns::of(&rows)
            .shown("#", Style::Right, |&(_, rank)| rank)
            .column("team", "Team", Style::Text, |(row, _)| row.team.as_str())
            .column("rating", "Elo", Style::Fixed(0), |(row, _)| row.rating);
        if self.teams.iter().any(|row| row.rating_sd.is_some()) {
            table = table.column("rating_sd", "±", Style::Fixed(0), |(row, _)| row.rating_sd);
        }
        if self.teams.iter().any(|row| row.starter.is_some()) {
            table = table.column("starter", "With", Style::Text, |(row, _)| row.starter.as_deref());
        }
        Printout::new(self.as_of.dated_title("ratings"), table.finish()).remarks(&self.assumptions)
    }
}

impl Tabular for GameForecasts {
    fn printout(&self) -> Printout {
        let table = Columns::of(&self.games)
            .column("season", "Season", Style::Right, |game| game.season)
            .column("week", "Week", Style::Right, |game| game.week)
            .column("home_team", "Home", Style::Text, |game| game.teams[0].as_str())
            .column("away_team", "Away", Style::Text, |game| game.teams[1].as_str())
            .column("home_prob", "Home wins", Style::Odds, |game| game.home_prob)
            .data("home_score", |game| game.score.map(|score| Cell::count(score[0])))
            .data("away_score", |game| game.score.map(|score| Cell::count(score[1])))
            .shown("Score", Style::Right, |game| game.score.map(|[home, away]| format!("{home}-{away}")))
            .data("date", |game| game.date.map(|date| date.to_string()))
            .data("home_starter", |game| game.starters[0].as_deref())
            .data("away_starter", |game| game.starters[1].as_deref());
        Printout::new("Each game's forecast, made before it was played", table.finish())
    }
}
