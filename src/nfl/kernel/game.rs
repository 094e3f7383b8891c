//! One game, played in every lane at once.

use super::math::{Dice, exp, larger, logit, smaller};
use super::scores::{BUCKETS, Scores, bucket};
use super::{LANES, Lanes};
use crate::model::Outcome;
use crate::profile::RatingRules;
use crate::rating::elo::{GapDivisor, LOGITS_PER_ELO, margin_factor};

/// [`crate::rating::elo::shift`], laid out for lanes and in log-odds.
#[derive(Debug, Clone)]
pub struct EloUpdate {
    /// K times the margin's factor, for each bucket of a lead.
    steps: [f32; BUCKETS],
    tie_step: f32,
    base: f32,
    slope: f32,
}

impl EloUpdate {
    pub fn new(rules: &RatingRules, scores: &Scores) -> Self {
        let step = |margin: u8| (rules.k.0 * margin_factor(rules.margin, margin.into()) * LOGITS_PER_ELO) as f32;
        let GapDivisor { base, slope } = GapDivisor::of(rules.margin);
        Self {
            steps: scores.margins.map(step),
            tie_step: step(0),
            base: base as f32,
            slope: (slope / LOGITS_PER_ELO) as f32,
        }
    }
}

/// How one game is played.
#[derive(Debug, Clone, Copy)]
pub struct Terms {
    /// Zero in the playoffs.
    pub tie_band: f32,
    /// Under a filter, the share of the surprise by which each side's rating moves.
    pub gains: [f32; 2],
    pub forced: Option<Outcome>,
}

/// What came of a game.
pub struct Played {
    pub lead: Lanes<f32>,
    pub won: Lanes<bool>,
    pub lost: Lanes<bool>,
    /// The home side gains this times its gain, and the away side loses it times its own.
    pub shift: Lanes<f32>,
}

/// Plays a game in which the home side's log-odds are `gap`.
#[inline(always)]
pub fn play(gap: &Lanes<f32>, terms: Terms, elo: Option<&EloUpdate>, dice: &mut Dice) -> Played {
    let (draws, band) = (dice.roll(), terms.tie_band);
    let mut game = Played { lead: [0.0; LANES], won: [false; LANES], lost: [false; LANES], shift: [0.0; LANES] };
    match terms.forced {
        None => {
            for lane in 0..LANES {
                game.lead[lane] = gap[lane] + logit(draws[lane]);
            }
        }
        Some(outcome) => game.lead = forced_lead(gap, &draws, band, outcome),
    }
    for lane in 0..LANES {
        game.won[lane] = game.lead[lane] > band;
        game.lost[lane] = game.lead[lane] <= -band;
        game.shift[lane] = game.lead[lane] - gap[lane];
    }
    if let Some(elo) = elo {
        let EloUpdate { tie_step, base, slope, .. } = *elo;
        let mut buckets = [0; LANES];
        for lane in 0..LANES {
            buckets[lane] = bucket(game.lead[lane]);
        }
        let mut steps = [0.0; LANES];
        for lane in 0..LANES {
            steps[lane] = elo.steps[buckets[lane] as usize % BUCKETS];
        }
        for lane in 0..LANES {
            let (won, lost) = (game.lead[lane] > band, game.lead[lane] <= -band);
            // +1, 0 or -1. Everything is loaded before it is chosen from, or the loop would branch.
            let sign = if won { 1.0 } else { 0.0 } - if lost { 1.0 } else { 0.0 };
            let (decided, step) = (larger(base + slope * sign * gap[lane], GapDivisor::FLOOR as f32), steps[lane]);
            let divisor = if sign == 0.0 { 1.0 } else { decided };
            let step = if sign == 0.0 { tie_step } else { step };
            let score = 0.5 + 0.5 * sign;
            // (score - 1 / odds) / divisor, with one division.
            let odds = 1.0 + exp(-gap[lane]);
            game.shift[lane] = step * (score * odds - 1.0) / (odds * divisor);
        }
    }
    game
}

/// Leads drawn from those that give `outcome`, so that a forced win is a win of a likely size.
fn forced_lead(gap: &Lanes<f32>, draws: &Lanes<f32>, band: f32, outcome: Outcome) -> Lanes<f32> {
    let (low, high) = match outcome {
        Outcome::Win => (band.next_up(), f32::MAX),
        Outcome::Draw => return [0.0; LANES],
        Outcome::Loss => (f32::MIN, -band),
    };
    std::array::from_fn(|lane| {
        let share_below = |lead: f32| 1.0 / (1.0 + exp(gap[lane] - lead));
        let draw = share_below(low) + draws[lane] * (share_below(high) - share_below(low));
        smaller(larger(gap[lane] + logit(draw.clamp(f32::EPSILON, 1.0 - f32::EPSILON)), low), high)
    })
}
