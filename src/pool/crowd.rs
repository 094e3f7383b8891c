//! The other players of a pool, and the weeks that they might have.

use std::cmp::Reverse;

use rand::RngExt;
use rand_distr::StandardNormal;

use super::{Contest, Side};
use crate::model::Outcome;
use crate::sim::Stream;

/// How opponents pick. Each rates a game as `sharpness x logit(p)`, plus a lean that the whole pool
/// shares, plus noise of their own; they pick by the sign and rank by the size.
#[derive(Debug, Clone)]
pub struct Crowd {
    pub sharpness: f64,
    /// The standard deviation of the shared lean.
    pub bias: f64,
    /// The standard deviation of each player's noise.
    pub noise: f64,
    /// The share of the pool on each game's home side, where known. It replaces sharpness and bias.
    pub popularity: Vec<Option<f64>>,
}

impl Default for Crowd {
    /// Fitted to one week of one real pool.
    fn default() -> Self {
        Self { sharpness: 1.73, bias: 0.47, noise: 1.0, popularity: Vec::new() }
    }
}

/// What it takes to finish in a given place or better.
#[derive(Debug, Clone, Copy)]
pub(super) struct Bar {
    /// In half-points.
    pub score: i32,
    /// The share of the place that exactly this score earns.
    pub share: f64,
}

impl Bar {
    pub fn cleared_by(self, score: i32) -> f64 {
        if score == self.score { self.share } else { f64::from(score > self.score) }
    }
}

/// One set of opponents' sheets. Making it costs far more than scoring it, so it plays several weeks.
pub(super) struct Rivals<'a> {
    contest: &'a Contest,
    crowd: &'a Crowd,
    /// For each game, every opponent's points: positive on the home side, negative on the away side.
    stakes: Vec<Vec<i32>>,
    scores: Vec<i32>,
    /// The results of the week last played.
    pub outcomes: Vec<Outcome>,
}

impl<'a> Rivals<'a> {
    pub fn new(contest: &'a Contest, crowd: &'a Crowd, opponents: usize) -> Self {
        let games = contest.slate.games.len();
        let (stakes, outcomes) = (vec![vec![0; opponents]; games], vec![Outcome::Draw; games]);
        Self { contest, crowd, stakes, scores: vec![0; opponents], outcomes }
    }

    /// Has every opponent fill in a new sheet.
    pub fn redraw(&mut self, stream: &mut Stream) {
        let crowd = self.crowd;
        let mut normal = || stream.sample::<f64, _>(StandardNormal);
        let lean = |(game, &chance): (usize, &f64)| match crowd.popularity.get(game).copied().flatten() {
            Some(share) => crowd.noise * probit(share),
            None => crowd.sharpness * (chance / (1.0 - chance)).ln().clamp(-20.0, 20.0) + crowd.bias * normal(),
        };
        let leans: Vec<f64> = self.contest.public.iter().enumerate().map(lean).collect();
        let mut views = vec![0f32; leans.len()];
        let mut order: Vec<u64> = vec![0; leans.len()];
        for opponent in 0..self.scores.len() {
            for (game, lean) in leans.iter().enumerate() {
                views[game] = (lean + crowd.noise * normal()) as f32;
                // The bits of a positive float sort as it does, and plain integers sort fastest.
                order[game] = u64::from(views[game].abs().to_bits()) << 32 | game as u64;
            }
            order.sort_unstable();
            for (&entry, &points) in order.iter().rev().zip(&self.contest.values) {
                let game = entry as u32 as usize;
                self.stakes[game][opponent] = if views[game] > 0.0 { points as i32 } else { -(points as i32) };
            }
        }
    }

    /// Plays the games and scores every opponent.
    pub fn play_week(&mut self, stream: &mut Stream) {
        self.scores.fill(0);
        for (game, matchup) in self.contest.slate.games.iter().enumerate() {
            let outcome = self.contest.known(game).unwrap_or_else(|| matchup.chances().outcome_at(stream.random()));
            self.outcomes[game] = outcome;
            let [home, away] = Side::BOTH.map(|side| self.contest.halves(side, outcome) as i32);
            for (score, &stake) in self.scores.iter_mut().zip(&self.stakes[game]) {
                *score += stake * if stake > 0 { home } else { -away };
            }
        }
    }

    /// The bar for finishing `place`th or better, counted from 1, in the week last played.
    pub fn bar(&mut self, place: usize) -> Bar {
        if place > self.scores.len() {
            return Bar { score: -1, share: 1.0 };
        }
        let score = *self.scores.select_nth_unstable_by_key(place - 1, |&score| Reverse(score)).1;
        let above = self.scores[..place].iter().filter(|&&other| other > score).count();
        let level = self.scores.iter().filter(|&&other| other == score).count();
        Bar { score, share: (place - above) as f64 / (level + 1) as f64 }
    }
}

/// The standard normal quantile, to 0.0005 (Abramowitz and Stegun, 26.2.23).
fn probit(share: f64) -> f64 {
    // A published 100% is a rounded figure, not a certainty.
    let t = (-2.0 * share.min(1.0 - share).max(0.002).ln()).sqrt();
    let size = t - (2.515517 + t * (0.802853 + t * 0.010328)) / (1.0 + t * (1.432788 + t * (0.189269 + t * 0.001308)));
    size.copysign(share - 0.5)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Notes;
    use crate::pool::SheetRules;
    use crate::pool::contest::tests::slate;

    #[test]
    fn opponents_pick_as_the_popularity_says_and_tied_places_are_shared() {
        let contest = Contest::new(&slate(&[0.9, 0.5]), &SheetRules::default(), &mut Notes::default()).unwrap();
        let crowd = Crowd { popularity: vec![Some(0.2), Some(0.93)], ..Crowd::default() };
        let mut field = Rivals::new(&contest, &crowd, 20_000);
        field.redraw(&mut crate::sim::stream(1, 0));
        for (stakes, share) in field.stakes.iter().zip([0.2, 0.93]) {
            assert!((stakes.iter().filter(|&&stake| stake > 0).count() as f64 / 20_000.0 - share).abs() < 0.01);
        }
        field.scores = vec![4, 9, 4, 1];
        assert_eq!([1, 2, 3, 4, 5].map(|place| field.bar(place).cleared_by(4)), [0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0, 1.0]);
    }
}
