//! How good past playoff odds and win intervals were.

use super::forecast::{Goal, Scenario};
use super::season::Season;
use super::standings::Standings;
use crate::model::{Result, Schedule};
use crate::rating::replay::Rater;
use crate::sim::{Plan, Progress};

/// The interval whose coverage is scored.
const INTERVAL: (f64, f64) = (0.1, 0.9);

/// Means over every team in every season.
#[derive(Debug, Clone, Copy, Default)]
pub struct OddsScore {
    pub teams: usize,
    pub playoff_brier: f64,
    /// How often the 80% interval held the true wins.
    pub coverage: f64,
}

/// How much of the true number of wins is inside the interval.
///
/// Wins are whole, so the truth covers a stretch of the distribution, from `below` for `share`.
/// Counting only the part that is inside makes a perfect forecast score exactly 80%.
fn covered(below: f64, share: f64) -> f64 {
    if share == 0.0 {
        return f64::from((INTERVAL.0..=INTERVAL.1).contains(&below));
    }
    ((below + share).min(INTERVAL.1) - below.max(INTERVAL.0)).max(0.0) / share
}

/// The finished regular seasons among `years`.
pub fn finished(all: &Schedule, rater: &Rater, years: std::ops::RangeInclusive<i32>, seed: u64) -> Result<Vec<Season>> {
    let rules = &rater.profile.nfl;
    let ruled =
        all.seasons().map(|(year, _)| year).filter(|year| years.contains(year) && rules.eras.of(*year).is_some());
    let mut seasons =
        ruled.map(|year| Season::new(all.as_of(Some(year), None)?, rules, seed)).collect::<Result<Vec<_>>>()?;
    seasons.retain(|season| season.bracket.is_some());
    Ok(seasons)
}

/// Scores the odds that `rater` would have given after `week` of each season.
pub fn score(seasons: &[Season], rater: &Rater, week: u16, plan: Plan, progress: Progress) -> Result<OddsScore> {
    let mut sum = OddsScore::default();
    for finished in seasons {
        let then = Season::new(finished.schedule.as_of(None, Some(week))?, &rater.profile.nfl, plan.seed)?;
        let forecast = Scenario::new(&then, rater, &[])?.forecast(plan, progress)?;
        for line in Standings::new(finished).lines {
            let below = (0..line.wins as usize).map(|wins| forecast.wins(line.team, wins)).sum();
            sum.teams += 1;
            sum.playoff_brier +=
                (forecast.chance(line.team, Goal::Playoffs).value() - f64::from(line.seed.is_some())).powi(2);
            sum.coverage += covered(below, forecast.wins(line.team, line.wins as usize));
        }
    }
    Ok(OddsScore {
        playoff_brier: sum.playoff_brier / sum.teams as f64,
        coverage: sum.coverage / sum.teams as f64,
        ..sum
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_perfect_forecast_covers_eighty_percent() {
        let shares = [0.05, 0.3, 0.5, 0.15];
        let coverage: f64 = (0..4).map(|wins| shares[wins] * covered(shares[..wins].iter().sum(), shares[wins])).sum();
        assert!((coverage - 0.8).abs() < 1e-12);
    }
}
