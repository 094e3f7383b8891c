//! The tables of `backtest` and `fit`.

use super::table::Builder;
use super::{Answer, Style, Table};
use crate::chess::hindsight::PointsScore;
use crate::model::dated;
use crate::nfl::hindsight::{OddsScore, TitleScore};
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

/// One model's season odds.
pub struct SeasonOdds {
    pub model: String,
    pub by_week: Vec<(u16, OddsScore)>,
    /// The title odds at the end of the regular season.
    pub title: Option<TitleScore>,
}

pub fn season_odds(models: &[SeasonOdds]) -> Table {
    let rows: Vec<_> =
        models.iter().flat_map(|model| model.by_week.iter().map(move |(week, score)| (model, *week, score))).collect();
    Table::of(&rows)
        .column("model", "Model", Style::Text, |row| row.0.model.as_str())
        .column("after_week", "After week", Style::Right, |row| row.1)
        .column("teams", "Teams", Style::Right, |row| row.2.teams)
        .column("playoff_brier", "Playoff Brier", Style::Fixed(4), |row| row.2.playoff_brier)
        .column("coverage", "80% interval held", Style::Percent(1), |row| row.2.coverage)
        .data("title_brier", |row| row.2.title.map(|title| title.brier))
        .column("title_log_loss", "Title log loss", Style::Fixed(3), |row| row.2.title.map(|title| title.log_loss))
        .data("season_end_title_brier", |row| row.0.title.map(|title| title.brier))
        .data("season_end_title_log_loss", |row| row.0.title.map(|title| title.log_loss))
        .finish()
}

pub fn title_odds(models: &[SeasonOdds]) -> Table {
    Table::of(models)
        .shown("Model", Style::Text, |row| row.model.as_str())
        .shown("Seasons", Style::Right, |row| row.title.map_or(0, |title| title.seasons))
        .shown("Brier", Style::Fixed(4), |row| row.title.map(|title| title.brier))
        .shown("Log loss", Style::Fixed(3), |row| row.title.map(|title| title.log_loss))
        .finish()
}

/// One model's forecasts of some events after one round, or after all the rounds scored.
pub struct EventScore {
    pub model: String,
    pub after_round: Option<usize>,
    pub games: Summary,
    pub points: PointsScore,
}

pub fn events(rows: &[EventScore]) -> Table {
    let table = Table::of(rows)
        .column("model", "Model", Style::Text, |row| row.model.as_str())
        .data("after_round", |row| row.after_round)
        .shown("After", Style::Right, |row| row.after_round.map_or("all".into(), |round| round.to_string()));
    table
        .column("games", "Games", Style::Right, |row| row.games.games)
        .data("brier", |row| row.games.brier)
        .column("log_loss", "Log loss", Style::Fixed(4), |row| row.games.log_loss)
        .data("accuracy", |row| row.games.accuracy)
        .data("points_share", |row| row.games.points_share)
        .column("players", "Players", Style::Right, |row| row.points.players)
        .column("points_rmse", "Points error", Style::Fixed(3), |row| row.points.root_mean_square_error())
        .column("coverage", "80% held", Style::Percent(1), |row| row.points.coverage())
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
