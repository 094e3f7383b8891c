//! Gathers what a chess page or chart shows.

use super::{ReportArgs, warnings};
use crate::chess::forecast::{Field, Odds, schedule};
use crate::chess::openings::{Filter, Opening, tally};
use crate::chess::outlook::Outlook;
use crate::chess::ranking::{Standings, TiebreakRules};
use crate::chess::swiss::{self, Board, Lineup};
use crate::chess::{Event, PlayerId, System, Verdict};
use crate::cli::args::{Forecast, Global};
use crate::cli::chess::forecast_event;
use crate::cli::console::Console;
use crate::model::{Error, Notes, Result};
use crate::profile::Profile;
use crate::read::chess::{Label, open_log};
use crate::report::html::LEADERS;
use crate::report::html::chess::{NextRound, Report, rating_chart};
use crate::report::pairing;

/// The players' rounds that all the earlier forecasts together may simulate. Pairing makes a Swiss's dearer.
const SWISS_SEATS: u64 = 6_000_000;
const ROUND_ROBIN_SEATS: u64 = 100_000_000;
/// An earlier round is a point on a chart: fewer runs than these would draw noise, and more would not show.
const EARLIER_RUNS: std::ops::RangeInclusive<u64> = 200..=40_000;

fn load(
    args: &ReportArgs,
    profile: &Profile,
    global: &Global,
    notes: &mut Notes,
) -> Result<(Event, TiebreakRules, Vec<PlayerId>)> {
    let event = args.chess.source.load(&args.input, global, notes)?;
    let rules = args.chess.ranking.rules(&event, profile, notes)?;
    let named = args.team.iter().map(|name| event.find(name)).collect::<Result<_>>()?;
    Ok((event, rules, named))
}

pub fn chart(args: &ReportArgs, profile: &Profile, global: &Global, console: &mut Console) -> Result<String> {
    let (event, rules, mut players) = load(args, profile, global, &mut console.notes)?;
    if players.is_empty() {
        players.extend(Standings::new(&event, &rules).order().into_iter().take(LEADERS));
    }
    Ok(rating_chart(&event, profile, &players))
}

/// Why sections are missing.
#[derive(Default)]
struct Gaps(Vec<String>);

impl Gaps {
    /// The section's content, or nothing with the reason kept.
    fn allow<T>(&mut self, section: &str, content: Result<T>) -> Option<T> {
        let note = |error: Error| self.0.push(format!("Left out: {section}, as {}.", error.faults()[0].message));
        content.map_err(note).ok()
    }
}

pub fn page(args: &ReportArgs, profile: &Profile, global: &Global, console: &mut Console) -> Result<String> {
    let (event, rules, mut named) = load(args, profile, global, &mut console.notes)?;
    let standings = Standings::new(&event, &rules);
    let fund = args.chess.prizes.fund(&event)?;
    let prizes = fund.map(|fund| pairing::prizes(&event, &standings, &fund, &fund.pay_standings(&standings)));
    let mut notes = vec![format!("Tie-breaks: {rules}. In a forecast, lots settle what they leave level.")];
    notes.extend(warnings(console));

    let mut gaps = Gaps::default();
    let next_round = gaps.allow("the next round", next_round(&event, profile)).flatten();
    let forecast = Forecast { sims: args.sims.clone(), force: Vec::new() };
    let odds = gaps.allow("the odds", forecast_event(&event, &forecast, &args.chess, profile, global, console));
    let earlier = odds.as_ref().map(|_| earlier_odds(&event, &rules, args, profile, global, console));
    let earlier_odds = earlier.and_then(|earlier| gaps.allow("the odds by round", earlier)).unwrap_or_default();
    let openings = gaps.allow("openings", openings(args, profile, global)).unwrap_or_default();
    if event.players().iter().all(|player| player.rating.is_none()) {
        gaps.allow::<()>("expected points", Err(Error::new("no player has a rating")));
    }
    gaps.0.iter().for_each(|gap| console.notes.info(gap));
    notes.extend(gaps.0);

    let (event, top, followed) = (&event, args.chess.top(), named.pop());
    Ok(Report { event, profile, standings, next_round, odds, earlier_odds, top, openings, prizes, notes, followed }
        .html())
}

/// The round in play or about to start; nothing once the event is over.
fn next_round(event: &Event, profile: &Profile) -> Result<Option<NextRound>> {
    let quiet = &mut Notes::default();
    let open = schedule::open_games(event, quiet)?;
    // A game postponed from an earlier round does not hold the event back.
    let round = open.iter().map(|game| game.round).find(|&round| round >= event.rounds_played());
    let lineup = match round.or(open.first().map(|game| game.round)) {
        Some(round) if round <= event.rounds_paired() => Lineup::published(event, round),
        Some(round) => {
            let games = open.iter().filter(|game| game.round == round);
            let boards =
                games.map(|game| Board { white: game.white, black: game.black, verdicts: [Verdict::Pending; 2] });
            Lineup { round, boards: boards.collect(), byes: Vec::new() }
        }
        None if event.has_rounds_to_pair() => {
            let round = event.rounds_paired() + 1;
            swiss::pair(event, round)?.ok_or_else(|| swiss::no_legal_pairing(round))?.lineup
        }
        None => return Ok(None),
    };
    let is_projected = lineup.round > event.rounds_paired();
    Ok(Some(NextRound { lineup, field: Field::new(event, profile, quiet), is_projected }))
}

/// The forecast after each round before the latest. Their notes would only repeat the latest forecast's.
fn earlier_odds(
    event: &Event,
    rules: &TiebreakRules,
    args: &ReportArgs,
    profile: &Profile,
    global: &Global,
    console: &mut Console,
) -> Result<Vec<Odds>> {
    let (played, is_swiss) = (event.rounds_played(), event.system() == System::Swiss);
    let rounds_left: usize = (0..played).map(|round| event.rounds_in_all().saturating_sub(round)).sum();
    let seats = (event.players().len() * rounds_left).max(1) as u64;
    let affordable = if is_swiss { SWISS_SEATS } else { ROUND_ROBIN_SEATS } / seats;
    if args.sims.sims.is_none() && affordable < *EARLIER_RUNS.start() {
        return Err(Error::new("so large an event would take long; --sims N has them worked out"));
    }
    let plan = global.plan(args.sims.sims.unwrap_or(affordable).min(*EARLIER_RUNS.end()));
    let outlook = Outlook { profile, rules, top: args.chess.top(), plan };
    console.with_progress(played as u64 * plan.sims, |progress| {
        (0..played).map(|round| outlook.odds(&event.after_round(round), &[], progress, &mut Notes::default())).collect()
    })
}

/// The openings by ECO code or, in a file without codes, by name or by first moves.
fn openings(args: &ReportArgs, profile: &Profile, global: &Global) -> Result<Vec<Opening>> {
    let by = |label| {
        let choice = args.chess.source.choice(global);
        let mut log = open_log(args.input.file.as_deref()?, Some(label), &choice, &mut Notes::default()).ok()?;
        if let Some(last) = args.input.after_week {
            log.games.retain(|game| game.round.is_some_and(|round| round <= last));
        }
        Some(tally(&log, &Filter::default(), profile)).filter(|all| all.iter().any(|opening| !opening.name.is_empty()))
    };
    let found = [Label::Eco, Label::Name, Label::Moves(2)].into_iter().find_map(by);
    found.ok_or_else(|| Error::new("no game has an ECO code, an opening's name or moves"))
}
