//! A season's odds: what the kernel counted, and what is proved.

use crate::sim::Observer;
use std::sync::Arc;

use super::clinch;
use super::goal::Goal;
use super::kernel::{Kernel, SimulatedSeason, Tally};
use super::season::Season;
use super::standings::Standings;
use super::team_set::{TeamIndex, TeamSet};
use crate::model::force::{self, Force, OpenGame};
use crate::model::{Chance, Error, Outcome, Result, Score, TeamId};
use crate::profile::Profile;
use crate::profile::nfl::{CONFERENCES, DIVISION_SIZE, TEAMS};
use crate::rating::news;
use crate::rating::replay::{Rater, Replay};
use crate::sim::{self, Control, Plan};

/// A season with its ratings and any forced results, ready to simulate.
#[derive(Clone)]
pub struct Scenario<'a> {
    pub season: &'a Season,
    profile: &'a Profile,
    pub replay: Arc<Replay>,
    /// The played or forced result of each of the season's games.
    outcomes: Vec<Option<Outcome>>,
}

impl<'a> Scenario<'a> {
    pub fn new(season: &'a Season, rater: &'a Rater) -> Self {
        let outcomes = season.schedule.current().iter().map(|game| game.score.map(Score::outcome)).collect();
        Self { season, profile: &rater.profile, replay: rater.replay(&season.schedule).into(), outcomes }
    }

    /// The same season with these results imposed.
    pub fn forced(&self, forces: &[Force]) -> Result<Self> {
        let (schedule, games) = (&self.season.schedule, self.season.schedule.current());
        let open: Vec<_> = games.iter().filter(|game| game.score.is_none()).collect();
        let named: Vec<_> =
            open.iter().map(|game| OpenGame { week: game.week, first: game.home, second: game.away }).collect();
        let forced = force::resolve(forces, &named, "week", |name| schedule.roster.find(name))?;
        if let Some((game, _)) =
            open.iter().zip(&forced).find(|(game, forced)| game.playoff && **forced == Some(Outcome::Draw))
        {
            return Err(Error::new(format!("{} is a playoff game, which cannot end level", schedule.describe(game))));
        }
        let mut forced = forced.into_iter();
        let outcomes =
            games.iter().map(|game| game.score.map(Score::outcome).or_else(|| forced.next().flatten())).collect();
        Ok(Self { outcomes, ..self.clone() })
    }

    /// The places, among the season's games, of next week's open ones.
    fn coming(&self) -> Vec<usize> {
        let (games, week) = (self.season.schedule.current(), self.season.schedule.next_week());
        (0..games.len()).filter(|&at| Some(games[at].week) == week && self.outcomes[at].is_none()).collect()
    }

    fn regular_outcomes(&self) -> Vec<Option<Outcome>> {
        let games = self.season.schedule.current().iter().zip(&self.outcomes);
        games.filter(|(game, _)| !game.playoff).map(|(_, outcome)| *outcome).collect()
    }

    /// The last week's paths to the playoffs.
    pub fn paths(&self) -> Vec<clinch::ClinchPath> {
        if self.season.is_whole() { clinch::paths(self.season, &self.regular_outcomes()) } else { Vec::new() }
    }

    /// Sentences on the starters that the odds rest on, for the teams that are still playing.
    pub fn starter_remarks(&self) -> Vec<String> {
        let is_in = |team: TeamId| self.season.bracket.as_ref().is_none_or(|bracket| !bracket.out[team.index()]);
        news::starter_remarks(&self.season.schedule, &self.replay, is_in)
    }

    /// The simulator alone, for measuring it.
    pub fn kernel(&self) -> impl sim::Simulator + use<> {
        Kernel::new(self.season, self.profile, &self.replay, &self.outcomes, &[])
    }

    pub fn forecast(&self, plan: Plan, control: &Control) -> Result<SeasonOdds> {
        self.run(Vec::new(), plan, control, None)
    }

    pub fn observed(
        &self,
        plan: Plan,
        control: &Control,
        observer: Option<Observer<SimulatedSeason>>,
    ) -> Result<SeasonOdds> {
        self.run(Vec::new(), plan, control, observer)
    }

    /// A forecast that also counts how each of next week's games moves the odds.
    pub fn forecast_by_game(&self, plan: Plan, control: &Control) -> Result<SeasonOdds> {
        self.run(self.coming(), plan, control, None)
    }

    fn run(
        &self,
        watched: Vec<usize>,
        plan: Plan,
        control: &Control,
        observer: Option<Observer<SimulatedSeason>>,
    ) -> Result<SeasonOdds> {
        let kernel = Kernel::new(self.season, self.profile, &self.replay, &self.outcomes, &watched);
        let tally = sim::run(&kernel, plan, control, observer)?;
        let seeds = self.season.bracket.as_ref().filter(|_| !Standings::new(self.season).used_coin());
        let seeds = seeds.map(|bracket| bracket.seeds.map(|seeds| seeds[..self.season.era.seeds.into()].to_vec()));
        Ok(SeasonOdds { seasons: plan.runs, tally, proved: self.proved(), seeds, watched })
    }

