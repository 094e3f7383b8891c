//! The tables of `backtest` and `fit`.

use super::table::Builder;
use super::{Answer, Style, Table};
use crate::model::dated;
use crate::nfl::hindsight::OddsScore;
use crate::profile::Change;
use crate::rating::scoring::{self, Call, Summary, paired_difference};

/// A model's name and its calls.
pub type Entrant = (String, Vec<Call>);

fn scores<'a, R>(table: Builder<'a, R>, of: impl Fn(&R) -> Summary) -> Builder<'a, R> {
    table
        .column("games", "Games", Style::Right, |row| of(row).games)
        .column("brier", "Brier", Style::Fixed(4), |row| of(row).brier)
        .column("log_loss", "Log loss", Style::Fixed(4), |row| of(row).log_loss)
        .column("accuracy", "Right", Style::Percent(1), |row| of(row).accuracy)
        .column("points_share", "Points", Style::Percent(1), |row| of(row).points_share)
}

/// A row for each model, with its paired difference from the first.
pub fn summary(models: &[Entrant]) -> Table {
    let rows: Vec<_> = models
        .iter()
        .enumerate()
        .map(|(at, (name, calls))| (name, Summary::of(calls), (at > 0).then_some(calls)))
        .collect();
    let against = |calls: Option<&Vec<Call>>, measure| paired_difference(calls?, &models[0].1, measure);
    scores(Table::of(&rows).column("model", "Model", Style::Text, |row| row.0.as_str()), |row| row.1)
        .column("brier_diff", "Brier gap", Style::Signed(4), |row| against(row.2, Call::brier).map(|gap| gap.0))
        .column("brier_diff_se", "± SE", Style::Fixed(4), |row| against(row.2, Call::brier).map(|gap| gap.1))
        .data("log_loss_diff", |row| against(row.2, Call::log_loss).map(|gap| gap.0))
        .data("log_loss_diff_se", |row| against(row.2, Call::log_loss).map(|gap| gap.1))
        .finish()
}

pub fn by_season(models: &[Entrant]) -> Table {
    let mut rows = Vec::new();
    for (name, calls) in models {
        let mut calls = calls.clone();
        calls.sort_by_key(|call| call.season);
        rows.extend(
            calls.chunk_by(|a, b| a.season == b.season).map(|season| (name, season[0].season, Summary::of(season))),
        );
    }
    let table = Table::of(&rows).data("model", |row| row.0.as_str()).grouped(|row| row.0.clone());
    scores(table.column("season", "Season", Style::Right, |row| row.1.and_then(dated)), |row| row.2).finish()
}

pub fn calibration(models: &[Entrant]) -> Table {
    let rows: Vec<_> = models
        .iter()
        .flat_map(|(name, calls)| scoring::calibration(calls).into_iter().map(move |bin| (name, bin)))
        .collect();
    Table::of(&rows)
        .data("model", |row| row.0.as_str())
        .column("low", "From", Style::Percent(0), |row| row.1.low)
        .column("high", "To", Style::Percent(0), |row| row.1.high)
        .column("games", "Games", Style::Right, |row| row.1.games)
        .column("forecast", "Forecast", Style::Percent(1), |row| row.1.forecast)
        .column("observed", "Observed", Style::Percent(1), |row| row.1.observed)
        .grouped(|row| row.0.clone())
        .finish()
}

/// Rows of a model, the week after which it forecast, and how it did.
pub fn season_odds(rows: &[(String, u16, OddsScore)]) -> Table {
    Table::of(rows)
        .column("model", "Model", Style::Text, |row| row.0.as_str())
        .column("after_week", "After week", Style::Right, |row| row.1)
        .column("teams", "Teams", Style::Right, |row| row.2.teams)
        .column("playoff_brier", "Playoff Brier", Style::Fixed(4), |row| row.2.playoff_brier)
        .column("coverage", "80% interval held", Style::Percent(1), |row| row.2.coverage)
        .finish()
}

/// What a fit changed, and the mean log loss before and after.
pub fn fitted(changes: &[Change], before: Summary, after: Summary) -> Answer {
    let table = Table::of(changes)
        .column("key", "Key", Style::Text, |change| change.path)
        .column("before", "Before", Style::Right, |change| change.before)
        .column("after", "After", Style::Right, |change| change.after);
    let title = if changes.is_empty() { "No change improves the fit" } else { "Fitted numbers" };
    let remark = format!(
        "Log loss on the {} fitted games: {:.4} before, {:.4} after.",
        before.games, before.log_loss, after.log_loss
    );
    Answer::new(title, table.finish()).remark(remark)
}
