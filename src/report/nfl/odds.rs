//! The playoff odds table.

use super::record;
use crate::model::force::{self, Force};
use crate::model::names::surname;
use crate::nfl::Team;
use crate::nfl::forecast::{Forecast, Goal, Scenario};
use crate::nfl::standings::Standings;
use crate::profile::nfl::{DIVISION_SIZE, TEAMS};
use crate::report::{Answer, Style, Table, thousands};
use crate::sim::standard_error;

/// A goal's column name, heading, and name in a sentence.
pub fn labels(goal: Goal) -> [&'static str; 3] {
    match goal {
        Goal::Playoffs => ["playoffs", "Playoff", "playoff"],
        Goal::Division => ["division", "Div", "division"],
        Goal::TopSeed => ["top_seed", "Seed 1", "top seed"],
        Goal::ConferenceTitle => ["conference_title", "Conf", "conference title"],
        Goal::Champion => ["champion", "Title", "Super Bowl"],
        Goal::FirstPick => ["first_pick", "Pick 1", "first pick"],
    }
}

/// The teams by division, likeliest winner first.
pub fn in_order(forecast: &Forecast) -> Vec<Team> {
    let mut teams: Vec<Team> = (0..TEAMS).collect();
    let key = |team: Team| {
        [
            forecast.chance(team, Goal::Division).value(),
            forecast.chance(team, Goal::Playoffs).value(),
            forecast.mean_wins(team),
        ]
    };
    for division in teams.chunks_mut(DIVISION_SIZE) {
        division.sort_by(|&a, &b| key(b).partial_cmp(&key(a)).unwrap_or(std::cmp::Ordering::Equal));
    }
    teams
}

/// `what_if` has any forced results, and the forecast without them.
pub fn answer(scenario: &Scenario, forecast: &Forecast, what_if: Option<(&[Force], &Forecast)>) -> Answer {
    let season = scenario.season;
    let (teams, standings) = (in_order(forecast), Standings::new(season));
    let range = |team: Team| [0.1, 0.9].map(|share| forecast.wins_quantile(team, share));
    let mut table = Table::of(&teams)
        .column("team", "Team", Style::Text, |&team| season.name(team))
        .shown("W-L", Style::Text, |&team| record(&standings.lines[team]))
        .grouped(|&team| season.rules.divisions.division_of(team));
    let starter = |&team: &Team| scenario.replay.starters[team].map(|id| season.schedule.starters.name(id));
    if teams.iter().any(|team| starter(team).is_some()) {
        table = table.shown("Starter", Style::Text, |team| starter(team).map(surname));
    }
    if what_if.is_none() {
        table = table.shown("Elo", Style::Fixed(0), |&team| scenario.replay.ratings.values[team]);
    }
    table = table.column("mean_wins", "Wins", Style::Fixed(1), |&team| forecast.mean_wins(team));
    table = match what_if {
        Some((_, unforced)) => table.shown("was", Style::Fixed(1), |&team| unforced.mean_wins(team)),
        None => table.shown("80%", Style::Right, |&team| format!("{}-{}", range(team)[0], range(team)[1])),
    };
    table = table.data("wins_p10", |&team| range(team)[0]).data("wins_p90", |&team| range(team)[1]);
    for goal in Goal::ALL {
        let ([key, heading, _], chance) = (labels(goal), |&team: &Team| forecast.chance(team, goal));
        table = match what_if {
            None => table.column(key, heading, Style::Odds, chance),
            Some(_) if !matches!(goal, Goal::Playoffs | Goal::Division | Goal::Champion) => table.data(key, chance),
            Some((_, unforced)) => table
                .column(key, heading, Style::Odds, chance)
                .shown("was", Style::Odds, |&team| unforced.chance(team, goal)),
        };
    }
    for goal in Goal::ALL {
        let error = |&team: &Team| standard_error(forecast.chance(team, goal).value(), forecast.seasons);
        table = table.data(&format!("{}_se", labels(goal)[0]), error);
    }
    table = table
        .data("rating", |&team| scenario.replay.ratings.values[team])
        .data("mean_ties", |&team| forecast.mean_ties(team))
        .data("mean_draft_rank", |&team| forecast.mean_pick(team));
    for seed in 0..usize::from(season.era.seeds) {
        table = table.data(&format!("seed_{}", seed + 1), |&team| forecast.seed(team, seed));
    }
    for wins in 0..=most_wins(scenario) {
        table = table.data(&format!("wins_{wins}"), |&team| forecast.wins(team, wins));
    }
    let mut title = season.schedule.dated_title("playoff odds");
    if let Some((forces, unforced)) = what_if {
        table = table.data("mean_wins_unforced", |&team| unforced.mean_wins(team));
        for goal in Goal::ALL {
            table = table.data(&format!("{}_unforced", labels(goal)[0]), |&team| unforced.chance(team, goal));
        }
        title += &force::condition(forces);
    }
    table = table.data("starter", starter);
    let error = 100.0 * standard_error(0.5, forecast.seasons);
    let remark = format!(
        "{} seasons; the Monte Carlo error of any chance is at most {error:.2} points. 0% and 100% are proved.",
        thousands(forecast.seasons)
    );
    let answer = Answer::new(title, table.finish()).remark(remark);
    scenario.starter_remarks().into_iter().fold(answer, Answer::remark)
}

fn most_wins(scenario: &Scenario) -> usize {
    let games = |team: Team| {
        scenario.season.regular().filter(|game| game.teams().iter().any(|side| side.index() == team)).count()
    };
    (0..TEAMS).map(games).max().unwrap_or_default()
}

/// Adds, for people, the tables of seeds and of wins.
pub fn with_detail(answer: Answer, scenario: &Scenario, forecast: &Forecast) -> Answer {
    let (season, teams) = (scenario.season, in_order(forecast));
    let start = || {
        let table = Table::of(&teams).shown("Team", Style::Text, |&team| season.name(team));
        table.grouped(|&team| season.rules.divisions.division_of(team))
    };
    let seeds = (0..usize::from(season.era.seeds)).fold(start(), |table, seed| {
        table.shown(&(seed + 1).to_string(), Style::Odds, |&team| forecast.seed(team, seed))
    });
    let wins = (0..=most_wins(scenario)).fold(start(), |table, wins| {
        let percent = |&team: &Team| Some(100.0 * forecast.wins(team, wins)).filter(|&percent| percent >= 0.5);
        table.shown(&format!("{wins:2}"), Style::Fixed(0), percent)
    });
    answer.then("Odds of each seed", seeds.finish()).then("Percent of seasons with each number of wins", wins.finish())
}
