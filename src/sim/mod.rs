//! The parallel driver. It knows no sport: it hands out blocks of runs and merges the counts.

use std::sync::atomic::{AtomicU64, Ordering};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::model::{Error, Result, limits};

/// The random number generator of every simulation.
pub type Stream = Xoshiro256PlusPlus;

/// Told how many more runs have finished.
pub type Progress<'a> = &'a (dyn Fn(u64) + Sync);

/// The seed when the user gives none, so that results repeat.
pub const USUAL_SEED: u64 = 1;

/// The runs when the user gives no number.
pub const USUAL_RUNS: u64 = 100_000;

/// How many runs to make, from which seed, on how many threads.
#[derive(Debug, Clone, Copy)]
pub struct Plan {
    pub sims: u64,
    pub seed: u64,
    /// 0 means one for each core.
    pub threads: usize,
}

/// Something that can be played out at random many times over.
pub trait Simulation: Sync {
    /// Counts. They must be integers, so that the order of merging cannot change the answer.
    type Tally: Send;

    /// Runs in a block, which has one random stream. Aim at a millisecond or more of work.
    fn block_size(&self) -> u64;
    fn empty(&self) -> Self::Tally;
    fn play(&self, runs: u64, stream: &mut Stream, tally: &mut Self::Tally);
    fn merge(&self, total: &mut Self::Tally, part: Self::Tally);
}

/// The stream of one block. It depends on nothing else, so threads cannot change a result.
pub fn stream(seed: u64, block: u64) -> Stream {
    let mut mixer = Stream::seed_from_u64(seed);
    Stream::seed_from_u64(rand::Rng::next_u64(&mut mixer) ^ block)
}

/// A pool of `threads` threads; 0 means one for each core.
pub fn thread_pool(threads: usize) -> Result<rayon::ThreadPool> {
    limits::check(threads, limits::THREADS, "threads")?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|cause| Error::new(format!("cannot start threads: {cause}")))
}

/// Makes `plan.sims` runs. Memory is one tally a thread, however many there are.
pub fn run<S: Simulation>(simulation: &S, plan: Plan, progress: Progress) -> Result<S::Tally> {
    limits::check(plan.sims, limits::SIMULATIONS, "simulations")?;
    if plan.sims == 0 {
        return Err(Error::new("at least one simulation is needed"));
    }
    let size = simulation.block_size();
    let next = AtomicU64::new(0);
    let parts = thread_pool(plan.threads)?.broadcast(|_| {
        let mut tally = simulation.empty();
        loop {
            let block = next.fetch_add(1, Ordering::Relaxed);
            let runs = size.min(plan.sims.saturating_sub(block * size));
            if runs == 0 {
                return tally;
            }
            simulation.play(runs, &mut stream(plan.seed, block), &mut tally);
            progress(runs);
        }
    });
    let mut total = simulation.empty();
    for part in parts {
        simulation.merge(&mut total, part);
    }
    Ok(total)
}

/// Adds counts place by place, for [`Simulation::merge`].
pub fn add_counts(total: &mut [u64], part: &[u64]) {
    for (sum, count) in total.iter_mut().zip(part) {
        *sum += count;
    }
}

/// The Monte Carlo standard error of a share seen in `runs` runs.
pub fn standard_error(share: f64, runs: u64) -> f64 {
    (share * (1.0 - share) / runs as f64).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::RngExt;

    struct Die;

    impl Simulation for Die {
        type Tally = [u64; 6];

        fn block_size(&self) -> u64 {
            100
        }
        fn empty(&self) -> [u64; 6] {
            [0; 6]
        }
        fn play(&self, runs: u64, stream: &mut Stream, tally: &mut [u64; 6]) {
            (0..runs).for_each(|_| tally[stream.random_range(0..6)] += 1);
        }
        fn merge(&self, total: &mut [u64; 6], part: [u64; 6]) {
            add_counts(total, &part);
        }
    }

    #[test]
    fn the_answer_follows_the_seed_and_not_the_threads() {
        let roll = |seed, threads| run(&Die, Plan { sims: 10_037, seed, threads }, &|_| ()).unwrap();
        assert_eq!(roll(1, 1).iter().sum::<u64>(), 10_037);
        assert_eq!(roll(1, 1), roll(1, 5));
        assert_ne!(roll(1, 1), roll(2, 1));
    }
}
