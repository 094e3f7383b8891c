//! Hill climbing over sheets, on a fixed sample of weeks.

use super::contest::Fixed;
use super::crowd::Rivals;
use super::{Contest, Pick, Pool, Side};
use crate::sim;
use crate::sim::Control;

/// Weeks in the sample. More would gain little and cost in proportion.
const WEEKS: usize = 49_152;
/// Weeks that share a random stream.
const BLOCK: usize = 1_024;
/// Climbs that start from a bold upset, beside the one from the plain sheet.
const BOLD_STARTS: usize = 7;
/// A gain of less than this share is luck of the sample, and no reason to shuffle favourites.
const NOISE: f64 = 0.005;
/// Sums are kept in this many lanes, which lets the compiler vectorise them.
const LANES: usize = 16;

/// Sampled weeks, stored a column at a time.
struct Sample {
    /// For each game and side, the share of its points that the pick earns in each week.
    earned: Vec<[Vec<f32>; 2]>,
    /// For each prize step, its worth and the points that it takes in each week.
    bars: Vec<(f32, Vec<f32>)>,
    /// A bar is a ramp this many points wide, so that near misses guide the climb and luck does not.
    ramp: f32,
}

impl Sample {
    fn draw(contest: &Contest, pool: &Pool, seed: u64, control: &Control) -> Self {
        let steps = pool.steps();
        let ramp = (contest.values.iter().sum::<u32>() as f32 / contest.values.len() as f32 / 2.5).max(1.0);
        let block = |block: usize| {
            // Blocks are numbered from the top, as those from the bottom judge the result.
            let mut stream = sim::stream(seed, u64::MAX - block as u64);
            let mut field = Rivals::new(contest, &pool.crowd, pool.size - 1);
            let (mut outcomes, mut bars) = (Vec::new(), Vec::new());
            for week in 0..BLOCK {
                if week % pool.weeks_per_field() == 0 {
                    field.redraw(&mut stream);
                }
                field.play_week(&mut stream);
                outcomes.extend_from_slice(&field.outcomes);
                // The foot of the ramp is set so that equalling the bar earns its share.
                let feet = steps.iter().map(|step| field.bar(step.place));
                bars.extend(feet.map(|bar| bar.score as f32 / 2.0 - ramp * bar.share as f32));
            }
            (outcomes, bars)
        };
        let (outcomes, bars): (Vec<_>, Vec<_>) = control.map(WEEKS / BLOCK, block).into_iter().unzip();
        let (outcomes, bars, games) = (outcomes.concat(), bars.concat(), contest.values.len());
        let earned = |game: usize, side| {
            outcomes[game..].iter().step_by(games).map(|&outcome| contest.halves(side, outcome) as f32 / 2.0).collect()
        };
        let column = |step: usize| bars[step..].iter().step_by(steps.len()).copied().collect();
        Self {
            earned: (0..games).map(|game| Side::BOTH.map(|side| earned(game, side))).collect(),
            bars: steps.iter().enumerate().map(|(index, step)| (step.worth as f32, column(index))).collect(),
            ramp,
        }
    }

    /// Adds `times` the pick's points to each week's total.
    fn add(&self, totals: &mut [f32], game: usize, pick: Pick, times: f32) {
        let points = times * pick.points as f32;
        for (total, earned) in totals.iter_mut().zip(&self.earned[game][pick.side as usize]) {
            *total += points * earned;
        }
    }

    /// The worth, on an arbitrary scale, of a sheet that scores `rest` besides these two picks.
    fn value(&self, rest: &[f32], games: [usize; 2], picks: [Pick; 2]) -> f64 {
        let [first, second] = [0, 1].map(|i| self.earned[games[i]][picks[i].side as usize].as_chunks::<LANES>().0);
        let [a, b] = picks.map(|pick| pick.points as f32);
        let step = |(worth, feet): &(f32, Vec<f32>)| {
            let mut sums = [0f32; LANES];
            let weeks = rest.as_chunks::<LANES>().0.iter().zip(feet.as_chunks::<LANES>().0);
            for ((rest, foot), (first, second)) in weeks.zip(first.iter().zip(second)) {
                for lane in 0..LANES {
                    sums[lane] += (rest[lane] + a * first[lane] + b * second[lane] - foot[lane]).clamp(0.0, self.ramp);
                }
            }
            f64::from(*worth) * sums.into_iter().map(f64::from).sum::<f64>()
        };
        self.bars.iter().map(step).sum()
    }

    /// A sheet's worth, and its points in each week.
    fn score(&self, sheet: &[Pick]) -> (f64, Vec<f32>) {
        let mut totals = vec![0.0; WEEKS];
        for (game, &pick) in sheet.iter().enumerate() {
            self.add(&mut totals, game, pick, 1.0);
        }
        (self.value(&totals, [0, 0], [Pick { side: Side::Home, points: 0 }; 2]), totals)
    }

