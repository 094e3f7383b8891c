//! The sheet most likely to win a pool, judged beside the plain one.

use super::crowd::Rivals;
use super::stakes::PrizeStep;
use super::{Contest, Pick, Pool, search};
use crate::model::Result;
use crate::sim::{self, Control, Plan, Simulator, Stream};

/// Shares of a place are counted in this many parts, as tallies must be integers.
const PARTS: f64 = (1u64 << 30) as f64;

/// A sheet and how it fares in the pool.
#[derive(Debug, Clone)]
pub struct JudgedSheet {
    pub sheet: Vec<Pick>,
    /// The chance of first place, a shared one counting as its share.
    pub first: f64,
    /// The expected prize.
    pub payout: f64,
}

/// The plain and the optimised sheet, judged on the same weeks, none of which the search saw.
#[derive(Debug, Clone)]
pub struct Strategy {
    pub plain: JudgedSheet,
    pub best: JudgedSheet,
    pub weeks: u64,
}

impl Strategy {
    pub fn find(contest: &Contest, pool: &Pool, plan: Plan, control: &Control) -> Result<Self> {
        pool.check(contest.slate.games.len())?;
        let best = search::best_sheet(contest, pool, plan.seed, control);
        let trial = Trial { contest, pool, steps: pool.steps(), sheets: [contest.plain(), best] };
        let tally = sim::run(&trial, plan, control, None)?;
        let [plain, best] = [0, 1].map(|sheet| {
            let chance = |step: usize| tally[sheet][step] as f64 / PARTS / plan.runs as f64;
            let payout = trial.steps.iter().enumerate().map(|(index, step)| step.worth * chance(index)).sum();
            JudgedSheet { sheet: trial.sheets[sheet].clone(), first: chance(0), payout }
        });
        Ok(Self { plain, best, weeks: plan.runs })
    }
}

struct Trial<'a> {
    contest: &'a Contest,
    pool: &'a Pool,
    steps: Vec<PrizeStep>,
    sheets: [Vec<Pick>; 2],
}

impl Simulator for Trial<'_> {
    /// For each sheet and step, the parts of it won.
    type Tally = [Vec<u64>; 2];
    type Run = ();

    fn block_size(&self) -> u64 {
        1_024
    }

    fn empty(&self) -> Self::Tally {
        [0, 1].map(|_| vec![0; self.steps.len()])
    }

    fn play(&self, runs: u64, stream: &mut Stream, tally: &mut Self::Tally, _: Option<&mut Vec<()>>) {
        let mut field = Rivals::new(self.contest, &self.pool.crowd, self.pool.size - 1);
        for week in 0..runs as usize {
            if week % self.pool.weeks_per_field() == 0 {
                field.redraw(stream);
            }
            field.play_week(stream);
            let scores = self.sheets.each_ref().map(|sheet| {
                let picks = sheet.iter().zip(&field.outcomes);
                picks.map(|(pick, &outcome)| pick.points * self.contest.halves(pick.side, outcome)).sum::<u32>()
            });
            for (index, step) in self.steps.iter().enumerate() {
                let bar = field.bar(step.place);
                for (parts, score) in tally.iter_mut().zip(scores) {
                    parts[index] += (bar.cleared_by(score as i32) * PARTS).round() as u64;
                }
            }
        }
    }

    fn merge(&self, total: &mut Self::Tally, part: Self::Tally) {
        total.iter_mut().zip(&part).for_each(|(total, part)| sim::add_counts(total, part));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Notes;
    use crate::pool::contest::tests::{locked, slate};
    use crate::pool::{Crowd, SheetRules, Side};

    fn strategy(chances: &[f64], terms: &SheetRules, pool: &Pool, threads: usize) -> Strategy {
        let contest = Contest::new(&slate(chances), terms, &mut Notes::default()).unwrap();
        let find = || Strategy::find(&contest, pool, Plan { runs: 40_000, seed: 1 }, &Default::default());
        crate::threads::on_threads(threads, find).unwrap()
    }

    #[test]
    fn one_game_that_everyone_picks_alike_has_a_known_answer() {
        let crowd = Crowd { sharpness: 50.0, bias: 0.0, ..Crowd::default() };
        let pool = Pool { size: 10, prizes: vec![70.0, 30.0], crowd };
        let Strategy { plain, best, .. } = strategy(&[0.7], &SheetRules::default(), &pool, 1);
        assert!((plain.first - 0.1).abs() < 1e-6 && (plain.payout - 10.0).abs() < 1e-4);
        assert_eq!(best.sheet[0].side, Side::Away);
        assert!((best.first - 0.3).abs() < 0.01 && (best.payout - 21.0).abs() < 0.7);
    }

    #[test]
    fn the_search_beats_the_plain_sheet_within_the_rules_on_any_threads() {
        let chances = [0.55, 0.6, 0.35, 0.7, 0.75, 0.2, 0.52];
        let terms = locked(&[("a3", Some(2)), ("h4", None)]);
        let pool = Pool { size: 30, prizes: Vec::new(), crowd: Crowd::default() };
        let [one, three] = [1, 3].map(|threads| strategy(&chances, &terms, &pool, threads));
        assert_eq!((&one.best.sheet, one.best.first), (&three.best.sheet, three.best.first));
        assert!(one.best.first > 1.2 * one.plain.first, "{one:?}");
        assert_eq!((one.best.sheet[3], one.best.sheet[4].side), (Pick { side: Side::Away, points: 2 }, Side::Home));
        let mut points: Vec<_> = one.best.sheet.iter().map(|pick| pick.points).collect();
        points.sort();
        assert_eq!(points, [1, 2, 3, 4, 5, 6, 7]);
    }
}
