//! The games that an event still has to play.

use std::collections::{HashMap, HashSet};

use crate::chess::{Event, Game, PlayerId, System, Verdict, berger};
use crate::model::force::{self, Force, OpenGame};
use crate::model::{Notes, Outcome, Result, limits};

fn pair(game: &Game) -> (PlayerId, PlayerId) {
    (game.white.min(game.black), game.white.max(game.black))
}

/// The games paired but without a result and, in a round robin, those not in the file yet; in order of round.
pub fn open_games(event: &Event, notes: &mut Notes) -> Result<Vec<Game>> {
    let mut open: Vec<_> = event.games().filter(|game| game.verdict == Verdict::Pending).collect();
    if let System::RoundRobin { cycles } = event.system() {
        limits::check(cycles * event.cycle_length(), limits::ROUNDS, "rounds of a round robin")?;
        open.extend(missing_games(event, cycles, notes));
    }
    let assumed = open.iter().filter(|game| !game.has_colours).count();
    if assumed > 0 {
        notes.info(format!("colours are assumed in {assumed} of the {} games left", open.len()));
    }
    open.sort_by_key(|game| (game.round, game.white));
    Ok(open)
}

fn missing_games(event: &Event, cycles: usize, notes: &mut Notes) -> Vec<Game> {
    let length = event.cycle_length();
    let follows_berger = berger::fits(event);
    let mut draw = Draw::default();
    event.games().for_each(|game| draw.add(game));
    let pairs = event.ids().flat_map(|high| event.ids().take(high.index()).map(move |low| (low, high)));
    let mut missing = Vec::new();
    for cycle in 0..cycles {
        for pair in pairs.clone() {
            let met = draw.meetings.get(&pair).map_or(&[][..], Vec::as_slice);
            if met.len() > cycle {
                continue;
            }
            let (wished, white, black, has_colours) = match met.last() {
                Some(last) => (last.round % (cycles * length) + length, last.black, last.white, last.has_colours),
                None if follows_berger => {
                    let (round, white, black) = berger::meeting(event, pair, cycle);
                    (round, white, black, true)
                }
                None if draw.whites_ahead(pair.0) <= draw.whites_ahead(pair.1) => (1, pair.0, pair.1, false),
                None => (1, pair.1, pair.0, false),
            };
            let is_free = |round: &usize| [white, black].iter().all(|&player| !draw.busy.contains(&(*round, player)));
            let unplayed = event.rounds_paired().max(1)..;
            let round = Some(wished).filter(|_| follows_berger || cycle > 0).into_iter().chain(unplayed).find(is_free);
            let game = Game { round: round.unwrap_or(wished), white, black, has_colours, verdict: Verdict::Pending };
            draw.add(game);
            missing.push(game);
        }
    }
    if !missing.is_empty() {
        let source = if follows_berger { "the Berger tables" } else { "who has yet to meet" };
        notes.info(format!("{} games are not in the file; they follow from {source}", missing.len()));
    }
    missing
}

/// The pairings known so far.
#[derive(Default)]
struct Draw {
    meetings: HashMap<(PlayerId, PlayerId), Vec<Game>>,
    busy: HashSet<(usize, PlayerId)>,
    colour_balance: HashMap<PlayerId, i32>,
}

impl Draw {
    fn add(&mut self, game: Game) {
        self.meetings.entry(pair(&game)).or_default().push(game);
        for (player, whites) in [(game.white, 1), (game.black, -1)] {
            self.busy.insert((game.round, player));
            *self.colour_balance.entry(player).or_default() += whites;
        }
    }

    fn whites_ahead(&self, player: PlayerId) -> i32 {
        self.colour_balance.get(&player).copied().unwrap_or(0)
    }
}

/// The result for White that the what-ifs impose on each of `games`.
pub fn imposed(event: &Event, games: &[Game], forces: &[Force]) -> Result<Vec<Option<Outcome>>> {
    let open: Vec<_> =
        games.iter().map(|game| OpenGame { week: game.round as u16, first: game.white, second: game.black }).collect();
    force::resolve(forces, &open, "round", |name| event.find(name))
}
