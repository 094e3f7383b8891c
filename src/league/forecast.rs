//! Playing out the rest of a league season, with ratings that move as it goes.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Season;
use super::table::{Ranker, Record, enter};
use crate::model::Finish;
use crate::model::force::{self, Force, OpenGame};
use crate::model::{Error, Outcome, Reach, Result, Score};
use crate::profile::Profile;
use crate::profile::league::LeagueRules;
use crate::rating::draws::Chances;
use crate::rating::elo::Elo;
use crate::sim::Observer;
use crate::sim::{self, Control, Plan, Simulator, Stream};

/// How one team's season may end.
#[derive(Debug, Clone)]
pub struct TeamOutlook {
    pub mean_points: f64,
    /// The chance of each place, first to last.
    pub places: Vec<f64>,
    /// By its points. Tiebreaks count once no game is left.
    pub reach: Reach,
}

/// The rest of a season, ready to be simulated.
#[derive(Clone)]
pub struct LeagueSimulator<'a> {
    season: &'a Season,
    profile: &'a Profile,
    elo: Elo,
    records: Vec<Record>,
    /// Each unplayed game's place among the fixtures, and any result imposed on it.
    open: Vec<(usize, Option<Outcome>)>,
    /// The scores to draw from, the winner's first: those of the season's own games.
    wins: Vec<Score>,
    draws: Vec<Score>,
}

impl<'a> LeagueSimulator<'a> {
    /// `ratings` are by the teams' ids.
    pub fn new(season: &'a Season, profile: &'a Profile, ratings: &[f64]) -> Self {
        let open = (0..season.fixtures.len()).filter(|&game| season.fixtures[game].score.is_none());
        let played = season.fixtures.iter().filter_map(|game| game.score);
        let winner_first = |score: Score| if score.margin() < 0 { score.reversed() } else { score };
        let (draws, wins) = played.map(winner_first).partition(|score| score.margin() == 0);
        Self {
            season,
            profile,
            elo: Elo::new(&profile.rating, season.teams.iter().map(|team| Some(ratings[team.index()]))),
            records: season.records(),
            open: open.map(|game| (game, None)).collect(),
            wins,
            draws,
        }
    }

    /// The same season with these results imposed.
    pub fn forced(&self, forces: &[Force]) -> Result<Self> {
        let (season, profile) = (self.season, self.profile);
        let open = self.open.iter().map(|&(game, _)| game);
        let named = open.clone().map(|game| &season.fixtures[game]).map(|game| OpenGame {
            week: game.week,
            first: season.teams[game.meeting.first],
            second: season.teams[game.meeting.second],
        });
        let imposed =
            force::resolve(forces, &named.collect::<Vec<_>>(), "week", |name| season.schedule.roster.find(name))?;
        if profile.draws.is_none() && imposed.contains(&Some(Outcome::Draw)) {
            return Err(Error::new(format!("a draw is forced, but the profile {} has no [draws]", profile.name)));
        }
        Ok(Self { open: open.zip(imposed).collect(), ..self.clone() })
    }

    /// An outlook for each of the season's teams.
    pub fn run(
        &self,
        plan: Plan,
        control: &Control,
        observer: Option<Observer<Vec<Finish>>>,
    ) -> Result<Vec<TeamOutlook>> {
        let tally = sim::run(self, plan, control, observer)?;
        let runs = plan.runs as f64;
        let places = tally.places.chunks(self.records.len()).zip(tally.thousandths).zip(self.reaches());
        let outlook = |((places, thousandths), reach): ((&[u64], i128), _)| TeamOutlook {
            mean_points: thousandths as f64 / runs / LeagueRules::PER_POINT,
            places: places.iter().map(|&count| count as f64 / runs).collect(),
            reach,
        };
        Ok(places.map(outlook).collect())
    }

    fn reaches(&self) -> Vec<Reach> {
        let rules = &self.profile.league;
        let mut spans: Vec<[i64; 2]> = self.records.iter().map(|record| [record.thousandths(rules); 2]).collect();
        if self.open.is_empty() {
            self.season.standings(rules).iter().for_each(|line| spans[line.team] = [-(line.rank as i64); 2]);
        }
        for &(game, imposed) in &self.open {
            let meeting = self.season.fixtures[game].meeting;
            for (team, imposed) in [(meeting.first, imposed), (meeting.second, imposed.map(Outcome::reversed))] {
                let mut gains = Outcome::ALL.map(|outcome| rules.thousandths(imposed.unwrap_or(outcome)));
                gains.sort();
                spans[team] = [spans[team][0] + gains[0], spans[team][1] + gains[2]];
            }
        }
        Reach::of_all(&spans.into_iter().map(Into::into).collect::<Vec<(i64, i64)>>())
    }

    fn score(&self, outcome: Outcome, stream: &mut Stream) -> Score {
        let (seen, plainest) = if outcome == Outcome::Draw { (&self.draws, 0) } else { (&self.wins, 1) };
        let score = seen.choose(stream).copied().unwrap_or(Score::new(plainest, 0));
        if outcome == Outcome::Loss { score.reversed() } else { score }
    }
}

pub struct Tally {
    /// A row of places for each team.
    places: Vec<u64>,
    thousandths: Vec<i128>,
}

impl Simulator for LeagueSimulator<'_> {
    type Tally = Tally;
    type Run = Vec<Finish>;

    fn block_size(&self) -> u64 {
        256
    }

    fn empty(&self) -> Tally {
        let teams = self.records.len();
        Tally { places: vec![0; teams * teams], thousandths: vec![0; teams] }
    }

    fn play(&self, runs: u64, stream: &mut Stream, tally: &mut Tally, mut log: Option<&mut Vec<Vec<Finish>>>) {
        let rules = &self.profile.league;
        let (mut elo, mut records, mut games) = (self.elo.clone(), self.records.clone(), self.season.fixtures.clone());
        let mut table = Vec::new();
        for _ in 0..runs {
            elo.ratings.copy_from_slice(&self.elo.ratings);
            records.copy_from_slice(&self.records);
            for &(game, imposed) in &self.open {
                let meeting = games[game].meeting;
                let mean = elo.ratings[meeting.first].midpoint(elo.ratings[meeting.second]);
                let chances = Chances::new(self.profile.draws.as_ref(), elo.gap(meeting), mean);
                let outcome = imposed.unwrap_or_else(|| chances.outcome_at(stream.random()));
                let score = self.score(outcome, stream);
                elo.record(meeting, outcome, score.margin().unsigned_abs());
                games[game].score = Some(score);
                enter(&mut records, [&games[game]]);
            }
            Ranker { rules, records: &records, games: &games }.rank(&mut table);
            // Lots part the teams that no step does.
            table.chunk_by_mut(|a, b| a.rank == b.rank).for_each(|level| level.shuffle(stream));
            if let Some(log) = &mut log {
                let points = |team: usize| records[team].thousandths(rules) as f64 / LeagueRules::PER_POINT;
                log.push(table.iter().map(|line| Finish { side: line.team, points: points(line.team) }).collect());
            }
            for (place, line) in table.iter().enumerate() {
                tally.places[line.team * records.len() + place] += 1;
                tally.thousandths[line.team] += i128::from(records[line.team].thousandths(rules));
            }
        }
    }

    fn merge(&self, total: &mut Tally, part: Tally) {
        sim::add_counts(&mut total.places, &part.places);
        total.thousandths.iter_mut().zip(part.thousandths).for_each(|(sum, points)| *sum += points);
    }
}
