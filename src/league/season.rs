//! One season of a league, with its teams numbered by name so that the file's order changes nothing.

use crate::model::{Error, Game, Result, Roster, Score, TeamId, limits};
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
    /// Each team's id in the roster.
    pub teams: Vec<TeamId>,
    pub names: Vec<String>,
    /// By week.
    pub(super) fixtures: Vec<Fixture>,
}

impl Season {
    /// From one season's games. Playoff games do not count towards the table.
    pub fn new<'a>(games: impl IntoIterator<Item = &'a Game>, roster: &Roster) -> Result<Self> {
        let games: Vec<&Game> = games.into_iter().filter(|game| !game.playoff).collect();
        let mut teams: Vec<TeamId> = games.iter().flat_map(|game| game.teams()).collect();
        teams.sort_by_cached_key(|&team| (roster.name(team).to_lowercase(), team));
        teams.dedup();
        limits::check(teams.len(), limits::TEAMS, "teams in a season")?;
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
        Ok(Self { names: teams.iter().map(|&team| roster.name(team).to_owned()).collect(), teams, fixtures })
    }

    pub fn games_left(&self) -> usize {
        self.fixtures.iter().filter(|game| game.score.is_none()).count()
    }
}
