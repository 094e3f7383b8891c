//! FIDE's Berger tables (Handbook C.05, annex 1), which fix every round of a round robin by starting number.

use super::event::Game;
use super::{Event, PlayerId};

/// The round, White and Black of a pair's meeting number `cycle`, counted from 0.
pub fn meeting(event: &Event, (low, high): (PlayerId, PlayerId), cycle: usize) -> (usize, PlayerId, PlayerId) {
    let (length, a, b) = (event.cycle_length(), low.index(), high.index());
    // The last player of an even field stays put while the others rotate.
    let (turn, low_is_white) = if b == length { (2 * a, 2 * a < length) } else { (a + b, (a + b) % 2 == 1) };
    let round = cycle * length + turn % length + 1;
    if low_is_white == cycle.is_multiple_of(2) { (round, low, high) } else { (round, high, low) }
}

/// White and Black of each board of a round, in the tables' order. In an odd field one player has no game.
pub fn boards(event: &Event, round: usize) -> Vec<(PlayerId, PlayerId)> {
    let length = event.cycle_length();
    let (cycle, middle) = ((round - 1) / length, (round - 1) * length.div_ceil(2) % length);
    let around = (1..=length / 2).map(|step| [(middle + step) % length, (middle + length - step) % length]);
    let pairs = [[middle, length]].into_iter().chain(around).filter(|pair| pair[1] < event.players().len());
    let seat = |[a, b]: [usize; 2]| meeting(event, (PlayerId::new(a.min(b)), PlayerId::new(a.max(b))), cycle);
    pairs.map(seat).map(|(_, white, black)| (white, black)).collect()
}

/// Whether every game so far is where the tables have it.
pub fn fits(event: &Event) -> bool {
    event.games().all(|Game { round, white, black, .. }| {
        (round, white, black)
            == meeting(event, (white.min(black), white.max(black)), (round - 1) / event.cycle_length())
    })
}

/// Whether the rounds to come can be read from the tables: the event is run by them, or has begun by them.
pub fn is_followed(event: &Event) -> bool {
    fits(event) && (event.is_scheduled() || event.rounds_paired() > 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::samples::event;

    #[test]
    fn the_tables_for_five_and_six_are_fides() {
        let rounds = |players: usize, rounds: std::ops::RangeInclusive<usize>| {
            let event = event("", &vec!["1500"; players]);
            let game = |(white, black): (PlayerId, PlayerId)| format!("{}{}", white.index() + 1, black.index() + 1);
            rounds
                .map(|round| boards(&event, round).into_iter().map(game).collect::<Vec<_>>().join(" "))
                .collect::<Vec<_>>()
        };
        assert_eq!(rounds(6, 1..=6), ["16 25 34", "64 53 12", "26 31 45", "65 14 23", "36 42 51", "61 52 43"]);
        assert_eq!(rounds(5, 1..=2), ["25 34", "53 12"]);
    }
}
