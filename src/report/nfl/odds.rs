//! The playoff odds table.

use super::{Labels, labels, with_paths};
use crate::model::names::surname;
use crate::nfl::goal::Goal;
use crate::report::{Columns, Printout, Style, Tabular, beside, condition, thousands};
use crate::results::{PlayoffOdds, TeamOdds};
use crate::sim::standard_error;

impl Tabular for PlayoffOdds {
    fn printout(&self) -> Printout {
        with_paths(summary(self), &self.paths)
    }
}

/// With, for people, the tables of seeds and of wins.
pub fn detailed(odds: &PlayoffOdds) -> Printout {
    let start = || {
        let table = Columns::of(&odds.teams).shown("Team", Style::Text, |team| team.team.as_str());
        table.grouped(|team| team.division_name.clone())
    };
    let seeds = (0..odds.teams[0].seeds.len())
        .fold(start(), |table, seed| table.shown(&(seed + 1).to_string(), Style::Odds, |team| team.seeds[seed]));
    let wins = (0..odds.teams[0].wins.len()).fold(start(), |table, wins| {
        let percent = |team: &TeamOdds| Some(100.0 * team.wins[wins]).filter(|&percent| percent >= 0.5);
        table.shown(&format!("{wins:2}"), Style::Fixed(0), percent)
    });
    let printout = summary(odds).then("Odds of each seed", seeds.finish());
    with_paths(printout.then("Percent of seasons with each number of wins", wins.finish()), &odds.paths)
}

/// How far the simulation's figures can be trusted.
pub fn precision(runs: u64) -> String {
    let (error, runs) = (100.0 * standard_error(0.5, runs), thousands(runs));
    format!("{runs} seasons; the Monte Carlo error of any chance is at most {error:.2} points. 0% and 100% are proved.")
}

fn summary(odds: &PlayoffOdds) -> Printout {
    let (rows, is_forced) = (beside(&odds.teams, &odds.unforced), odds.unforced.is_some());
    let mut table = Columns::of(&rows)
        .column("team", "Team", Style::Text, |(team, _)| team.team.as_str())
        .shown("W-L", Style::Text, |(team, _)| team.record.to_string())
        .shown("Starter", Style::Text, |(team, _)| team.starter.as_deref().map(surname))
        .shown_if_filled()
        .grouped(|(team, _)| team.division_name.clone());
    if !is_forced {
        table = table.shown("Elo", Style::Fixed(0), |(team, _)| team.rating);
    }
    table = table.column("mean_wins", "Wins", Style::Fixed(1), |(team, _)| team.mean_wins);
    table = match is_forced {
        true => table.shown("was", Style::Fixed(1), |(_, was)| was.mean_wins),
        false => table.shown("80%", Style::Right, |(team, _)| format!("{}-{}", team.wins_range[0], team.wins_range[1])),
    };
    table = table.data("wins_p10", |(team, _)| team.wins_range[0]).data("wins_p90", |(team, _)| team.wins_range[1]);
    for goal in Goal::ALL {
        let (Labels { column, heading, .. }, chance) = (labels(goal), |row: &(&TeamOdds, _)| row.0.chance(goal));
        table = match goal {
            _ if !is_forced => table.column(column, heading, Style::Odds, chance),
            Goal::Playoffs | Goal::Division | Goal::Champion => table
                .column(column, heading, Style::Odds, chance)
                .shown("was", Style::Odds, |(_, was)| was.chance(goal)),
            _ => table.data(column, chance),
        };
    }
    for goal in Goal::ALL {
        table = table.data(&format!("{}_se", labels(goal).column), |(team, _)| {
            standard_error(team.chance(goal).value(), odds.runs)
        });
    }
    table = table
        .data("rating", |(team, _)| team.rating)
        .data("mean_ties", |(team, _)| team.mean_ties)
        .data("mean_draft_rank", |(team, _)| team.mean_draft_rank);
    for seed in 0..odds.teams[0].seeds.len() {
        table = table.data(&format!("seed_{}", seed + 1), |(team, _)| team.seeds[seed]);
    }
    for wins in 0..odds.teams[0].wins.len() {
        table = table.data(&format!("wins_{wins}"), |(team, _)| team.wins[wins]);
    }
    if is_forced {
        table = table.data("mean_wins_unforced", |(_, was)| was.mean_wins);
        for goal in Goal::ALL {
            table = table.data(&format!("{}_unforced", labels(goal).column), |(_, was)| was.chance(goal));
        }
    }
    table = table.data("starter", |(team, _)| team.starter.as_deref());
    Printout::new(odds.as_of.dated_title("playoff odds") + &condition(&odds.what_ifs), table.finish())
        .remark(precision(odds.runs))
        .remarks(&odds.assumptions)
}
