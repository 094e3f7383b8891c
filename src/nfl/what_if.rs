//! A season with results that have not happened.

use super::Season;
use crate::model::force::{self, Force, OpenGame};
use crate::model::{Error, Outcome, Result, Score, TeamId};

impl Season {
    /// The played result of each of the season's games.
    pub(super) fn outcomes(&self) -> Vec<Option<Outcome>> {
        self.schedule.current().iter().map(|game| game.score.map(Score::outcome)).collect()
    }

    fn open_games(&self) -> Vec<OpenGame<TeamId>> {
        let open = self.schedule.current().iter().filter(|game| game.score.is_none());
        open.map(|game| OpenGame { week: game.week, first: game.home, second: game.away }).collect()
    }

    /// The played or forced result of each of the season's games.
    pub(super) fn forced_outcomes(&self, forces: &[Force]) -> Result<Vec<Option<Outcome>>> {
        let schedule = &self.schedule;
        let mut forced =
            force::resolve(forces, &self.open_games(), "week", |name| schedule.roster.find(name))?.into_iter();
        let outcomes = schedule.current().iter().map(|game| {
            match game.score.map(Score::outcome).or_else(|| forced.next().flatten()) {
                Some(Outcome::Draw) if game.playoff => {
                    Err(Error::new(format!("{} is a playoff game, which cannot end level", schedule.describe(game))))
                }
                outcome => Ok(outcome),
            }
        });
        outcomes.collect()
    }

    /// This season alone, as if it had `outcomes`. A game without a real score is won 1-0 or tied 0-0.
    pub(super) fn with_outcomes(&self, outcomes: &[Option<Outcome>]) -> Result<Self> {
        let mut games = self.schedule.current().to_vec();
        for (game, outcome) in games.iter_mut().zip(outcomes) {
            let score =
                outcome.map(|outcome| Score::new((outcome == Outcome::Win).into(), (outcome == Outcome::Loss).into()));
            game.score = game.score.or(score);
        }
        Self::new(self.schedule.with_games(games), &self.rules, self.seed)
    }

    /// This season alone, after the what-ifs. One may name a playoff game that the others bring about.
    pub fn after(&self, forces: &[Force]) -> Result<Self> {
        let (mut season, mut waiting) = (self.clone(), forces.to_vec());
        while !waiting.is_empty() {
            let open = season.open_games();
            let is_due = |force: &mut Force| {
                !force.games(&open, |name| season.schedule.roster.find(name)).is_ok_and(|games| games.is_empty())
            };
            let due: Vec<_> = waiting.extract_if(.., is_due).collect();
            // With none due, the first that waits gives the error.
            season = season.with_outcomes(&season.forced_outcomes(if due.is_empty() { &waiting } else { &due })?)?;
        }
        Ok(season)
    }
}