    fn proved(&self) -> [[Option<bool>; Goal::ALL.len()]; TEAMS] {
        let season = self.season;
        let mut proved = [[None; Goal::ALL.len()]; TEAMS];
        if let Some(bracket) = &season.bracket {
            let standings = Standings::new(season);
            let settled = !standings.used_coin() || bracket.is_confirmed;
            for line in standings.lines.iter().filter(|_| settled) {
                let (stage, out) = (bracket.stages[line.team], bracket.out[line.team]);
                proved[line.team] = Goal::ALL.map(|goal| match goal {
                    Goal::Playoffs | Goal::Division | Goal::TopSeed => {
                        Some(line.seed.is_some_and(|seed| goal.by_seed(seed - 1)))
                    }
                    Goal::ConferenceTitle | Goal::Champion => {
                        (out || goal.by_stage(stage)).then(|| goal.by_stage(stage))
                    }
                    Goal::FirstPick => {
                        let first_by_coin =
                            standings.lines.iter().any(|line| line.draft_rank == 1 && line.draft_by_coin);
                        (!(first_by_coin && line.draft_by_coin)).then_some(line.draft_rank == 1)
                    }
                });
            }
        } else if season.is_whole() {
            for (goals, proof) in proved.iter_mut().zip(clinch::prove(season, &self.regular_outcomes())) {
                let out = proof.playoffs.filter(|made_it| !made_it);
                let no_first_pick = (proof.playoffs == Some(true) && season.era.draft_by_round).then_some(false);
                *goals = [proof.playoffs, proof.division, proof.top_seed, out, out, no_first_pick];
            }
        }
        proved
    }
}

/// The odds of every team.
#[derive(Debug, Clone)]
pub struct SeasonOdds {
    pub seasons: u64,
    pub(super) tally: Box<Tally>,
    proved: [[Option<bool>; Goal::ALL.len()]; TEAMS],
    /// Each conference's playoff teams in order, once that is beyond doubt.
    seeds: Option<[Vec<TeamIndex>; CONFERENCES]>,
    /// The places, among the season's games, of those whose effect was counted.
    pub(super) watched: Vec<usize>,
}

impl SeasonOdds {
    fn share(&self, count: u64) -> f64 {
        count as f64 / self.seasons as f64
    }

    fn mean(&self, counts: &[u64]) -> f64 {
        self.share(counts.iter().zip(0..).map(|(count, value)| count * value).sum())
    }

    pub fn chance(&self, team: TeamIndex, goal: Goal) -> Chance {
        let seeds =
            self.tally.seeds[team].iter().enumerate().filter(|(seed, _)| goal.by_seed(*seed)).map(|(_, count)| count);
        let stages =
            self.tally.stages[team].iter().zip(0..).filter(|(_, stage)| goal.by_stage(*stage)).map(|(count, _)| count);
        let first_pick = (goal == Goal::FirstPick).then_some(&self.tally.picks[team][0]);
        let estimate = Chance::Estimated(self.share(seeds.chain(stages).chain(first_pick).sum()));
        self.proved[team][goal as usize].map_or(estimate, Chance::Proved)
    }

    /// The teams by division, the likeliest winner of each first.
    pub fn by_division(&self) -> Vec<TeamIndex> {
        let mut teams: Vec<_> = (0..TEAMS).collect();
        let chance = |team, goal| self.chance(team, goal).value();
        let merit = |team| [chance(team, Goal::Division), chance(team, Goal::Playoffs), self.mean_wins(team)];
        for division in teams.chunks_mut(DIVISION_SIZE) {
            division.sort_by_key(|&team| std::cmp::Reverse(merit(team).map(f64::to_bits)));
        }
        teams
    }

    /// The chance of exactly this seed, counted from 0.
    pub fn seed(&self, team: TeamIndex, seed: usize) -> Chance {
        let proved = |goal: Goal| self.proved[team][goal as usize];
        let ruled_out = [Goal::Playoffs, Goal::Division, Goal::TopSeed]
            .into_iter()
            .any(|goal| proved(goal) == Some(!goal.by_seed(seed)));
        match &self.seeds {
            Some(seeds) => Chance::Proved(seeds[usize::from(!TeamSet::conference(0).has(team))][seed] == team),
            None if seed == 0 => self.chance(team, Goal::TopSeed),
            None if ruled_out => Chance::Proved(false),
            None => Chance::Estimated(self.share(self.tally.seeds[team][seed])),
        }
    }

    /// The share of seasons with exactly this many regular-season wins. A tie is not a win.
    pub fn wins(&self, team: TeamIndex, wins: usize) -> f64 {
        self.tally.wins[team].get(wins).map_or(0.0, |&count| self.share(count))
    }

    pub fn mean_wins(&self, team: TeamIndex) -> f64 {
        self.mean(&self.tally.wins[team])
    }

    pub fn mean_ties(&self, team: TeamIndex) -> f64 {
        self.share(self.tally.ties[team])
    }

    /// The fewest wins that at least `share` of the seasons did not pass.
    pub fn wins_quantile(&self, team: TeamIndex, share: f64) -> usize {
        let mut seen = 0;
        let reaches = |count: &u64| {
            seen += count;
            self.share(seen) >= share
        };
        self.tally.wins[team].iter().position(reaches).unwrap_or_default()
    }

    /// Counted from 1.
    pub fn mean_pick(&self, team: TeamIndex) -> f64 {
        self.mean(&self.tally.picks[team]) + 1.0
    }
}
