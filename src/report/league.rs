//! A league's table and forecast.

use std::ops::RangeInclusive;

use super::{Answer, Cell, Style, Table};
use crate::league::{Outlook, Record, Season, Standing};
use crate::model::force::{self, Force};
use crate::profile::league::{LeagueRules, Tiebreak};
use crate::sim;

/// The place-by-place odds fit a terminal for up to this many teams.
const MOST_PLACES_SHOWN: usize = 8;

fn points(record: &Record, rules: &LeagueRules) -> f64 {
    record.thousandths(rules) as f64 / LeagueRules::PER_POINT
}

pub fn standings(season: &Season, rules: &LeagueRules) -> Answer {
    let (lines, records) = (season.standings(rules), season.records());
    let of = |line: &Standing| records[line.team];
    let table = Table::of(&lines)
        .column("rank", "#", Style::Right, |line| line.rank)
        .column("team", "Team", Style::Text, |line| season.names[line.team].as_str())
        .column("games", "P", Style::Right, |line| of(line).wins + of(line).draws + of(line).losses)
        .column("wins", "W", Style::Right, |line| of(line).wins)
        .column("draws", "D", Style::Right, |line| of(line).draws)
        .column("losses", "L", Style::Right, |line| of(line).losses)
        .column("scored", "For", Style::Right, |line| of(line).scored)
        .column("conceded", "Agst", Style::Right, |line| of(line).conceded)
        .column("difference", "Diff", Style::Signed(0), |line| of(line).scored - of(line).conceded)
        .column("points", "Points", Style::Right, |line| points(&of(line), rules))
        .column("tiebreak", "Tiebreak", Style::Text, |line| line.tiebreak.map(Tiebreak::name));
    Answer::new(season.schedule.dated_title("standings"), table.finish())
}

/// The chance of finishing in `places`, which is certain only where the points prove it.
fn chance(outlook: &Outlook, places: RangeInclusive<usize>) -> Cell {
    let estimate = || Cell::Number(places.clone().map(|place| outlook.places[place - 1]).sum::<f64>().min(1.0));
    outlook.reach.proves(&places).map_or_else(estimate, Cell::Certain)
}

/// `what_if` has any forced results, and the forecast without them.
pub fn forecast(
    season: &Season,
    rules: &LeagueRules,
    outlooks: &[Outlook],
    what_if: Option<(&[Force], &[Outlook])>,
    sims: u64,
) -> Answer {
    let (forces, unforced) = what_if.unzip();
    let title = season.schedule.dated_title("forecast") + &force::condition(forces.unwrap_or_default());
    let (records, count) = (season.records(), outlooks.len());
    let mean_place =
        |team: usize| outlooks[team].places.iter().zip(1..).map(|(p, place)| p * f64::from(place)).sum::<f64>();
    let mut teams: Vec<usize> = (0..count).collect();
    teams.sort_by(|&a, &b| mean_place(a).total_cmp(&mean_place(b)));
    let (top, bottom) = (rules.top.min(count), rules.bottom.min(count));
    let bands = [
        ("first", "First".to_owned(), 1..=1),
        ("top", format!("Top {top}"), 1..=top),
        ("bottom", if bottom == 1 { "Last".into() } else { format!("Last {bottom}") }, count - bottom + 1..=count),
    ];

    let mut table = Table::of(&teams)
        .column("team", "Team", Style::Text, |&team| season.names[team].as_str())
        .column("points", "Now", Style::Right, |&team| points(&records[team], rules))
        .column("mean_points", "Final", Style::Fixed(1), |&team| outlooks[team].mean_points);
    if let Some(unforced) = unforced {
        table = table.column("mean_points_unforced", "was", Style::Fixed(1), |&team| unforced[team].mean_points);
    }
    for (key, heading, places) in bands {
        table = table.column(key, &heading, Style::Odds, |&team| chance(&outlooks[team], places.clone()));
        if let Some(unforced) = unforced {
            let key = format!("{key}_unforced");
            table = table.column(&key, "was", Style::Odds, |&team| chance(&unforced[team], places.clone()));
        }
    }
    table = table.data("mean_place", |&team| mean_place(team));
    let mut by_place = Table::of(&teams).shown("Team", Style::Text, |&team| season.names[team].as_str());
    for place in 1..=count {
        let odds = |&team: &usize| chance(&outlooks[team], place..=place);
        table = table.data(&format!("place_{place}"), odds);
        by_place = by_place.shown(&place.to_string(), Style::Odds, odds);
    }

    let mut answer = Answer::new(title, table.finish());
    if count <= MOST_PLACES_SHOWN {
        answer = answer.then("Each place", by_place.finish());
    }
    let times = super::thousands(sims);
    let (left, error) = (season.games_left(), 100.0 * sim::standard_error(0.5, sims));
    answer
        .remark(format!("The {left} games left were played {times} times; the standard error is at most {error:.2}%."))
}
