//! A plain league's table and odds.

use super::Games;
use crate::api::answer::Answer;
use crate::api::simulation::{Batch, Simulation, with_names};
use crate::league::{LeagueSimulator, Season};
use crate::model::{Finish, Result};
use crate::profile::Sport;
use crate::rating::news;
use crate::results::{LeagueOdds, LeagueTable};
use crate::sim::DEFAULT_RUNS;

/// What a league's forecast counts.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct LeagueOddsOptions {
    /// How many places count as the top; by default as the profile says.
    pub top: Option<usize>,
}

impl Games {
    /// A league's table, with the step that broke each tie.
    pub fn league_table(&self) -> Result<Answer<LeagueTable>> {
        self.require(Sport::League, "league table")?;
        self.answer(|known, _| Ok(LeagueTable::new(&Season::new(known)?, &self.rater.profile.league)))
    }

    /// Plays out the rest of a league's season.
    pub fn league_odds(&self, options: &LeagueOddsOptions, simulation: &Simulation) -> Result<Answer<LeagueOdds>> {
        self.play_league(options, simulation, None::<fn(Batch<Vec<Finish>>)>)
    }

    /// As [`Games::league_odds`], and shows `observer` the final table of every season that the odds count.
    pub fn league_odds_observed(
        &self,
        options: &LeagueOddsOptions,
        simulation: &Simulation,
        observer: impl FnMut(Batch<Vec<Finish>>) + Send,
    ) -> Result<Answer<LeagueOdds>> {
        self.play_league(options, simulation, Some(observer))
    }

    fn play_league(
        &self,
        options: &LeagueOddsOptions,
        simulation: &Simulation,
        observer: Option<impl FnMut(Batch<Vec<Finish>>) + Send>,
    ) -> Result<Answer<LeagueOdds>> {
        self.require(Sport::League, "league odds")?;
        let mut rules = self.rater.profile.league.clone();
        rules.top = options.top.unwrap_or(rules.top);
        self.answer(|mut known, notes| {
            self.add_news(&mut known, notes)?;
            let (replay, season) = (self.rater.replay(&known), Season::new(known)?);
            news::describe(&season.schedule, &self.rater, &replay, notes);
            season.warn_if_over(notes);
            let plain = LeagueSimulator::new(&season, &self.rater.profile, &replay.ratings.values);
            let mut observer = observer.map(|observer| with_names(season.names.clone(), observer));
            let observer = observer.as_mut().map(|observer| observer as _);
            let (outlooks, unforced) =
                simulation.compare(DEFAULT_RUNS, observer, |what_ifs, plan, control, observer| {
                    plain.forced(what_ifs)?.run(plan, control, observer)
                })?;
            let runs = simulation.plan(DEFAULT_RUNS).runs;
            Ok(LeagueOdds::new(&season, &rules, runs, &outlooks, &simulation.what_ifs, unforced.as_deref()))
        })
    }
}
