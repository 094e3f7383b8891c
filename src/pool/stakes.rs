//! A pool's size and prizes.

use super::Crowd;
use crate::model::{Error, Result, limits};

const MOST_PLAYERS: usize = 10_000;
const MOST_PRIZES: usize = 25;
/// The search grows with the cube of this.
const MOST_GAMES: usize = 64;

/// Who a sheet is up against, and for what.
#[derive(Debug, Clone)]
pub struct Pool {
    /// Players, this one included.
    pub size: usize,
    /// From first place down. Empty means that only first place matters.
    pub prizes: Vec<f64>,
    pub crowd: Crowd,
}

/// What finishing in `place` or better pays over finishing one lower. A payout is the sum of its steps.
#[derive(Debug, Clone, Copy)]
pub(super) struct PrizeStep {
    pub place: usize,
    pub worth: f64,
}

impl Pool {
    /// The step to first place, and then every other that is worth something.
    pub(super) fn steps(&self) -> Vec<PrizeStep> {
        let prizes = if self.prizes.is_empty() { &[1.0] } else { self.prizes.as_slice() };
        let step = |place: usize| PrizeStep { place, worth: prizes[place - 1] - prizes.get(place).unwrap_or(&0.0) };
        (1..=prizes.len()).map(step).filter(|step| step.place == 1 || step.worth != 0.0).collect()
    }

    /// A large field is dear to make and varies little, so it is kept for longer.
    pub(super) fn weeks_per_field(&self) -> usize {
        (self.size / 8).next_power_of_two().clamp(16, 256)
    }

    pub(super) fn check(&self, games: usize) -> Result<()> {
        limits::check(self.size, MOST_PLAYERS, "players in a pool")?;
        limits::check(self.prizes.len(), MOST_PRIZES, "prizes")?;
        limits::check(games, MOST_GAMES, "games in a pool search")?;
        if self.size < 2 {
            return Err(Error::new("a pool needs at least 2 players, you included"));
        }
        if self.prizes.len() > self.size {
            return Err(Error::new(format!("{} prizes for a pool of {}", self.prizes.len(), self.size)));
        }
        if !self.prizes.is_sorted_by(|a, b| a >= b) || self.prizes.first().is_some_and(|&first| first <= 0.0) {
            return Err(Error::new("list the prizes from first place down, with a first prize above 0"));
        }
        Ok(())
    }
}
