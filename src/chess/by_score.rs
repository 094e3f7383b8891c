//! Putting players in order of score, which a forecast does for every round of every run.

/// A field has few different scores, so counting them is much faster than comparing.
const DIGIT_BITS: u32 = 7;

/// Sorts `players` from the highest score down. Those who are level keep their order.
pub fn sort<T: Copy>(players: &mut Vec<T>, spare: &mut Vec<T>, score: impl Fn(T) -> i32) {
    let widen = |(least, most): (i32, i32), &player| (least.min(score(player)), most.max(score(player)));
    let (least, most) = players.iter().fold((i32::MAX, i32::MIN), widen);
    spare.clone_from(players);
    for shift in (0..u32::BITS - most.abs_diff(least).leading_zeros()).step_by(DIGIT_BITS as usize) {
        let digit = |player| (most.abs_diff(score(player)) >> shift) as usize % (1 << DIGIT_BITS);
        let (mut places, mut taken) = ([0u32; 1 << DIGIT_BITS], 0);
        players.iter().for_each(|&player| places[digit(player)] += 1);
        for place in &mut places {
            (*place, taken) = (taken, taken + *place);
        }
        for &player in &*players {
            let place = &mut places[digit(player)];
            spare[*place as usize] = player;
            *place += 1;
        }
        std::mem::swap(players, spare);
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    #[test]
    fn it_agrees_with_a_stable_sort() {
        let mut stream = crate::sim::stream(1, 0);
        for (players, spread) in [(0, 1), (50, 0), (300, 40), (300, 64), (300, 100_000), (9, i32::MAX)] {
            let scores: Vec<i32> = (0..players).map(|_| stream.random_range(-spread..=spread)).collect();
            let (mut found, mut wanted): (Vec<usize>, Vec<usize>) = ((0..players).collect(), (0..players).collect());
            super::sort(&mut found, &mut Vec::new(), |player| scores[player]);
            wanted.sort_by_key(|&player| std::cmp::Reverse(scores[player]));
            assert_eq!(found, wanted);
        }
    }
}
