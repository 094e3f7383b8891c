//! The panel that opens for the team the reader chooses.

use super::{GOALS, SeasonPage};
use crate::model::TeamId;
use crate::model::names::capitalised;
use crate::nfl::TeamIndex;
use crate::nfl::rooting::{Stake, guide};
use crate::profile::nfl::TEAMS;
use crate::report::html::grid::Grid;
use crate::report::html::odds;
use crate::report::html::page::{Body, Card, Figure, Layout, Section};
use crate::report::html::plot::Plot;
use crate::report::html::spark::Spark;
use crate::report::nfl::labels;
use crate::report::{Columns, Style};

impl SeasonPage<'_> {
    pub(super) fn team_guides(&self) -> Section {
        let intro = "Choose a team for its odds, its likely finish and the games that matter to it most.";
        let mut section =
            Section::new("Team", "Who to root for", intro).row(Layout::Stack, [Card::new("", Body::Buttons)]);
        let paths = self.scenario.position.paths(None);
        for team in 0..TEAMS {
            let code = self.code(team);
            let figures = GOALS.map(|(goal, label)| Figure {
                label: label.to_owned(),
                value: odds(self.forecast.chance(team, goal)),
                detail: self.change(team, goal),
            });
            let starter = self.starter(team).map_or_else(String::new, |name| format!(", with {name}"));
            let title = format!("{}, {}{starter}", self.full_name(team), self.standings.lines[team].record);
            let own: Vec<_> = paths.iter().filter(|path| path.team == code).map(|path| path.text.as_str()).collect();
            let summary = Card::new(title, Body::Figures(figures.into())).caption(own.join("\n"));
            let description = format!("The chance of each number of wins for the {}", self.nickname(team));
            let wins = Plot::histogram(&description, "Wins", &self.distribution(team));
            section = section.row_for(&code, Layout::Stack, [summary]).row_for(
                &code,
                Layout::Halves,
                [self.rooting(team), Card::new("Final wins", Body::Plot(wins))],
            );
        }
        section
    }

    fn rooting(&self, team: TeamIndex) -> Card {
        let season = self.scenario.season;
        let (Some(week), Some(goal)) = (season.schedule.progress().next(), self.forecast.open_goal(team)) else {
            return Card::new("Rooting guide", Body::Text("No game left to play changes this team's odds.".into()));
        };
        let now = odds(self.forecast.chance(team, goal));
        let title = format!("{} and the {} odds, now {now}", capitalised(&week.to_string()), labels(goal).in_sentence);
        let (idle, stakes): (Vec<_>, Vec<_>) =
            guide(&self.scenario.position, self.forecast, team, goal).into_iter().partition(Stake::is_noise);
        if stakes.is_empty() {
            return Card::new(title, Body::Text("No game moves them by more than the simulation's noise.".into()));
        }
        // The side to root for comes first.
        let sides = |stake: &Stake| {
            let mut sides = [(stake.game.home, stake.if_home_wins), (stake.game.away, stake.if_away_wins)];
            sides.rotate_left(usize::from(stake.swing < 0.0));
            sides
        };
        let name = |team: TeamId| self.nickname(team.index());
        let table = Columns::of(&stakes)
            .shown("Root for", Style::Text, |stake| name(sides(stake)[0].0))
            .shown("To beat", Style::Text, |stake| name(sides(stake)[1].0))
            .shown("If they win", Style::Odds, |stake| sides(stake)[0].1)
            .shown("If they lose", Style::Odds, |stake| sides(stake)[1].1)
            .shown("Swing", Style::Fixed(1), |stake| 100.0 * stake.swing.abs());
        let bars = stakes.iter().map(|stake| Spark::length(stake.swing.abs(), stakes[0].swing.abs()));
        let grid = Grid::new(&table.finish()).charted("", bars).minor(&[""]);
        let rest = match idle.len() {
            0 => String::new(),
            1 => " One other game is within the simulation's noise.".into(),
            games => format!(" The other {games} games are within the simulation's noise."),
        };
        Card::new(title, Body::Grid(grid)).caption(format!("Swings are in percentage points.{rest}"))
    }
}
