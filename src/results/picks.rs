//! A pick sheet.

use std::cmp::Reverse;

use serde::Serialize;

use crate::model::Outcome;
use crate::pool::{Contest, JudgedSheet, Pick, Pool, Side, Strategy};

/// The picks for one week or round.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PickSheet {
    /// Such as "2025 week 13".
    pub title: String,
    /// From the most points down.
    pub picks: Vec<SheetPick>,
    /// The sheet's expected total.
    pub expected_points: f64,
    /// If the sheet was made to win a pool, how it fares there.
    pub pool: Option<PoolChances>,
}

/// Where a pick plays. White counts as at home.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Site {
    Home,
    Away,
    Neutral,
}

/// The pick in one game.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SheetPick {
    /// The team or player.
    pub pick: String,
    /// The other side.
    pub opponent: String,
    /// Where the pick plays.
    pub site: Site,
    /// Its chance to win. Where draws are rare, as in the NFL, a tie counts as half a win.
    pub win_prob: f64,
    /// The chance of a draw, where they are common.
    pub draw_prob: Option<f64>,
    /// The confidence points put on it.
    pub points: u32,
    /// The quarterbacks that the chance rests on, the pick's first.
    pub starters: [Option<String>; 2],
    /// For the pick, once the game is played.
    pub result: Option<Outcome>,
    /// The points that it earned.
    pub scored: Option<f64>,
    /// The plain sheet's pick in this game, which differs only on a sheet made to win a pool.
    pub plain_pick: String,
    /// The plain sheet's points.
    pub plain_points: u32,
}

/// The optimised and the plain sheet, judged on simulated weeks that the search never saw.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PoolChances {
    /// Players in the pool.
    pub size: usize,
    /// How many weeks were simulated.
    pub runs: u64,
    /// The sheet that the search found.
    pub optimised: SheetChances,
    /// The sheet with the most expected points.
    pub plain: SheetChances,
}

/// How one sheet fares in a pool.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SheetChances {
    /// Its expected total.
    pub expected_points: f64,
    /// Its chance of first place, a shared one counting as its share.
    pub first_place: f64,
    /// Its expected prize, if the pool has a list of them.
    pub payout: Option<f64>,
    /// Its points so far, once a game is played.
    pub scored: Option<f64>,
}

impl PickSheet {
    /// The points so far, once a game is played.
    pub fn scored(&self) -> Option<f64> {
        self.picks.iter().filter_map(|pick| pick.scored).reduce(|a, b| a + b)
    }

    /// The plain sheet, or the one that a search found for a pool.
    pub(crate) fn new(contest: &Contest, search: Option<(&Pool, &Strategy)>) -> Self {
        let (slate, plain) = (&contest.slate, contest.plain());
        let (sheet, has_draws) = (search.map_or(&plain, |(_, strategy)| &strategy.best.sheet), slate.has_draws());
        let pick = |(at, &pick): (usize, &Pick)| {
            let (game, side) = (&slate.games[at], pick.side);
            let (name, chances) = (|side| slate.roster.name(game.team(side)).to_owned(), game.chances());
            SheetPick {
                pick: name(side),
                opponent: name(side.other()),
                site: match side {
                    _ if game.neutral => Site::Neutral,
                    Side::Home => Site::Home,
                    Side::Away => Site::Away,
                },
                win_prob: chances.of(side.sees(Outcome::Win)) + if has_draws { 0.0 } else { chances.draw / 2.0 },
                draw_prob: has_draws.then_some(chances.draw),
                points: pick.points,
                starters: [side, side.other()].map(|side| game.starters[side as usize].clone()),
                result: game.result.map(|outcome| side.sees(outcome)),
                scored: contest.scored(at, pick),
                plain_pick: name(plain[at].side),
                plain_points: plain[at].points,
            }
        };
        let mut picks: Vec<_> = sheet.iter().enumerate().map(pick).collect();
        picks.sort_by_key(|pick| Reverse((pick.points, pick.win_prob.to_bits())));
        let chances = |pool: &Pool, judged: &JudgedSheet| SheetChances {
            expected_points: contest.expected(&judged.sheet),
            first_place: judged.first,
            payout: (!pool.prizes.is_empty()).then_some(judged.payout),
            scored: judged
                .sheet
                .iter()
                .enumerate()
                .filter_map(|(at, &pick)| contest.scored(at, pick))
                .reduce(|a, b| a + b),
        };
        let pool = search.map(|(pool, Strategy { plain, best, weeks })| PoolChances {
            size: pool.size,
            runs: *weeks,
            optimised: chances(pool, best),
            plain: chances(pool, plain),
        });
        Self { title: slate.title.clone(), picks, expected_points: contest.expected(sheet), pool }
    }
}
