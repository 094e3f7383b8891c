//! A joint normal belief about many strengths: the arithmetic of a Kalman filter.

use multiversion::multiversion;

/// A sum of strengths, as places in the belief and their weights.
pub type Sum<'a> = &'a [(usize, f64)];

/// Rows are padded to whole vectors of this many numbers.
const PAD: usize = 8;
/// Sightings that are taken from the covariance together, in one pass over it. A week of the NFL has this many.
const HELD: usize = 16;

#[derive(Debug, Clone, Copy, Default)]
#[repr(align(64))]
struct Block([f64; PAD]);

#[derive(Debug, Clone)]
pub struct Belief {
    pub means: Vec<f64>,
    /// The covariance's lower triangle, a row after a row. Padding beyond the diagonal is never read.
    cells: Vec<Block>,
    row_starts: Vec<usize>,
    /// For each of the latest sightings, a vector whose square is still to be taken from `cells`. By block first.
    links: Vec<[Block; HELD]>,
    held: usize,
}

impl Belief {
    /// `size` strengths, all known to be zero.
    pub fn new(size: usize) -> Self {
        let mut row_starts = vec![0];
        for row in 0..size {
            row_starts.push(row_starts[row] + row / PAD + 1);
        }
        let (cells, links) = (vec![Block::default(); row_starts[size]], vec![Default::default(); size.div_ceil(PAD)]);
        Self { means: vec![0.0; size], cells, row_starts, links, held: 0 }
    }

    /// The block of a pair of strengths, and their place in it.
    fn place(&self, a: usize, b: usize) -> (usize, usize) {
        (self.row_starts[a.max(b)] + a.min(b) / PAD, a.min(b) % PAD)
    }

    /// The part that `sum` has in a held sighting.
    #[inline(always)]
    fn link(&self, sighting: usize, sum: Sum) -> f64 {
        sum.iter().map(|&(at, weight)| weight * self.links[at / PAD][sighting].0[at % PAD]).sum()
    }

    pub fn mean(&self, sum: Sum) -> f64 {
        sum.iter().map(|&(at, weight)| weight * self.means[at]).sum()
    }

    pub fn variance(&self, sum: Sum) -> f64 {
        let cell = |(block, at): (usize, usize)| self.cells[block].0[at];
        let cells = sum.iter().flat_map(|&(a, wa)| sum.iter().map(move |&(b, wb)| wa * wb * cell(self.place(a, b))));
        cells.sum::<f64>() - (0..self.held).map(|sighting| self.link(sighting, sum).powi(2)).sum::<f64>()
    }

    /// Makes one strength independent of the others.
    pub fn reset(&mut self, at: usize, mean: f64, variance: f64) {
        for other in 0..self.means.len() {
            let (block, place) = self.place(at, other);
            self.cells[block].0[place] = if other == at { variance } else { 0.0 };
        }
        self.links[at / PAD].iter_mut().for_each(|link| link.0[at % PAD] = 0.0);
        self.means[at] = mean;
    }

    /// Lets time pass: `change` gives the share of each strength that is kept, and the sd of its drift.
    pub fn drift(&mut self, change: impl Fn(usize) -> (f64, f64)) {
        let mut kept = vec![Block::default(); self.links.len()];
        for (at, mean) in self.means.iter_mut().enumerate() {
            kept[at / PAD].0[at % PAD] = change(at).0;
            *mean *= change(at).0;
        }
        settle(self, &kept);
        for at in 0..self.means.len() {
            let (block, place) = self.place(at, at);
            self.cells[block].0[place] += change(at).1.powi(2);
        }
    }

