//! An event in the pairing engine's terms. The engine knows players by seat: their order of rank.

use crate::chess::dutch::{History, Pairer, Pairing, Round, Rules, Score, Unplayed};
use crate::chess::{Bye, Colour, Entry, Event, PlayerId, Points, Scoring, Verdict, VirtualPoints};
use crate::model::Outcome;

/// What stays the same from round to round.
#[derive(Debug, Clone)]
pub struct Regulations {
    players: Vec<PlayerId>,
    seats: Vec<usize>,
    virtual_points: Vec<VirtualPoints>,
    pub scoring: Scoring,
    pub rules: Rules,
}

/// Who takes part in one round, and on what terms.
#[derive(Debug, Clone)]
pub struct Sitting {
    pub present: Vec<usize>,
    apart: Vec<Vec<usize>>,
    /// Each seat's virtual points.
    acceleration: Vec<Score>,
}

impl Sitting {
    pub fn accelerate(&self, history: &mut History) {
        self.acceleration.iter().enumerate().for_each(|(seat, &points)| history.accelerate(seat, points));
    }

    pub fn pair<'a>(&self, pairer: &'a mut Pairer, history: &mut History) -> Option<&'a Pairing> {
        self.pair_among(&self.present, pairer, history)
    }

    /// The pairing if only these seats turn up.
    pub fn pair_among<'a>(
        &self,
        seats: &[usize],
        pairer: &'a mut Pairer,
        history: &mut History,
    ) -> Option<&'a Pairing> {
        self.accelerate(history);
        pairer.pair(history, &Round { players: seats, apart: &self.apart })
    }
}

/// Whether the entry came out of a pairing, as opposed to keeping the player out of it.
fn was_paired(entry: Entry) -> bool {
    matches!(entry, Entry::Game { .. } | Entry::Bye(Bye::Allocated))
}

/// The players in order of pairing number.
pub fn ranked(event: &Event) -> Vec<PlayerId> {
    let mut players: Vec<_> = event.ids().collect();
    if event.settings.has_own_ranks {
        players.sort_by_key(|&id| event.player(id).pairing_rank);
    }
    players
}

/// The virtual points of Baku acceleration (FIDE Handbook C.04.7).
pub fn baku(event: &Event) -> Vec<VirtualPoints> {
    let (players, win) = (ranked(event), event.settings.scoring.win);
    let accelerated = event.settings.rounds.unwrap_or(event.rounds_paired() + 1).div_ceil(2);
    let in_full = accelerated.div_ceil(2);
    let top: Vec<u16> =
        players.iter().take(2 * players.len().div_ceil(4)).map(|&id| event.player(id).start_no).collect();
    let mut records = Vec::new();
    for (points, rounds) in [(win, 1..=in_full), (Points(win.0 / 2), in_full + 1..=accelerated)] {
        for run in top.chunk_by(|&a, &b| a + 1 == b).filter(|_| !rounds.is_empty()) {
            records.push(VirtualPoints { points, rounds: rounds.clone(), players: run[0]..=run[run.len() - 1] });
        }
    }
    records
}

impl Regulations {
    pub fn new(event: &Event) -> Self {
        let (settings, players) = (&event.settings, ranked(event));
        let mut seats = vec![0; players.len()];
        players.iter().enumerate().for_each(|(seat, id)| seats[id.index()] = seat);
        let stated = &settings.virtual_points;
        let virtual_points = if settings.baku && stated.is_empty() { baku(event) } else { stated.clone() };
        let initial_colour = settings.initial_colour.or_else(|| colour_drawn(event, &players, &seats));
        let rules = Rules {
            // With no stated length, no round is known to be the last.
            rounds: settings.rounds.unwrap_or(usize::MAX),
            win: settings.scoring.win.0,
            loss: settings.scoring.loss.0,
            initial_colour: initial_colour.unwrap_or(Colour::White),
        };
        Self { players, seats, virtual_points, scoring: settings.scoring, rules }
    }

    pub fn player(&self, seat: usize) -> PlayerId {
        self.players[seat]
    }

    pub fn seat(&self, player: PlayerId) -> usize {
        self.seats[player.index()]
    }

    /// For a round that is already paired, those who were in its pairing.
    pub fn sitting(&self, event: &Event, round: usize) -> Sitting {
        let takes_part = |&seat: &usize| match event.entry(self.player(seat), round) {
            Entry::Empty => true,
            entry => round <= event.rounds_paired() && was_paired(entry),
        };
        let seats_of = |numbers: &[u16]| {
            numbers.iter().filter_map(|&number| event.numbered(number)).map(|id| self.seat(id)).collect()
        };
        let apart = event.settings.apart.iter().filter(|apart| apart.rounds.contains(&round));
        let mut acceleration = vec![0; self.players.len()];
        for extra in self.virtual_points.iter().filter(|extra| extra.rounds.contains(&round)) {
            let first = event.players().partition_point(|player| player.start_no < *extra.players.start());
            let end = event.players().partition_point(|player| player.start_no <= *extra.players.end());
            (first..end).for_each(|index| acceleration[self.seats[index]] = extra.points.0);
        }
        Sitting {
            present: (0..self.players.len()).filter(takes_part).collect(),
            apart: apart.map(|apart| seats_of(&apart.players)).collect(),
            acceleration,
        }
    }

    /// The engine's record of the first `rounds` rounds.
    pub fn history(&self, event: &Event, rounds: usize) -> History {
        let mut history = History::new(self.players.len(), self.rules);
        for round in 1..=rounds {
            self.sitting(event, round).accelerate(&mut history);
            event.ids().for_each(|id| self.record(&mut history, id, event.entry(id, round)));
            history.end_round();
        }
        history
    }

    /// Adds a player's round. A game is added for both players, from White's entry.
    pub fn record(&self, history: &mut History, player: PlayerId, entry: Entry) {
        let (seat, scoring) = (self.seat(player), &self.scoring);
        let why = match entry {
            Entry::Game { verdict: Verdict::ForfeitWin | Verdict::ForfeitLoss, .. } => Unplayed::Forfeit,
            Entry::Game { opponent, colour, verdict } => {
                if colour.map_or(player < opponent, |colour| colour == Colour::White) {
                    let outcome = verdict.played().unwrap_or(Outcome::Draw);
                    let points = [outcome, outcome.reversed()].map(|outcome| scoring.of_outcome(outcome).0);
                    history.record_game(seat, self.seat(opponent), points);
                }
                return;
            }
            Entry::Bye(Bye::Allocated) => Unplayed::Bye,
            Entry::Bye(_) | Entry::Empty => Unplayed::Absent,
        };
        history.record_unplayed(seat, why, scoring.of(entry).0);
    }
}

/// The initial colour that round 1 shows.
fn colour_drawn(event: &Event, ranked: &[PlayerId], seats: &[usize]) -> Option<Colour> {
    let paired = ranked.iter().map(|&id| (id, event.entry(id, 1))).filter(|&(_, entry)| was_paired(entry));
    paired.enumerate().find_map(|(above, (id, entry))| match entry {
        Entry::Game { opponent, colour: Some(colour), .. } if seats[id.index()] < seats[opponent.index()] => {
            Some(if above % 2 == 0 { colour } else { colour.other() })
        }
        _ => None,
    })
}
