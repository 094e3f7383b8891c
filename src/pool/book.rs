//! Everyone's sheets, week by week, checked against the games and the rules.

use std::collections::{BTreeMap, HashMap};

use super::crowd::Stakes;
use super::rules::{MissedWeek, PoolRules};
use super::terms::{PointValues, TieRule};
use super::typed::{Mistakes, TypedPick, TypedSheet};
use super::{Pick, Side, Slate};
use crate::model::{Error, ErrorKind, Result, names};

/// One week of a pool.
#[derive(Debug, Clone)]
pub struct PoolWeek {
    pub number: u16,
    pub slate: Slate,
    /// A missing pick is 0.
    pub stakes: Stakes,
    pub has_sheet: Vec<bool>,
    /// Each entrant's guess at the last game's total.
    pub guesses: Vec<Option<f64>>,
    /// The values that a sheet hands out, if the rules or the sheets show them.
    pub values: Option<PointValues>,
}

impl PoolWeek {
    pub fn empty(number: u16, slate: Slate, entrants: usize) -> Self {
        let stakes = Stakes::new(slate.games.len(), entrants);
        Self { number, slate, stakes, has_sheet: vec![false; entrants], guesses: vec![None; entrants], values: None }
    }

    /// A bad pick is told to `mistakes` and scores nothing; the rest of its sheet stands.
    pub fn new(
        number: u16,
        slate: Slate,
        sheets: &[TypedSheet],
        (names, rules): (&[String], &PoolRules),
        mistakes: &mut Mistakes,
    ) -> Self {
        let mut week = Self::empty(number, slate, names.len());
        let placed: Vec<_> =
            sheets.iter().map(|sheet| sheet.placed(&week.slate, &names[sheet.entrant], mistakes)).collect();
        let mut takers = vec![0; week.slate.games.len()];
        placed.iter().flatten().for_each(|pick| takers[pick.game] += 1);
        // Some pools leave out Thursday's game, say.
        let is_in_pool = |game: &usize| 2 * takers[*game] > sheets.len();
        let games: Vec<_> = (0..takers.len()).filter(is_in_pool).collect();
        week.values = rules.points.clone().or_else(|| usual_values(&placed, games.len()));
        for (sheet, mut picks) in sheets.iter().zip(placed) {
            let (name, entrant) = (&names[sheet.entrant], sheet.entrant);
            let missing: Vec<_> = games.iter().filter(|&&game| picks.iter().all(|pick| pick.game != game)).collect();
            if !missing.is_empty() && !picks.is_empty() {
                let missing = missing.into_iter().map(|&game| week.slate.describe(game)).collect::<Vec<_>>().join(", ");
                mistakes.add(&sheet.file, sheet.line, name, format!("has no pick for {missing} in week {number}"));
            }
            let supply = week.values.as_ref().map(|values| values.for_games(games.len().max(picks.len())));
            settle_values(&mut picks, supply, &week.slate, |line, mistake| {
                mistakes.add(&sheet.file, line, name, mistake)
            });
            picks.iter().for_each(|pick| week.stakes.0[pick.game][entrant] = pick.pick().stake());
            (week.has_sheet[entrant], week.guesses[entrant]) = (!picks.is_empty(), sheet.guess);
        }
        week
    }

    /// Those who have a sheet.
    pub fn entrants(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.has_sheet.len()).filter(|&entrant| self.has_sheet[entrant])
    }

    /// The unplayed games that somebody has points on.
    pub fn open_games(&self) -> Vec<usize> {
        let is_open = |&game: &usize| {
            self.slate.games[game].result.is_none() && self.stakes.0[game].iter().any(|&stake| stake != 0)
        };
        (0..self.slate.games.len()).filter(is_open).collect()
    }

    /// Everyone's half-points from the games played.
    pub fn scores(&self, ties: TieRule) -> Vec<i32> {
        let mut scores = vec![0; self.has_sheet.len()];
        for (game, outcome) in self.slate.games.iter().enumerate().filter_map(|(at, game)| Some((at, game.result?))) {
            self.stakes.credit(game, outcome, ties, &mut scores);
        }
        scores
    }

    /// The same if every open pick comes in.
    pub fn best_scores(&self, ties: TieRule) -> Vec<i32> {
        let mut scores = self.scores(ties);
        for game in self.open_games() {
            scores.iter_mut().zip(&self.stakes.0[game]).for_each(|(score, stake)| *score += 2 * stake.abs());
        }
        scores
    }

    /// Gives those without a sheet what the rules allow them for the season.
    pub fn allow_for_missed(&self, rule: MissedWeek, scores: &mut [i32]) {
        if rule == MissedWeek::Lowest {
            let lowest = self.entrants().map(|entrant| scores[entrant]).min().unwrap_or_default();
            scores
                .iter_mut()
                .zip(&self.has_sheet)
                .filter(|(_, has_sheet)| !**has_sheet)
                .for_each(|(score, _)| *score = lowest);
        }
    }
}

/// A pick with its game's place in the slate.
#[derive(Debug, Clone, Copy)]
pub struct PlacedPick {
    pub game: usize,
    pub side: Side,
    pub points: Option<u32>,
    pub line: usize,
}

impl PlacedPick {
    pub fn pick(&self) -> Pick {
        Pick { side: self.side, points: self.points.unwrap_or(1) }
    }
}