    /// Learns that `sum` was seen `surprise` above its mean, through noise of sd `noise`.
    pub fn observe(&mut self, sum: Sum, surprise: f64, noise: f64) {
        if self.held == HELD {
            self.drift(|_| (1.0, 0.0));
        }
        observe(self, sum, surprise, noise);
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn observe(belief: &mut Belief, sum: Sum, surprise: f64, noise: f64) {
    let (held, mut parts) = (belief.held, [0.0; HELD]);
    (0..held).for_each(|sighting| parts[sighting] = belief.link(sighting, sum));
    for (block, (links, row_starts)) in
        belief.links.iter_mut().zip(belief.row_starts[..belief.means.len()].chunks(PAD)).enumerate()
    {
        // Each strength's covariance with the sum.
        let mut link = [0.0; PAD];
        for &(at, weight) in sum {
            let mut cells = [0.0; PAD];
            if block <= at / PAD {
                cells = belief.cells[belief.row_starts[at] + block].0;
            }
            // Beyond the diagonal, the row goes on down the column.
            for (cell, start) in cells.iter_mut().zip(row_starts).skip(at.saturating_sub(block * PAD)) {
                *cell = belief.cells[start + at / PAD].0[at % PAD];
            }
            link = std::array::from_fn(|at| link[at] + weight * cells[at]);
        }
        links[held] = less(Block(link), &links[..held], &parts);
    }
    let scale = (belief.link(held, sum) + noise * noise).sqrt().recip();
    for (links, means) in belief.links.iter_mut().zip(belief.means.chunks_mut(PAD)) {
        links[held].0 = links[held].0.map(|link| link * scale);
        means.iter_mut().zip(links[held].0).for_each(|(mean, link)| *mean += link * (scale * surprise));
    }
    belief.held += 1;
}

/// `block` less each of `links` times its factor.
#[inline(always)]
fn less(block: Block, links: &[Block], factors: &[f64; HELD]) -> Block {
    let take =
        |Block(left), (link, factor): (&Block, _)| Block(std::array::from_fn(|at| left[at] - factor * link.0[at]));
    links.iter().zip(factors).fold(block, take)
}

/// Takes the held sightings from the covariance, and then keeps a share of each strength.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn settle(belief: &mut Belief, kept: &[Block]) {
    let held = std::mem::take(&mut belief.held);
    for (row, bounds) in belief.row_starts.windows(2).enumerate() {
        let (factors, own) =
            (belief.links[row / PAD].each_ref().map(|link| link.0[row % PAD]), kept[row / PAD].0[row % PAD]);
        for ((cells, links), kept) in belief.cells[bounds[0]..bounds[1]].iter_mut().zip(&belief.links).zip(kept) {
            let Block(left) = less(*cells, &links[..held], &factors);
            cells.0 = std::array::from_fn(|at| left[at] * (own * kept.0[at]));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeing_a_difference_moves_and_links_both_sides() {
        let mut belief = Belief::new(11);
        belief.reset(1, 0.0, 4.0);
        belief.reset(10, 0.0, 1.0);
        let gap = [(1, 1.0), (10, -1.0)];
        belief.observe(&gap, 9.0, 2.0);
        assert_eq!((belief.means[1], belief.means[10]), (4.0, -1.0));
        assert!((belief.variance(&gap) - 20.0 / 9.0).abs() < 1e-12);
        belief.drift(|_| (0.5, 1.0));
        assert!((belief.variance(&gap) - (5.0 / 9.0 + 2.0)).abs() < 1e-12);
    }

    #[test]
    fn holding_sightings_back_changes_nothing() {
        const SIZE: usize = 21;
        let (mut belief, mut means, mut cells) = (Belief::new(SIZE), [0.0; SIZE], [[0.0; SIZE]; SIZE]);
        for step in 0..200 {
            let (a, b) = (step % SIZE, (5 * step + 3) % SIZE);
            if step < SIZE || step % 7 == 0 {
                belief.reset(a, 1.0, 9.0);
                (0..SIZE).for_each(|other| (cells[a][other], cells[other][a]) = (0.0, 0.0));
                (means[a], cells[a][a]) = (1.0, 9.0);
            }
            let (sum, surprise) = ([(a, 1.0), (b, -0.5)], (step as f64).sin());
            belief.observe(&sum, surprise, 2.0);
            let links = cells.map(|row| row[a] - 0.5 * row[b]);
            let total = links[a] - 0.5 * links[b] + 4.0;
            for (row, link) in links.iter().enumerate() {
                means[row] += link * surprise / total;
                (0..SIZE).for_each(|other| cells[row][other] -= link * links[other] / total);
                assert!((belief.means[row] - means[row]).abs() < 1e-10);
                assert!((belief.variance(&[(row, 1.0)]) - cells[row][row]).abs() < 1e-10);
            }
        }
    }
}
