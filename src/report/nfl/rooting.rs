//! The rooting guide's table.

use super::odds::labels;
use crate::model::TeamId;
use crate::model::force::{self, Force};
use crate::nfl::Team;
use crate::nfl::forecast::{Forecast, Goal, Scenario};
use crate::nfl::rooting::{Stake, guide};
use crate::report::{Answer, Cell, Style, Table, thousands};

pub fn answer(scenario: &Scenario, forecast: &Forecast, team: Team, goal: Goal, forces: &[Force]) -> Answer {
    let season = scenario.season;
    let (schedule, stakes) = (&season.schedule, guide(season, forecast, team, goal));
    let name = |team: TeamId| schedule.roster.name(team);
    let now = Cell::from(forecast.chance(team, goal));
    // What is proved stays so whatever happens next.
    let chance = |chance: Option<f64>| if matches!(now, Cell::Certain(_)) { now.clone() } else { chance.into() };
    let side = |stake: &Stake| {
        (!stake.is_noise()).then(|| name(if stake.swing > 0.0 { stake.game.home } else { stake.game.away }))
    };
    let table = Table::of(&stakes)
        .data("home_team", |stake| name(stake.game.home))
        .data("away_team", |stake| name(stake.game.away))
        .shown("Game", Style::Text, |stake| schedule.describe(stake.game))
        .shown("Root for", Style::Text, |stake| side(stake).unwrap_or("(noise)"))
        .column("if_home_wins", "If home wins", Style::Odds, |stake| chance(stake.if_home_wins))
        .column("if_away_wins", "If away wins", Style::Odds, |stake| chance(stake.if_away_wins))
        .shown("Swing", Style::Percent(1), |stake| stake.swing.abs())
        .shown("Error", Style::Percent(2), |stake| stake.error)
        .data("if_tied", |stake| chance(stake.if_tied))
        .data("swing", |stake| stake.swing)
        .data("swing_se", |stake| stake.error)
        .data("within_noise", |stake| u8::from(stake.is_noise()))
        .data("root_for", side)
        .data("home_win_rate", |stake| stake.home_rate)
        .finish();
    let week = schedule.title(&format!("week {}", schedule.next_week().unwrap_or_default()));
    let title = format!("{week}: {}'s {} odds, now {}", season.name(team), labels(goal)[2], now.show(Style::Odds))
        + &force::condition(forces);
    if let Cell::Certain(_) = now {
        return Answer::new(title, table).remark("That is settled, so no game matters; --goal names another aim.");
    }
    let remark =
        format!("{} seasons. (noise) marks a swing within three standard errors of zero.", thousands(forecast.seasons));
    let starter = scenario.replay.starters[team].map(|id| schedule.starters.name(id));
    let own = starter.map(|name| format!("{} is assumed to start {name} where nobody is listed.", season.name(team)));
    let remarks = own.into_iter().chain(scenario.starter_remarks());
    remarks.fold(Answer::new(title, table).remark(remark), Answer::remark)
}