impl TypedSheet {
    /// Its sound picks, in the order of the games.
    fn placed(&self, slate: &Slate, name: &str, mistakes: &mut Mistakes) -> Vec<PlacedPick> {
        let place = |pick: &TypedPick| {
            let team = pick.team.clone()?;
            let opponent = pick.game.map(|teams| match teams.iter().position(|&side| side == team) {
                Some(side) => Ok(teams[1 - side]),
                None => {
                    let [team, one, other] = [team, teams[0], teams[1]].map(|team| slate.roster.name(team));
                    Err(Error::new(format!("{team} is picked under the game of {one} and {other}")))
                }
            });
            let (game, side) = slate.locate(team, opponent.transpose()?)?;
            Ok(PlacedPick { game, side, points: pick.points, line: pick.line })
        };
        let sound = |pick: &TypedPick| {
            place(pick)
                .map_err(|error: Error| {
                    mistakes.add(&self.file, pick.line, name, format!("has a pick that scores nothing: {error}"))
                })
                .ok()
        };
        let mut picks: Vec<_> = self.picks.iter().filter_map(sound).collect();
        picks.sort_by_key(|pick| pick.game);
        let once = picks.chunk_by(|a, b| a.game == b.game).filter_map(|same| {
            match same.iter().find(|other| other.pick() != same[0].pick()) {
                None => Some(same[0]),
                Some(other) => {
                    let mistake = format!(
                        "picks {} here and another way on line {}, so neither scores",
                        slate.describe(other.game),
                        same[0].line
                    );
                    mistakes.add(&self.file, other.line, name, mistake);
                    None
                }
            }
        });
        once.collect()
    }
}

/// The values that most sheets hand out, if most agree; or a point a game, if no sheet has more.
fn usual_values(sheets: &[Vec<PlacedPick>], games: usize) -> Option<PointValues> {
    if sheets.iter().flatten().all(|pick| pick.pick().points <= 1) {
        return Some(PointValues::Straight);
    }
    let mut counts = HashMap::new();
    for sheet in sheets.iter().filter(|sheet| sheet.len() == games) {
        let mut values: Vec<_> = sheet.iter().map(|pick| pick.pick().points).collect();
        values.sort_by_key(|&value| std::cmp::Reverse(value));
        *counts.entry(values).or_insert(0) += 1;
    }
    let (values, _) = counts.into_iter().find(|&(_, count)| count >= 2 && 2 * count > sheets.len())?;
    let known =
        [PointValues::Ranked, PointValues::From(values[0]), PointValues::BestBet(values[0]), PointValues::Straight];
    Some(known.into_iter().find(|known| known.for_games(games) == values).unwrap_or(PointValues::List(values)))
}

/// Takes the points off each pick whose value is used up, so that no sheet can score more than a sound one. Without a
/// `supply`, any value may be used once.
pub fn settle_values(
    picks: &mut [PlacedPick],
    mut supply: Option<Vec<u32>>,
    slate: &Slate,
    mut tell: impl FnMut(usize, String),
) {
    let needs_values =
        supply.as_ref().is_none_or(|supply| supply.iter().filter(|&&value| value == 1).count() < 2 && supply != &[1]);
    let mut holders = BTreeMap::new();
    for pick in picks.iter_mut().filter(|pick| pick.points != Some(0)) {
        let (team, value) = (slate.roster.name(slate.games[pick.game].team(pick.side)), pick.pick().points);
        let is_free = match &mut supply {
            _ if pick.points.is_none() && needs_values => false,
            Some(supply) => supply.iter().position(|&free| free == value).map(|at| supply.swap_remove(at)).is_some(),
            None => !holders.contains_key(&value),
        };
        if is_free {
            holders.insert(value, (team, pick.line));
            continue;
        }
        let why = match (pick.points, holders.get(&value)) {
            (None, _) => format!("puts no points on {team}"),
            (_, Some((other, line))) if *line == pick.line => {
                format!("uses the value {value} for both {other} and {team}")
            }
            (_, Some((other, line))) => {
                format!("puts {value} on {team}, but the value {value} is also used on line {line}, for {other}")
            }
            (_, None) => format!("puts {value} on {team}, which is not one of this week's values"),
        };
        tell(pick.line, format!("{why}, so {team} scores nothing"));
        pick.points = Some(0);
    }
}

/// A pool's season so far.
#[derive(Debug, Clone)]
pub struct Book {
    pub names: Vec<String>,
    /// The weeks before the current one that have sheets.
    pub past: Vec<PoolWeek>,
    pub current: PoolWeek,
    /// Whether the sheets say which week they are for, so that there is a season to speak of.
    pub has_weeks: bool,
}

impl Book {
    pub fn find(&self, name: &str) -> Result<usize> {
        self.names.iter().position(|known| names::identity(known) == names::identity(name)).ok_or_else(|| {
            let hint = names::did_you_mean(name, self.names.iter().map(String::as_str));
            Error::of(ErrorKind::UnknownName, format!("no entry is called {}{hint}", names::quoted(name)))
        })
    }

    /// Someone who has missed three weeks running, the current one included, is taken to have left.
    pub fn is_playing(&self, entrant: usize) -> bool {
        self.past.iter().chain([&self.current]).rev().take(3).any(|week| week.has_sheet[entrant])
    }

    /// The values that the latest sheets hand out.
    pub fn values(&self) -> Option<PointValues> {
        self.past
            .iter()
            .chain([&self.current])
            .rev()
            .filter(|week| week.entrants().next().is_some())
            .find_map(|week| week.values.clone())
    }
}
