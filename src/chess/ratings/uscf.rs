//! US Chess ratings, after Glickman and Doan, "The US Chess Rating System".
//!
//! An event does not show whether a provisional player won or lost all earlier games; they are taken as mixed.

use super::{Change, rated_games};
use crate::chess::{Event, Player, PlayerId};
use crate::rating::elo::expected;

/// The bonus threshold of events from 2025 on.
pub const BONUS_THRESHOLD: f64 = 10.0;
const LOWEST: f64 = 100.0;
const SPECIAL_CAP: f64 = 2700.0;
/// Up to this many earlier games, the special formula applies.
const SPECIAL_GAMES: u16 = 8;
const PROVISIONAL_GAMES: u16 = 25;

#[derive(Debug, Clone, Copy)]
pub struct Rules {
    pub bonus_threshold: f64,
    /// The event counts as both Quick and Regular, which lowers K above 2200.
    pub dual_rated: bool,
}

/// A rating before the event, and the games that it weighs as.
#[derive(Debug, Clone, Copy)]
struct Prior {
    rating: f64,
    weight: f64,
    is_special: bool,
}

impl Prior {
    fn of(player: &Player, year: Option<i16>) -> Self {
        let Some(rating) = player.rating.map(f64::from) else {
            let age = year.zip(player.birth_year).map(|(year, born)| year - born).filter(|age| (2..=26).contains(age));
            return Self { rating: age.map_or(1300.0, |age| 50.0 * f64::from(age)), weight: 0.0, is_special: true };
        };
        let most =
            if rating > 2355.0 { 50.0 } else { 50.0 / (0.662 + 0.000_007_39 * (2569.0 - rating).powi(2)).sqrt() };
        let games = player.rated_games.unwrap_or(u16::MAX);
        Self { rating, weight: most.min(games.into()), is_special: games <= SPECIAL_GAMES }
    }
}

/// In order of starting number.
pub fn rate(event: &Event, rules: Rules) -> Vec<Change> {
    let priors: Vec<_> = event.players().iter().map(|player| Prior::of(player, event.settings.year)).collect();
    let pass = |ratings: &[f64], prior: &dyn Fn(Prior) -> Prior| -> Vec<Change> {
        event.ids().map(|id| rate_one(event, id, prior(priors[id.index()]), ratings, rules)).collect()
    };
    let mut ratings: Vec<_> = priors.iter().map(|prior| prior.rating).collect();
    let estimates = pass(&ratings, &|prior| Prior { weight: 1.0, ..prior });
    for id in event.ids().filter(|&id| event.player(id).rating.is_none()) {
        ratings[id.index()] = estimates[id.index()].new_rating.unwrap_or(ratings[id.index()]);
    }
    let first = pass(&ratings, &|prior| prior);
    let ratings: Vec<_> = first.iter().zip(ratings).map(|(change, old)| change.new_rating.unwrap_or(old)).collect();
    let mut changes = pass(&ratings, &|prior| prior);
    for (change, player) in changes.iter_mut().zip(event.players()) {
        change.hold_at(floor(player));
    }
    changes
}

/// The player's own floor, or the one earned by their peak, which is at least their present rating.
fn floor(player: &Player) -> f64 {
    let established = player.rated_games.is_none_or(|games| games > PROVISIONAL_GAMES);
    let peaks = [player.peak, player.rating].into_iter().flatten().filter(|&peak| established && peak >= 1400);
    // A player who is already under such a floor was never given it.
    let earned = peaks.map(|peak| (peak / 100 * 100 - 200).min(2100)).filter(|&floor| Some(floor) <= player.rating);
    earned.chain(player.floor).max().map_or(LOWEST, f64::from)
}

fn rate_one(event: &Event, id: PlayerId, prior: Prior, ratings: &[f64], rules: Rules) -> Change {
    let games = rated_games(event, id);
    let opponents: Vec<f64> = games.clone().map(|(opponent, _)| ratings[opponent.index()]).collect();
    let (count, score) = (opponents.len(), games.clone().map(|(_, outcome)| outcome.score()).sum::<f64>());
    let change = Change { games: count, score, ..Change::default() };
    if count == 0 {
        return Change { new_rating: event.player(id).rating.map(f64::from), ..change };
    }
    if prior.is_special {
        return Change { new_rating: Some(special(prior, &opponents, score)), remark: "provisional", ..change };
    }
    let expected: f64 = opponents.iter().map(|other| expected(prior.rating - other)).sum();
    let damping = if rules.dual_rated { (6.5 - 0.0025 * prior.rating).clamp(0.25, 1.0) } else { 1.0 };
    let k = damping * 800.0 / (prior.weight + count as f64);
    let gain = k * (score - expected);
    let met_thrice = games.clone().any(|(one, _)| games.clone().filter(|&(other, _)| other == one).count() > 2);
    let threshold = rules.bonus_threshold * (count.max(4) as f64).sqrt();
    let bonus = if count < 3 || met_thrice { 0.0 } else { (gain - threshold).max(0.0) };
    Change {
        k: Some(k),
        expected: Some(expected),
        new_rating: Some((prior.rating + gain + bonus).max(LOWEST)),
        remark: if bonus > 0.0 { "bonus" } else { "" },
        ..change
    }
}

/// The rating nearest the prior one at which a straight-line expectancy predicts the score.
fn special(prior: Prior, opponents: &[f64], score: f64) -> f64 {
    let expectancy = |rating: f64, other: f64| (0.5 + (rating - other) / 800.0).clamp(0.0, 1.0);
    let surplus = |rating: f64| {
        let predicted: f64 = opponents.iter().map(|&other| expectancy(rating, other)).sum();
        score - predicted + prior.weight * (0.5 - expectancy(rating, prior.rating))
    };
    let direction = surplus(prior.rating).signum();
    let (mut near, mut far) = (prior.rating, prior.rating + 6000.0 * direction);
    for _ in 0..60 {
        let middle = (near + far) / 2.0;
        if direction * surplus(middle) > 1e-12 { near = middle } else { far = middle }
    }
    near.clamp(LOWEST, SPECIAL_CAP)
}
