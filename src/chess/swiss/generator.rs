//! Random tournaments, by which pairing engines check one another.

use rand::RngExt;

use super::Board;
use crate::chess::{Bye, Colour, Entrant, Event, EventFormat, Player, Scoring, Settings, Verdict};
use crate::model::{Error, Notes, Outcome, Result, limits};
use crate::rating::elo::expected;
use crate::sim::{self, Stream};

/// What a random tournament is like. Whatever is not given is drawn.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct GeneratorOptions {
    /// The same seed gives the same tournament.
    pub seed: u64,
    /// How many players.
    pub players: Option<u32>,
    /// How many rounds.
    pub rounds: Option<u32>,
    /// One game in this many is forfeited; 0 is none.
    pub forfeit_rate: Option<u32>,
    /// One player in this many leaves before the end.
    pub retired_rate: Option<u32>,
    /// One player in this many takes a half-point bye.
    pub half_point_bye_rate: Option<u32>,
    /// Of the games between equals.
    pub draw_percentage: Option<u32>,
    /// The most that a player may be rated.
    pub highest_rating: Option<u32>,
    /// And the least.
    pub lowest_rating: Option<u32>,
    /// Accelerate the first rounds by the Baku method.
    pub baku: bool,
    pub(crate) scoring: Scoring,
}

impl GeneratorOptions {
    /// For tournaments of the size and strength of `model`, with as many draws and forfeits.
    pub(crate) fn like(model: &Event) -> Self {
        let ratings = || model.players().iter().filter_map(|player| player.rating).map(u32::from);
        let count = |wanted: fn(Verdict) -> bool| model.games().filter(|game| wanted(game.verdict)).count() as u32;
        let games = count(|_| true);
        Self {
            players: Some(model.players().len() as u32),
            rounds: Some(model.rounds_in_all().max(1) as u32),
            forfeit_rate: games
                .checked_div(count(|verdict| matches!(verdict, Verdict::ForfeitWin | Verdict::ForfeitLoss)))
                .or(Some(0)),
            draw_percentage: (100 * count(|verdict| verdict.played() == Some(Outcome::Draw))).checked_div(games),
            highest_rating: ratings().max(),
            lowest_rating: ratings().min(),
            scoring: model.settings.scoring,
            ..Self::default()
        }
    }
}

fn one_in(rate: u32, stream: &mut Stream) -> bool {
    rate > 0 && stream.random_range(0..rate) == 0
}

/// A whole Swiss, paired by the rules and played at random.
pub fn generate(options: &GeneratorOptions) -> Result<Event> {
    let stream = &mut sim::stream(options.seed, 0);
    let mut given =
        |value: Option<u32>, usual: std::ops::RangeInclusive<u32>| value.unwrap_or(stream.random_range(usual));
    let players = given(options.players, 15..=215);
    let rounds = given(options.rounds, (players / 3).clamp(1, 5)..=(players / 3).clamp(1, 15)) as usize;
    let (forfeits, draws) = (given(options.forfeit_rate, 6..=30), given(options.draw_percentage, 10..=50));
    let (retirements, half_byes) = (given(options.retired_rate, 8..=60), given(options.half_point_bye_rate, 4..=40));
    let ratings = [given(options.highest_rating, 2_400..=2_800), given(options.lowest_rating, 1_400..=2_300)];
    limits::check(players as usize, limits::PLAYERS, "players")?;
    ratings.into_iter().try_for_each(|rating| limits::rating(rating.into()).map(drop))?;
    if players < 2 {
        return Err(Error::new("a tournament needs two players"));
    }
    let range = ratings[0].min(ratings[1])..=ratings[0].max(ratings[1]);
    let mut ratings: Vec<_> = (0..players).map(|_| stream.random_range(range.clone()) as u16).collect();
    ratings.sort_unstable_by(|a, b| b.cmp(a));
    let player = |(&rating, start_no): (&u16, u16)| Player {
        start_no,
        name: format!("Player {start_no:04}"),
        rating: Some(rating),
        ..Player::default()
    };
    let settings = Settings {
        name: format!("Random tournament {}", options.seed),
        format: Some(EventFormat::Swiss),
        initial_colour: Some(if stream.random() { Colour::White } else { Colour::Black }),
        scoring: options.scoring,
        ..Settings::default()
    };
    let mut event =
        Event::new(settings, ratings.iter().zip(1..).map(player).map(Entrant::from).collect(), &mut Notes::default())?;
    event.set_rounds(rounds)?;
    if options.baku {
        event.settings.virtual_points = super::baku(&event);
    }
    // The first two always play, so that every round has a game.
    for id in event.ids().skip(2).filter(|_| rounds > 1) {
        if one_in(half_byes, stream) {
            event.request_bye(id, stream.random_range(1..rounds), Some(Bye::Half))?;
        }
        if one_in(retirements, stream) {
            (stream.random_range(2..=rounds)..=rounds)
                .try_for_each(|round| event.request_bye(id, round, Some(Bye::Zero)))?;
        }
    }
    for round in 1..=rounds {
        let lineup = super::pair_or_refuse(&event, round, &[])?.lineup;
        event.publish(&lineup)?;
        for board in lineup.boards {
            let gap = f64::from(ratings[board.white.index()]) - f64::from(ratings[board.black.index()]);
            event.enter_game(round, Board { verdicts: play(gap, draws, forfeits, stream), ..board });
        }
    }
    event.settings.boards.clear();
    Ok(event)
}

fn play(gap: f64, draw_percentage: u32, forfeit_rate: u32, stream: &mut Stream) -> [Verdict; 2] {
    use Verdict::{ForfeitLoss, ForfeitWin};
    if one_in(forfeit_rate, stream) {
        return [[ForfeitWin, ForfeitLoss], [ForfeitLoss, ForfeitWin], [ForfeitLoss; 2]][stream.random_range(0..9) / 4];
    }
    let (score, luck) = (expected(gap), stream.random::<f64>());
    let half_draw = (f64::from(draw_percentage) / 200.0).min(score).min(1.0 - score);
    let outcome = Outcome::ALL[usize::from(luck >= score - half_draw) + usize::from(luck >= score + half_draw)];
    [outcome, outcome.reversed()].map(Verdict::Played)
}
