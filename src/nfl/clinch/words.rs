//! Paths in words, such as "in with a win, or with a tie and a Miami loss".

use super::paths::{Condition, Paths};
use super::search::{League, Race};
use super::ties::Decider;
use crate::model::Outcome;
use crate::nfl::Season;
use crate::nfl::forecast::Goal;
use crate::nfl::team_set::Team;

/// More alternatives than this get a line each.
const MOST_IN_A_SENTENCE: usize = 2;

/// The paragraph for one team's goal.
pub fn describe(season: &Season, league: &League, paths: &Paths) -> String {
    let name = season.name(paths.team);
    let (reaches, prize) = match paths.goal {
        Goal::Division => ("wins its division", "division"),
        Goal::TopSeed => ("takes the top seed", "top seed"),
        _ => ("in", "playoff place"),
    };
    let race = Race::new(league, paths.team, paths.goal);
    let sentence = |opening: String, conditions: &[Condition]| {
        let ways: Vec<_> = conditions.iter().map(|&way| spell(season, league, &race, paths.team, way)).collect();
        if ways.len() <= MOST_IN_A_SENTENCE {
            return format!("{opening} with {}.", ways.join(", or with "));
        }
        format!("{opening} with any of:\n    {}.", ways.join(";\n    "))
    };
    let mut lines = Vec::new();
    if !paths.sure.is_empty() {
        lines.push(sentence(format!("{name}: {reaches}"), &paths.sure));
    }
    for hanging in &paths.hanging {
        let steps = match hanging.decider {
            Decider::Strength => "strength of victory and the steps after it",
            Decider::Points => "the points steps",
        };
        let teams = list(hanging.teams.map(|team| season.name(team).to_owned()).collect());
        let subject = if lines.is_empty() { format!("{name}: its") } else { "  Failing that, its".to_owned() };
        lines.push(sentence(format!("{subject} {prize} goes to {steps} (among {teams})"), &hanging.when));
    }
    lines.join("\n")
}

fn spell(season: &Season, league: &League, race: &Race, team: Team, condition: Condition) -> String {
    let (_, close) = race.rivals();
    let mut parts = Vec::new();
    for (game, pairing) in league.open.iter().enumerate().filter(|&(game, _)| condition.names(game)) {
        // A game is told from the side of the team itself, or else of the rival that matters more.
        let [home, away] = pairing.teams.map(|side| (side == team, close.has(side), race.range(side)[0]));
        let side = usize::from(away > home);
        let words = [(Outcome::Win, "win"), (Outcome::Loss, "loss"), (Outcome::Draw, "tie")];
        let allowed = words.into_iter().filter(|&(own, _)| condition.allows(game, [own, own.reversed()][side]));
        let results = allowed.map(|(_, word)| word).collect::<Vec<_>>().join(" or ");
        match pairing.teams[side] {
            side if side == team => parts.insert(0, format!("a {results}")),
            side => parts.push(format!("{} {results}", with_article(season, side))),
        }
    }
    if parts.is_empty() { "any results".into() } else { list(parts) }
}

/// Such as "a Miami" or "an Atlanta", or "a Jets" where a city has two teams.
fn with_article(season: &Season, team: Team) -> String {
    let divisions = &season.rules.divisions;
    let club = divisions.team(team);
    let name = if divisions.roster.get(&club.city).is_some() { &club.city } else { &club.nickname };
    format!("{} {name}", if name.starts_with(['A', 'E', 'I', 'O']) { "an" } else { "a" })
}

/// Such as "a, b and c".
fn list(mut parts: Vec<String>) -> String {
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) }
}
