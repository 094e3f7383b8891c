//! Rating an event, and comparing its scores with the ratings.

use super::ChessEvent;
use crate::api::answer::Answer;
use crate::chess::expected::UnplayedRounds;
use crate::chess::ratings::{club, fide, uscf};
use crate::input::Source;
use crate::model::{Error, Remedy, Result};
use crate::read::toml;
use crate::results::{EventRatings, ExpectedPoints};

/// Whose rules rate an event.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum RatingSystem {
    /// FIDE's standard ratings.
    Fide,
    /// US Chess's.
    UsChess,
    /// A club's: those in this TOML file, or with `None` the built-in ones.
    Club(Option<Source>),
}

/// How a performance rating is worked out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PerformanceRule {
    /// The average opponent plus FIDE's difference for the score.
    #[default]
    Table,
    /// The average opponent plus 400 x (wins - losses) / games.
    Linear,
}

/// How an event is rated.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct RatingOptions {
    /// By default US Chess's for its own crosstable, and otherwise FIDE's.
    pub system: Option<RatingSystem>,
    /// FIDE and club: the K of every player who has none of their own.
    pub k: Option<u16>,
    /// US Chess: 10 from 2025, the default; 12 from February 2023; 14 from 2017.
    pub bonus_threshold: Option<u16>,
    /// US Chess: the event is rated as both Quick and Regular.
    pub dual_rated: bool,
    /// For rules that go by age; by default the file's.
    pub year: Option<i16>,
    /// For each player's performance rating.
    pub performance: PerformanceRule,
}

impl ChessEvent {
    /// Each player's points against those that the ratings predicted.
    pub fn expected_points(&self, unplayed: UnplayedRounds) -> Result<Answer<ExpectedPoints>> {
        self.answer(|notes| {
            match self.event.players().iter().filter(|player| player.rating.is_none()).count() {
                0 => {}
                all if all == self.event.players().len() => {
                    return Err(Error::new("no player has a rating").remedy(Remedy::Players));
                }
                some => notes.info(format!("games against players without a rating ({some}) predict nothing")),
            }
            Ok(ExpectedPoints::new(&self.event, unplayed))
        })
    }

    /// Rates the event, with every rating held fixed until it ends.
    pub fn rate(&self, options: &RatingOptions) -> Result<Answer<EventRatings>> {
        let mut event = self.event.clone();
        let from_us_chess = event.players().iter().any(|player| player.published.is_some());
        let system =
            options.system.clone().unwrap_or(if from_us_chess { RatingSystem::UsChess } else { RatingSystem::Fide });
        let is_us_chess = matches!(system, RatingSystem::UsChess);
        if is_us_chess && options.k.is_some() {
            return Err(Error::new("a K does not apply to US Chess rules, which work it out from the number of games"));
        }
        if !is_us_chess && (options.dual_rated || options.bonus_threshold.is_some()) {
            return Err(Error::new("a bonus threshold and dual rating apply to US Chess rules alone"));
        }
        event.settings.year = options.year.or(event.settings.year);
        for id in event.ids() {
            let player = event.player_mut(id);
            player.k = player.k.or(options.k);
        }
        self.answer(|notes| {
            if event.settings.year.is_none() && event.players().iter().any(|player| player.birth_year.is_some()) {
                notes.warn_with(Remedy::Year, "the file has no date, so ages are not used");
            }
            let (name, changes) = match system {
                RatingSystem::Fide => {
                    if event.players().iter().any(|player| player.k.is_none()) {
                        notes.info_with(
                            Remedy::Players,
                            "K follows from what the file shows, unless a list of players has a k column",
                        );
                    }
                    ("FIDE", fide::rate(&event))
                }
                RatingSystem::UsChess => {
                    let bonus_threshold = options.bonus_threshold.map_or(uscf::BONUS_THRESHOLD, f64::from);
                    ("US Chess", uscf::rate(&event, uscf::Rules { bonus_threshold, dual_rated: options.dual_rated }))
                }
                RatingSystem::Club(None) => ("club", club::Rules::parse(club::DEFAULT_RULES)?.rate(&event)),
                RatingSystem::Club(Some(source)) => ("club", toml::club_rules(&source)?.rate(&event)),
            };
            Ok(EventRatings::new(&event, name, changes, options.performance == PerformanceRule::Linear))
        })
    }
}
