//! The rooting guide's table.

use super::{labels, with_paths};
use crate::report::{Cell, Columns, Printout, Style, Tabular, condition, thousands};
use crate::results::{Chance, RootingGuide};

impl Tabular for RootingGuide {
    fn printout(&self) -> Printout {
        let table = Columns::of(&self.games)
            .data("home_team", |game| game.home_team.as_str())
            .data("away_team", |game| game.away_team.as_str())
            .shown("Game", Style::Text, |game| format!("{} at {}", game.away_team, game.home_team))
            .shown("Root for", Style::Text, |game| game.root_for.as_deref().unwrap_or("(noise)"))
            .column("if_home_wins", "If home wins", Style::Odds, |game| game.if_home_wins)
            .column("if_away_wins", "If away wins", Style::Odds, |game| game.if_away_wins)
            .shown("Swing", Style::Percent(1), |game| game.swing.abs())
            .shown("Error", Style::Percent(2), |game| game.swing_se)
            .data("if_tied", |game| game.if_tied)
            .data("swing", |game| game.swing)
            .data("swing_se", |game| game.swing_se)
            .data("within_noise", |game| u8::from(game.root_for.is_none()))
            .data("root_for", |game| game.root_for.as_deref())
            .data("home_win_rate", |game| game.home_win_rate);
        let week = self.as_of.title(&format!("week {}", self.as_of.next_week.unwrap_or_default()));
        let (team, goal, now) = (&self.team, labels(self.goal).in_sentence, Cell::from(self.chance).show(Style::Odds));
        let remark = match self.chance {
            Chance::Proved(_) => "That is settled, so no game matters.".into(),
            Chance::Estimated(_) => {
                format!("{} seasons. (noise) marks a swing within three standard errors of zero.", thousands(self.runs))
            }
        };
        let starter =
            self.starter.as_ref().map(|name| format!("{team} is assumed to start {name} where nobody is listed."));
        let printout = Printout::new(
            format!("{week}: {team}'s {goal} odds, now {now}{}", condition(&self.what_ifs)),
            table.finish(),
        );
        with_paths(printout.remark(remark).remarks(starter).remarks(&self.assumptions), &self.paths)
    }
}
