//! A joint normal belief about many strengths: the arithmetic of a Kalman filter.

use multiversion::multiversion;

/// A sum of strengths, as places in the belief and their weights.
pub type Sum<'a> = &'a [(usize, f64)];

/// Rows are padded to whole vectors of this many numbers.
const PAD: usize = 8;

#[derive(Debug, Clone)]
pub struct Belief {
    pub means: Vec<f64>,
    /// The covariance's lower triangle, a row after a row. Padding beyond the diagonal is never read.
    cells: Vec<f64>,
    row_starts: Vec<usize>,
    scratch: Vec<f64>,
}

impl Belief {
    /// `size` strengths, all known to be zero.
    pub fn new(size: usize) -> Self {
        let mut row_starts = vec![0];
        for row in 0..size {
            row_starts.push(row_starts[row] + (row + 1).next_multiple_of(PAD));
        }
        let scratch = vec![0.0; size.next_multiple_of(PAD)];
        Self { means: vec![0.0; size], cells: vec![0.0; row_starts[size]], row_starts, scratch }
    }

    fn place(&self, a: usize, b: usize) -> usize {
        self.row_starts[a.max(b)] + a.min(b)
    }

    pub fn mean(&self, sum: Sum) -> f64 {
        sum.iter().map(|&(at, weight)| weight * self.means[at]).sum()
    }

    pub fn variance(&self, sum: Sum) -> f64 {
        sum.iter().flat_map(|&(a, wa)| sum.iter().map(move |&(b, wb)| wa * wb * self.cells[self.place(a, b)])).sum()
    }

    /// Makes one strength independent of the others.
    pub fn reset(&mut self, at: usize, mean: f64, variance: f64) {
        for other in 0..self.means.len() {
            let place = self.place(at, other);
            self.cells[place] = if other == at { variance } else { 0.0 };
        }
        self.means[at] = mean;
    }

    /// Lets time pass: `change` gives the share of each strength that is kept, and the sd of its drift.
    pub fn drift(&mut self, change: impl Fn(usize) -> (f64, f64)) {
        for row in 0..self.means.len() {
            let (keep, sd) = change(row);
            self.scratch[row] = keep;
            self.means[row] *= keep;
            let cells = &mut self.cells[self.row_starts[row]..][..=row];
            for (cell, other) in cells.iter_mut().zip(&self.scratch) {
                *cell *= keep * other;
            }
            cells[row] += sd * sd;
        }
    }

    /// Learns that `sum` was seen `surprise` above its mean, through noise of sd `noise`.
    pub fn observe(&mut self, sum: Sum, surprise: f64, noise: f64) {
        let total = self.variance(sum) + noise * noise;
        let size = self.means.len();
        self.scratch.fill(0.0);
        for &(at, weight) in sum {
            let (before, after) = self.scratch[..size].split_at_mut(at);
            for (link, cell) in before.iter_mut().zip(&self.cells[self.row_starts[at]..]) {
                *link += weight * cell;
            }
            for (link, start) in after.iter_mut().zip(&self.row_starts[at..]) {
                *link += weight * self.cells[start + at];
            }
        }
        let step = surprise / total;
        for (mean, link) in self.means.iter_mut().zip(&self.scratch) {
            *mean += link * step;
        }
        shrink(&mut self.cells, &self.row_starts, &self.scratch, 1.0 / total);
    }
}

/// Takes `links x links x scale` from the triangle. Nearly all of a replay's time is here.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn shrink(cells: &mut [f64], row_starts: &[usize], links: &[f64], scale: f64) {
    for (bounds, link) in row_starts.windows(2).zip(links) {
        let factor = link * scale;
        let row = cells[bounds[0]..bounds[1]].as_chunks_mut::<PAD>().0;
        for (cells, links) in row.iter_mut().zip(links.as_chunks::<PAD>().0) {
            *cells = std::array::from_fn(|at| cells[at] - factor * links[at]);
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
}
