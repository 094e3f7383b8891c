//! The words that stand for the library's enums.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::options::{
    BacktestPart, DateOrder, EventFormat, EventKind, Goal, HallSheet, Lines, OddsPart, PerformanceRule, PrizeTies,
    SurvivorGoal, SurvivorTies, TieRule, TiebreakEdition, TimeUnit, UnplayedRounds,
};
use crate::results::{Bye, Colour};

/// A value, its name and any aliases, and a line of help.
type Choice<T> = (T, &'static [&'static str], &'static str);

fn word<T>((_, names, help): &Choice<T>) -> PossibleValue {
    let word = PossibleValue::new(names[0]).aliases(&names[1..]);
    if help.is_empty() { word } else { word.help(help) }
}

/// The parser of a flag that takes one of `choices`.
pub fn one_of<T: Copy + Send + Sync>(choices: &'static [Choice<T>]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(word)).map(|typed| {
        choices.iter().find(|choice| word(choice).matches(&typed, true)).expect("clap has checked the word").0
    })
}

pub const DATE_ORDERS: &[Choice<DateOrder>] = &[
    (DateOrder::Dmy, &["dmy"], "Day first: 01/02/2025 is 1 February"),
    (DateOrder::Mdy, &["mdy"], "Month first: 01/02/2025 is 2 January"),
];
const LINES: &[Choice<Lines>] = &[
    (Lines::None, &["none"], "No lines"),
    (Lines::Past, &["past"], "Those of earlier weeks"),
    (Lines::All, &["all"], "Also the line of the game being forecast"),
];
pub const GOALS: &[Choice<Goal>] = &[
    (Goal::Playoffs, &["playoffs"], ""),
    (Goal::Division, &["division"], ""),
    (Goal::TopSeed, &["top-seed", "top_seed"], ""),
    (Goal::ConferenceTitle, &["conference-title", "conference_title", "conference"], ""),
    (Goal::Champion, &["champion", "title"], ""),
    (Goal::FirstPick, &["first-pick", "first_pick"], ""),
];
pub const TIE_RULES: &[Choice<TieRule>] = &[
    (TieRule::Zero, &["zero"], "Nobody scores"),
    (TieRule::Half, &["half"], "Everybody gets half their points"),
    (TieRule::Full, &["full"], "Everybody gets their points"),
];
pub const SURVIVOR_GOALS: &[Choice<SurvivorGoal>] = &[
    (SurvivorGoal::Pot, &["pot"], "The largest expected share of the pot"),
    (SurvivorGoal::Weeks, &["weeks"], "The most weeks survived"),
    (SurvivorGoal::Season, &["season"], "The best chance of a perfect season"),
];
pub const SURVIVOR_TIES: &[Choice<SurvivorTies>] =
    &[(SurvivorTies::Loss, &["loss", "lose"], ""), (SurvivorTies::Win, &["win"], "")];
pub const BACKTEST_PARTS: &[Choice<BacktestPart>] = &[
    (BacktestPart::Summary, &["summary"], ""),
    (BacktestPart::Seasons, &["seasons"], ""),
    (BacktestPart::Calibration, &["calibration"], ""),
    (BacktestPart::Odds, &["odds"], ""),
    (BacktestPart::Spreads, &["spreads"], ""),
];
pub const ODDS_PARTS: &[Choice<OddsPart>] = &[
    (OddsPart::Odds, &["odds"], "Every goal, a row for each team"),
    (OddsPart::Rounds, &["rounds"], "The chance of reaching each playoff round"),
    (OddsPart::Seeds, &["seeds"], "The chance of each seed"),
    (OddsPart::Wins, &["wins"], "The chance of each number of wins"),
    (OddsPart::Draft, &["draft"], "The chance of each draft pick"),
    (OddsPart::Matchups, &["matchups"], "The likeliest games of each playoff round"),
    (OddsPart::Games, &["games"], "The games to come, with the model's spread and fair moneylines"),
    (OddsPart::FairOdds, &["fair-odds"], "Fair prices for each goal"),
    (OddsPart::Records, &["records"], "With --team: its odds by final record"),
    (OddsPart::Schedule, &["schedule"], "With --team: its games to come"),
];
pub const SYSTEMS: &[Choice<EventFormat>] =
    &[(EventFormat::Swiss, &["swiss"], ""), (EventFormat::RoundRobin, &["round-robin"], "")];
pub const HALL_SHEETS: &[Choice<HallSheet>] = &[
    (HallSheet::Pairings, &["pairings"], "A round's boards"),
    (HallSheet::Names, &["names"], "The same, by name"),
    (HallSheet::Slips, &["slips"], "A result slip for each game"),
    (HallSheet::WallChart, &["wall-chart"], "Every result, by starting number"),
    (HallSheet::Standings, &["standings"], "With the tie-breaks"),
    (HallSheet::Prizes, &["prizes"], "The winners, given --prizes"),
];

pub const EVENT_KINDS: &[Choice<EventKind>] = &[
    (EventKind::Elite, &["elite"], "Standard games in a field of top players"),
    (EventKind::Open, &["open"], "Standard games in any other field"),
    (EventKind::Fast, &["fast", "rapid", "blitz"], "Rapid and blitz"),
];
pub const EDITIONS: &[Choice<TiebreakEdition>] =
    &[(TiebreakEdition::August2024, &["2024"], ""), (TiebreakEdition::March2026, &["2026"], "")];
pub const PRIZE_TIES: &[Choice<PrizeTies>] = &[
    (PrizeTies::Share, &["share"], "They pool their prizes and share them"),
    (PrizeTies::Tiebreak, &["tiebreak"], "The tie-breaks decide, and only those still level share"),
];
pub const UNPLAYED: &[Choice<UnplayedRounds>] = &[
    (UnplayedRounds::Exclude, &["exclude"], "Only games played count, in both the points and the expectation"),
    (
        UnplayedRounds::HalfByes,
        &["half-byes"],
        "Points are the published total, and each half-point bye adds 0.5 to the expectation",
    ),
];
pub const PERFORMANCE_RULES: &[Choice<PerformanceRule>] = &[
    (PerformanceRule::Table, &["table"], "Average opposition plus FIDE's difference for the score"),
    (PerformanceRule::Linear, &["linear"], "Average opposition plus 400 x (wins - losses) / games"),
];
pub const COLOURS: &[Choice<Colour>] = &[(Colour::White, &["white"], ""), (Colour::Black, &["black"], "")];
pub const BYES: &[Choice<Bye>] =
    &[(Bye::Zero, &["zero", "0"], ""), (Bye::Half, &["half", "0.5", "1/2"], ""), (Bye::Full, &["full", "1"], "")];
pub const TIME_UNITS: &[Choice<TimeUnit>] =
    &[(TimeUnit::Minutes, &["minutes"], ""), (TimeUnit::Seconds, &["seconds"], "")];

/// Programs built on the first release may use `Lines` as a flag of their own.
impl clap::ValueEnum for Lines {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::None, Self::Past, Self::All]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        LINES.iter().find(|choice| choice.0 == *self).map(word)
    }
}
