//! Counting finishes, and the odds that follow.

use std::ops::{Range, RangeInclusive};

use rand::seq::SliceRandom;

use crate::chess::prizes::Fund;
use crate::chess::ranking::Ranker;
use crate::chess::{PlayerId, Points};
use crate::model::Reach;
use crate::sim::{self, Stream};

/// Places beyond this are counted only if asked for, as the counts grow with players times places.
const PLACES_COUNTED: usize = 256;

/// What a forecast counts besides points and the usual places.
#[derive(Debug, Clone)]
pub struct Wanted {
    /// The last place whose odds are needed.
    pub top: usize,
    pub fund: Option<Fund>,
}

impl Default for Wanted {
    fn default() -> Self {
        Self { top: 3, fund: None }
    }
}

/// How the runs of a forecast ended.
#[derive(Debug, Clone)]
pub struct Tally {
    runs: u64,
    places: usize,
    /// By player and then place.
    finishes: Vec<u64>,
    tenths: Vec<u64>,
    /// The prizes, with each player's winnings in cents.
    purse: Option<(Fund, Vec<u128>)>,
    /// The order of the run in hand.
    drawn: Vec<PlayerId>,
}

impl Tally {
    pub fn new(players: usize, wanted: &Wanted) -> Self {
        let places = players.min(wanted.top.max(PLACES_COUNTED));
        let purse = wanted.fund.clone().map(|fund| (fund, vec![0; players]));
        Self {
            runs: 0,
            places,
            finishes: vec![0; players * places],
            tenths: vec![0; players],
            purse,
            drawn: Vec::new(),
        }
    }

    /// Counts the run that `ranker` has just ranked. Lots settle what the tie-breaks left level.
    pub fn record(&mut self, ranker: &Ranker, stream: &mut Stream) {
        self.runs += 1;
        if let Some((fund, cents)) = &mut self.purse {
            fund.winnings(ranker).for_each(|(player, won)| cents[player] += u128::from(won.cents));
        }
        self.drawn.clear();
        self.drawn.extend_from_slice(ranker.order());
        for tie in ranker.ties() {
            self.drawn[tie.clone()].shuffle(stream);
        }
        for (place, &player) in self.drawn.iter().enumerate() {
            self.tenths[player.index()] += ranker.points(player).0 as u64;
            if place < self.places {
                self.finishes[player.index() * self.places + place] += 1;
            }
        }
    }

    pub fn merge(&mut self, part: &Self) {
        self.runs += part.runs;
        sim::add_counts(&mut self.finishes, &part.finishes);
        sim::add_counts(&mut self.tenths, &part.tenths);
        if let (Some((_, total)), Some((_, cents))) = (&mut self.purse, &part.purse) {
            total.iter_mut().zip(cents).for_each(|(sum, won)| *sum += won);
        }
    }
}

/// A forecast of any kind of event. Places count from 1.
#[derive(Debug, Clone)]
pub struct Odds {
    tally: Tally,
    reach: Vec<Reach>,
}

impl Odds {
    /// `bounds` has the fewest and the most points that each player could finish on.
    pub fn new(tally: Tally, bounds: &[(Points, Points)]) -> Self {
        Self { tally, reach: Reach::of_all(bounds) }
    }

    /// For an event with nothing left to chance but lots. `ranker` has ranked its final grid.
    pub fn settled(tally: Tally, ranker: &Ranker) -> Self {
        let mut reach = vec![Reach { best: 0, worst: 0 }; ranker.order().len()];
        let alone = (0..reach.len()).map(|place| place..place + 1);
        for Range { start, end } in alone.chain(ranker.ties().iter().cloned()) {
            ranker.order()[start..end]
                .iter()
                .for_each(|player| reach[player.index()] = Reach { best: start + 1, worst: end });
        }
        Self { tally, reach }
    }

    pub fn runs(&self) -> u64 {
        self.tally.runs
    }

    /// How many places have odds of their own.
    pub fn places(&self) -> usize {
        self.tally.places
    }

    pub fn mean_points(&self, player: PlayerId) -> f64 {
        self.tally.tenths[player.index()] as f64 / (10 * self.tally.runs) as f64
    }

    /// The player's expected prize money, if there is a prize list.
    pub fn winnings(&self, player: PlayerId) -> Option<f64> {
        self.tally.purse.as_ref().map(|(_, cents)| cents[player.index()] as f64 / (100 * self.tally.runs) as f64)
    }

    /// The chance of finishing within `places`.
    pub fn chance(&self, player: PlayerId, places: RangeInclusive<usize>) -> f64 {
        let counts = &self.tally.finishes[player.index() * self.places()..][..self.places()];
        counts.iter().take(*places.end()).skip(places.start() - 1).sum::<u64>() as f64 / self.tally.runs as f64
    }

    /// Whether the player finishes within `places`, if that is already proved either way.
    pub fn certainty(&self, player: PlayerId, places: RangeInclusive<usize>) -> Option<bool> {
        self.reach[player.index()].proves(&places)
    }
}
