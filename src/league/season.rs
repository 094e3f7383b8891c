//! One season of a league, with its teams numbered by name so that the file's order changes nothing.

use crate::model::Remedy;
use crate::model::{Error, Game, Notes, Result, Schedule, Score, TeamId};
use crate::rating::elo::Meeting;

/// A game between two of the season's teams.
#[derive(Debug, Clone, Copy)]
pub struct Fixture {
    pub week: u16,
    pub meeting: Meeting,
    pub score: Option<Score>,
}

#[derive(Debug, Clone)]
pub struct Season {
    /// Every game so far, earlier seasons too.
    pub schedule: Schedule,
    /// Each team's id in the roster.
    pub teams: Vec<TeamId>,
    pub names: Vec<String>,
    /// By week.
    pub(super) fixtures: Vec<Fixture>,
    /// For each team, the visitor and the place among the fixtures of each game in which it is named first.
    pub(super) hosted: Vec<Vec<(usize, usize)>>,
}

impl Season {
    /// The last season of a schedule. Playoff games do not count towards the table.
    pub fn new(schedule: Schedule) -> Result<Self> {
        let roster = &schedule.roster;
        let games: Vec<&Game> = schedule.current().iter().filter(|game| !game.playoff).collect();
        let mut teams: Vec<TeamId> = games.iter().flat_map(|game| game.teams()).collect();
        teams.sort_by_cached_key(|&team| (roster.name(team).to_lowercase(), team));
        teams.dedup();
        if teams.is_empty() {
            return Err(Error::new("the season has no league games"));
        }
        let mut places = vec![0; roster.len()];
        for (place, team) in teams.iter().enumerate() {
            places[team.index()] = place;
        }
        let fixture = |game: &Game| {
            let [first, second] = game.teams().map(|team| places[team.index()]);
            Fixture { week: game.week, meeting: Meeting { first, second, neutral: game.neutral }, score: game.score }
        };
        let mut fixtures: Vec<_> = games.into_iter().map(fixture).collect();
        fixtures.sort_by_key(|game| (game.week, game.meeting.first, game.meeting.second, game.score));
        let mut hosted = vec![Vec::new(); teams.len()];
        fixtures.iter().enumerate().for_each(|(at, game)| hosted[game.meeting.first].push((game.meeting.second, at)));
        Ok(Self {
            hosted,
            names: teams.iter().map(|&team| roster.name(team).to_owned()).collect(),
            teams,
            fixtures,
            schedule,
        })
    }

    /// A forecast of a file that lists no fixtures would pass for the season's.
    pub fn warn_if_over(&self, notes: &mut Notes) {
        if self.games_left() == 0 {
            notes.warn_with(
                Remedy::AfterWeek,
                "every game has a result; fixtures to come must be listed, with empty scores",
            );
        }
    }

    pub fn games_left(&self) -> usize {
        self.fixtures.iter().filter(|game| game.score.is_none()).count()
    }
}
