//! The rest of an event, played by whichever simulation suits it.

use super::forecast::{Field, Odds, RoundRobin, Wanted, schedule};
use super::ranking::TiebreakRules;
use super::swiss::{self, Board, Lineup, NextRound, Swiss};
use super::{Event, System, Verdict};
use crate::model::force::Force;
use crate::model::{Error, Notes, Result};
use crate::profile::Profile;
use crate::sim::{Plan, Progress, USUAL_RUNS};

/// What an event is played out under.
#[derive(Debug, Clone)]
pub struct Conditions<'a> {
    pub profile: &'a Profile,
    pub rules: TiebreakRules,
    pub wanted: Wanted,
}

/// An event made ready to simulate.
pub enum Playout {
    ToPair(Box<Swiss>),
    /// A round robin, or a Swiss whose last round is paired.
    Paired(Box<RoundRobin>),
}

impl Playout {
    pub fn new(event: &Event, conditions: &Conditions, forces: &[Force], notes: &mut Notes) -> Result<Self> {
        let Conditions { profile, rules, wanted } = conditions;
        let field = Field::new(event, profile, notes);
        if event.has_rounds_to_pair() {
            if event.games().any(|game| !game.has_colours && game.verdict.played().is_some()) {
                notes.warn("some games have no colours, so the pairings take the lower starting number as White");
            }
            return Ok(Self::ToPair(Swiss::new(event, &field, rules, forces, wanted.clone())?.into()));
        }
        if event.system() == System::Swiss && event.settings.rounds.is_none() {
            match event.rounds_paired() {
                0 => return Err(Error::new("a Swiss needs its number of rounds; pass --rounds")),
                last => notes.warn(format!("round {last} is taken to be the last; if it is not, pass --rounds")),
            }
        }
        let games = schedule::open_games(event, notes)?;
        Ok(Self::Paired(RoundRobin::new(event, &games, &field, rules, forces, wanted.clone())?.into()))
    }

    pub fn usual_runs(&self) -> u64 {
        match self {
            Self::ToPair(swiss) => swiss.usual_runs(),
            Self::Paired(_) => USUAL_RUNS,
        }
    }

    /// The odds of each place and, if a round is still to pair, those of its pairings.
    pub fn forecast(&self, plan: Plan, progress: Progress, notes: &mut Notes) -> Result<(Odds, Option<NextRound>)> {
        match self {
            Self::ToPair(swiss) => swiss.forecast(plan, progress, notes).map(|(odds, next)| (odds, Some(next))),
            Self::Paired(games) => games.forecast(plan, progress).map(|odds| (odds, None)),
        }
    }
}

/// The round in play or about to start, paired by the rules if the file lacks it; nothing once the event is over.
pub fn coming_round(event: &Event) -> Result<Option<Lineup>> {
    let open = schedule::open_games(event, &mut Notes::default())?;
    // A game postponed from an earlier round does not hold the event back.
    let round = open.iter().map(|game| game.round).find(|&round| round >= event.rounds_played());
    Ok(Some(match round.or(open.first().map(|game| game.round)) {
        Some(round) if round <= event.rounds_paired() => Lineup::published(event, round),
        Some(round) => {
            let games = open.iter().filter(|game| game.round == round);
            let boards =
                games.map(|game| Board { white: game.white, black: game.black, verdicts: [Verdict::Pending; 2] });
            Lineup { round, boards: boards.collect(), byes: Vec::new() }
        }
        None if event.has_rounds_to_pair() => swiss::pair_or_refuse(event, event.rounds_paired() + 1)?.lineup,
        None => return Ok(None),
    }))
}
