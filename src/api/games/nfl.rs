//! The NFL's standings, odds and rooting guide.

use super::Games;
use crate::api::answer::Answer;
use crate::api::simulation::{Batch, Simulation, with_names};
use crate::model::{Error, Notes, Remedy, Result, Schedule};
use crate::nfl::forecast::Scenario;
use crate::nfl::goal::Goal;
use crate::nfl::rooting::ROOTING_RUNS;
use crate::nfl::{Season, SimulatedSeason};
use crate::profile::Sport;
use crate::rating::news;
use crate::results::{NflStandings, PlayoffOdds, RootingGuide};
use crate::sim::{DEFAULT_RUNS, DEFAULT_SEED, Observer};

/// How the NFL's standings are worked out.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct StandingsOptions {
    /// Seeds the coin that stands in for net touchdowns.
    pub seed: u64,
}

impl Default for StandingsOptions {
    fn default() -> Self {
        Self { seed: DEFAULT_SEED }
    }
}

/// Whose rooting guide it is.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct RootingOptions {
    /// A code or a name.
    pub team: String,
    /// What the team is after.
    pub goal: Goal,
}

impl RootingOptions {
    /// For a team that is after the playoffs.
    pub fn new(team: &str) -> Self {
        Self { team: team.to_owned(), goal: Goal::Playoffs }
    }
}

impl Games {
    /// The season to forecast. The user's news goes in after it is checked, so that it reaches the playoff games that
    /// the results have paired.
    pub(super) fn season_to_forecast(&self, known: Schedule, seed: u64, notes: &mut Notes) -> Result<Season> {
        let mut season = Season::new(known, &self.rater.profile.nfl, seed)?;
        self.add_news(&mut season.schedule, notes)?;
        season.warn_if_partial(notes);
        Ok(season)
    }

    pub(super) fn scenario<'a>(&'a self, season: &'a Season, notes: &mut Notes) -> Scenario<'a> {
        let scenario = Scenario::new(season, &self.rater);
        news::describe(&season.schedule, &self.rater, &scenario.replay, notes);
        scenario
    }

    /// The NFL's standings, with the step that broke each tie.
    pub fn nfl_standings(&self, options: &StandingsOptions) -> Result<Answer<NflStandings>> {
        self.require(Sport::Nfl, "NFL standings")?;
        self.answer(|known, _| Ok(NflStandings::new(&Season::new(known, &self.rater.profile.nfl, options.seed)?)))
    }

    /// Plays out the rest of an NFL season, with its tiebreaks, playoffs and draft order.
    pub fn playoff_odds(&self, simulation: &Simulation) -> Result<Answer<PlayoffOdds>> {
        self.play_seasons(simulation, None)
    }

    /// As [`Games::playoff_odds`], and shows `observer` every season that the odds count.
    ///
    /// ```
    /// use elocast::{Games, Profile, Simulation};
    ///
    /// let games = Games::bundled(&Profile::built_in("nfl")?)?.after_week(9);
    /// let mut winless = 0;
    /// games.playoff_odds_observed(&Simulation::new(2_000), |batch| {
    ///     winless += batch.runs.iter().filter(|season| season.teams.iter().any(|team| team.wins == 0)).count();
    /// })?;
    /// assert!((1..1_000).contains(&winless));
    /// # Ok::<(), elocast::Error>(())
    /// ```
    pub fn playoff_odds_observed(
        &self,
        simulation: &Simulation,
        observer: impl FnMut(Batch<SimulatedSeason>) + Send,
    ) -> Result<Answer<PlayoffOdds>> {
        let names = self.all.roster.ids().map(|team| self.all.roster.name(team).to_owned()).collect();
        self.play_seasons(simulation, Some(&mut with_names(names, observer)))
    }

    fn play_seasons(
        &self,
        simulation: &Simulation,
        observer: Option<Observer<SimulatedSeason>>,
    ) -> Result<Answer<PlayoffOdds>> {
        self.require(Sport::Nfl, "playoff odds")?;
        self.answer(|known, notes| {
            let season = self.season_to_forecast(known, simulation.seed, notes)?;
            let plain = self.scenario(&season, notes);
            let (odds, unforced) =
                simulation.compare(DEFAULT_RUNS, observer, |what_ifs, plan, control, observer| {
                    plain.forced(what_ifs)?.observed(plan, control, observer)
                })?;
            Ok(PlayoffOdds::new(&plain.forced(&simulation.what_ifs)?, &odds, &simulation.what_ifs, unforced.as_ref()))
        })
    }

    /// Next week's games, by how far each moves one team's odds. The default is 400,000 seasons.
    pub fn rooting_guide(&self, options: &RootingOptions, simulation: &Simulation) -> Result<Answer<RootingGuide>> {
        self.require(Sport::Nfl, "rooting guide, which is for the NFL")?;
        let team = self.all.roster.find(&options.team)?.index();
        self.answer(|known, notes| {
            let season = self.season_to_forecast(known, simulation.seed, notes)?;
            if season.schedule.next_week().is_none() {
                return Err(Error::new("every game of the season is played").remedy(Remedy::AfterWeek));
            }
            let (scenario, plan) =
                (self.scenario(&season, notes).forced(&simulation.what_ifs)?, simulation.plan(ROOTING_RUNS));
            let odds = simulation.run(|control| {
                control.expect(plan.runs);
                scenario.forecast_by_game(plan, control)
            })?;
            Ok(RootingGuide::new(&scenario, &odds, team, options.goal, &simulation.what_ifs))
        })
    }
}
