//! A slate as a pool against the spread plays it.

use super::slate::Spread;
use super::{Matchup, Slate};
use crate::nfl::margins::{MarginModel, against_spread};

/// Crowds take the favourite against the spread two times in three, as they would a side with this chance to win.
const FAVOURITES_APPEAL: f64 = 0.575;

/// The games that have a line among `lines`, which are the home teams', with covering in place of winning.
pub fn against(slate: &Slate, lines: &[Option<f64>], model: &MarginModel) -> Slate {
    let covering = |(game, line): (&Matchup, &Option<f64>)| {
        let (line, margins) = ((*line)?, model.margins(game.facts.margin, game.draw > 0.0));
        let chances = margins.against(line);
        Some(Matchup {
            expected: chances.expected(),
            draw: chances.draw,
            result: game.facts.score.map(|score| against_spread(score.margin().into(), line)),
            public: if line == 0.0 { 0.5 } else { 0.5 - (FAVOURITES_APPEAL - 0.5).copysign(line) },
            spread: Some(Spread { home: line, outright: game.expected }),
            ..game.clone()
        })
    };
    Slate { games: slate.games.iter().zip(lines).filter_map(covering).collect(), ..slate.clone() }
}

/// The same for a week whose lines are not set yet. They will be close to the model's, so every game is a toss.
pub fn unset(slate: &Slate) -> Slate {
    let toss = |game: &Matchup| {
        let public = 0.5 + (FAVOURITES_APPEAL - 0.5).copysign(game.facts.margin);
        Matchup { expected: 0.5, draw: 0.0, public, ..game.clone() }
    };
    Slate { games: slate.games.iter().map(toss).collect(), ..slate.clone() }
}