    /// Changes two picks at a time for as long as that helps.
    fn climb(&self, contest: &Contest, mut sheet: Vec<Pick>, control: &Control) -> (f64, Vec<Pick>) {
        let (mut best, mut totals) = self.score(&sheet);
        // Pairing a game with itself covers a slate of one.
        let pairs: Vec<[usize; 2]> = (0..sheet.len()).flat_map(|a| (0..=a).map(move |b| [a, b])).collect();
        let mut unchanged = 0;
        for &games in pairs.iter().cycle() {
            if unchanged == pairs.len() || control.is_cancelled() {
                break;
            }
            unchanged += 1;
            let mut held = games.map(|game| sheet[game]);
            if games[0] == games[1] {
                held[1].points = 0;
            }
            (0..2).for_each(|i| self.add(&mut totals, games[i], held[i], -1.0));
            for picks in alternatives(contest, games, held) {
                let value = self.value(&totals, games, picks);
                // The margin keeps rounding from passing as progress.
                if value > best + best.abs() * 1e-5 {
                    (best, held, unchanged) = (value, picks, 0);
                }
            }
            for i in [1, 0] {
                self.add(&mut totals, games[i], held[i], 1.0);
                sheet[games[i]] = held[i];
            }
        }
        (best, sheet)
    }
}

/// The other ways to fill in two games: either side of each, with their points kept or exchanged.
fn alternatives(contest: &Contest, games: [usize; 2], held: [Pick; 2]) -> Vec<[Pick; 2]> {
    let fixed = games.map(|game| contest.fixed[game]);
    let sides = |i: usize| Side::BOTH.into_iter().filter(move |&side| fixed[i].side.is_none_or(|only| only == side));
    let [a, b] = held.map(|pick| pick.points);
    if games[0] == games[1] {
        return sides(0).filter(|&side| side != held[0].side).map(|side| [Pick { side, points: a }, held[1]]).collect();
    }
    let exchange = a != b && fixed.iter().all(|fixed| fixed.points.is_none());
    let mut found = Vec::new();
    for (first, second) in sides(0).flat_map(|first| sides(1).map(move |second| (first, second))) {
        if first != held[0].side && second != held[1].side {
            found.push([Pick { side: first, points: a }, Pick { side: second, points: b }]);
        }
        if exchange {
            found.push([Pick { side: first, points: b }, Pick { side: second, points: a }]);
        }
    }
    found
}

/// The plain sheet, and others that put the highest free value on one of the likeliest upsets.
fn starts(contest: &Contest) -> Vec<Vec<Pick>> {
    let plain = contest.plain();
    let free = || (0..plain.len()).filter(|&game| contest.fixed[game].side.is_none());
    let top = free().max_by_key(|&game| plain[game].points);
    let worth = |game: usize| contest.worth(&contest.slate.games[game], plain[game].side);
    let mut closest: Vec<usize> = free().collect();
    closest.sort_by(|&a, &b| worth(a).total_cmp(&worth(b)));
    let bold = closest.into_iter().take(BOLD_STARTS).filter_map(|game| {
        let mut sheet = plain.clone();
        sheet[top?].points = plain[game].points;
        sheet[game] = Pick { side: plain[game].side.other(), points: plain[top?].points };
        Some(sheet)
    });
    std::iter::once(plain.clone()).chain(bold).collect()
}

/// The best sheet found for the pool's prizes.
pub(super) fn best_sheet(contest: &Contest, pool: &Pool, seed: u64, control: &Control) -> Vec<Pick> {
    let sample = Sample::draw(contest, pool, seed, control);
    let starts = starts(contest);
    let peaks: Vec<_> = control.map(starts.len(), |at| sample.climb(contest, starts[at].clone(), control));
    // Of equal peaks the first wins, which is the one nearest the plain sheet.
    let (peak, sheet) =
        peaks.into_iter().min_by(|a, b| b.0.total_cmp(&a.0)).expect("the plain sheet is always a start");
    let tidy = tidied(contest, &sheet);
    if sample.score(&tidy).0 >= peak * (1.0 - NOISE) { tidy } else { sheet }
}

/// The sheet's upsets as they are, and every other pick back in order of probability.
fn tidied(contest: &Contest, sheet: &[Pick]) -> Vec<Pick> {
    let mut held = contest.clone();
    for ((fixed, pick), plain) in held.fixed.iter_mut().zip(sheet).zip(contest.plain()) {
        if pick.side != plain.side {
            *fixed = Fixed { side: Some(pick.side), points: Some(pick.points) };
        }
    }
    held.plain()
}
