//! Walks a model through a schedule, forecasting each week before it sees any of it.

use super::model::{self, Forecast, Lines, Ratings};
use crate::model::{Game, Schedule};
use crate::profile::{Profile, Sport};

/// How [`Rater::inputs`] names the line of the game being forecast.
pub const OWN_LINE: &str = "the game's own line";

/// A profile, with what the user added to it.
#[derive(Debug, Clone)]
pub struct Rater {
    pub profile: Profile,
    /// Ratings before the first game, by team; a short list leaves the rest at the profile's start.
    pub starts: Vec<Option<f64>>,
    pub lines: Lines,
}

/// What a replay found.
#[derive(Debug, Clone)]
pub struct Replay {
    /// One for each game: as it stood before its week if it is played, and as it stands now if not.
    pub forecasts: Vec<Forecast>,
    pub ratings: Ratings,
}

impl Rater {
    pub fn new(profile: Profile) -> Self {
        Self { profile, starts: Vec::new(), lines: Lines::default() }
    }

    /// The same starts and lines under another profile.
    pub fn with(&self, profile: &Profile) -> Self {
        Self { profile: profile.clone(), starts: self.starts.clone(), lines: self.lines }
    }

    pub fn replay(&self, schedule: &Schedule) -> Replay {
        let mut starts = self.starts.clone();
        starts.resize(schedule.roster.len(), None);
        let mut model = model::build(&self.profile, &starts, self.lines);
        let games = &schedule.games;
        let mut forecasts = vec![Forecast::default(); games.len()];
        let now = (schedule.last_season(), schedule.next_week().unwrap_or(u16::MAX).max(schedule.last_played_week()));
        let mut at = 0;
        // A filter's teams inform each other, so it sees a week whole. Plain Elo goes game by
        // game, which differs only where a team plays twice in a week.
        let whole_weeks = self.profile.filter.is_some();
        for batch in games.chunk_by(|a, b| whole_weeks && (a.season, a.week) == (b.season, b.week)) {
            let (first, places) = (&batch[0], at..at + batch.len());
            let time = (first.season, first.week);
            match at.checked_sub(1).map(|before| &games[before]) {
                Some(before) if before.season < first.season => model.next_season(),
                Some(before) if before.week < first.week && time <= now => model.next_week(),
                _ => {}
            }
            for played in [true, false] {
                let part = || places.clone().filter(|&place| games[place].score.is_some() == played);
                part().for_each(|place| forecasts[place] = model.forecast(&games[place]));
                part().for_each(|place| model.learn(&games[place], self.is_last_week(&games[place])));
            }
            at = places.end;
        }
        Replay { forecasts, ratings: model.ratings() }
    }

    fn is_last_week(&self, game: &Game) -> bool {
        self.profile.sport == Sport::Nfl && game.week == self.profile.nfl.eras.weeks(game.season)
    }

    /// What the model draws on in this schedule, in words.
    pub fn inputs(&self, schedule: &Schedule) -> Vec<&'static str> {
        let any = |test: fn(&Game) -> bool| self.profile.filter.is_some() && schedule.games.iter().any(test);
        let forecast_week = schedule.next_week().unwrap_or(schedule.last_played_week());
        let has_line =
            |game: &Game| game.week == forecast_week && game.context.spread.or(game.context.market).is_some();
        let used = [
            ("scores", true),
            ("site", self.profile.filter.is_some() || self.profile.rating.home_edge.0 != 0.0),
            ("rest", any(|game| game.context.rest[0].is_some())),
            ("starting quarterbacks", any(|game| game.context.starters != [None; 2])),
            (
                "earlier weeks' lines",
                self.lines != Lines::None && any(|game| game.score.is_some() && game.context.spread.is_some()),
            ),
            (OWN_LINE, self.lines == Lines::All && any(|_| true) && schedule.current().iter().any(has_line)),
        ];
        used.into_iter().filter(|(_, used)| *used).map(|(name, _)| name).collect()
    }
}
