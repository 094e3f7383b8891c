//! Gathers what a chess page or chart shows.

use super::{ReportArgs, warnings};
use crate::chess::forecast::{Field, Odds, Wanted};
use crate::chess::openings::{Filter, Opening, tally};
use crate::chess::playout::{Conditions, Playout, coming_round};
use crate::chess::ranking::Standings;
use crate::chess::{Event, PlayerId, System};
use crate::cli::args::Global;
use crate::cli::chess::play_out;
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

fn named_players(args: &ReportArgs, event: &Event) -> Result<Vec<PlayerId>> {
    args.team.iter().map(|name| event.find(name)).collect()
}

pub fn chart(args: &ReportArgs, profile: &Profile, global: &Global, console: &mut Console) -> Result<String> {
    let (event, conditions) = args.chess.load(&args.input, profile, global, &mut console.notes)?;
    let mut players = named_players(args, &event)?;
    if players.is_empty() {
        players.extend(Standings::new(&event, &conditions.rules).order().into_iter().take(LEADERS));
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
    let (event, conditions) = args.chess.load(&args.input, profile, global, &mut console.notes)?;
    let (followed, standings) = (named_players(args, &event)?.pop(), Standings::new(&event, &conditions.rules));
    let fund = conditions.wanted.fund.as_ref();
    let prizes = fund.map(|fund| pairing::prizes(&event, &standings, fund, &fund.pay_standings(&standings)));

    let mut gaps = Gaps::default();
    let next_round = gaps
        .allow("the next round", coming_round(&event))
        .flatten()
        .map(|lineup| NextRound { lineup, field: Field::new(&event, profile, &mut Notes::default()) });
    let odds = gaps
        .allow("the odds", play_out(&event, &conditions, &[], args.sims.sims, global, console))
        .map(|(odds, _)| odds);
    let earlier = odds.as_ref().map(|_| earlier_odds(&event, &conditions, args, global, console));
    let earlier_odds = earlier.and_then(|earlier| gaps.allow("the odds by round", earlier)).unwrap_or_default();
    let openings = gaps.allow("openings", openings(args, profile, global)).unwrap_or_default();
    if event.players().iter().all(|player| player.rating.is_none()) {
        gaps.allow::<()>("expected points", Err(Error::new("no player has a rating")));
    }
    gaps.0.iter().for_each(|gap| console.notes.info(gap));
    let tiebreaks = format!("Tie-breaks: {}. In a forecast, lots settle what they leave level.", conditions.rules);
    let numbers = format!("The forecast uses the numbers for {}.", event.kind(profile));
    let notes = [vec![tiebreaks, numbers], warnings(console), gaps.0].concat();

    let (event, top) = (&event, conditions.wanted.top);
    Ok(Report { event, profile, standings, next_round, odds, earlier_odds, top, openings, prizes, notes, followed }
        .html())
}

/// The forecast after each round before the latest. Their notes would only repeat the latest forecast's.
fn earlier_odds(
    event: &Event,
    conditions: &Conditions,
    args: &ReportArgs,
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
    let conditions =
        Conditions { wanted: Wanted { top: conditions.wanted.top, ..Wanted::default() }, ..conditions.clone() };
    console.with_progress(played as u64 * plan.sims, |progress| {
        let after = |round| {
            let quiet = &mut Notes::default();
            Ok(Playout::new(&event.after_round(round), &conditions, &[], quiet)?.forecast(plan, progress, quiet)?.0)
        };
        (0..played).map(after).collect()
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
