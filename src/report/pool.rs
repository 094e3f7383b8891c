//! Pick sheets as tables.

use std::cmp::Reverse;

use super::{Answer, Style, Table};
use crate::model::names::surname;
use crate::model::{Notes, Outcome, Result};
use crate::pool::{Contest, Pick, Pool, Prospect, Side, Slate, Strategy, Terms};

/// The plain confidence sheet of a slate, with points from the number of games down to 1.
pub fn default_sheet(slate: &Slate) -> Result<Answer> {
    Ok(sheet(&Contest::new(slate, &Terms::default(), &mut Notes::default())?))
}

/// The contest's sheet with the most expected points.
pub fn sheet(contest: &Contest) -> Answer {
    let sheet = contest.plain();
    let answer = Answer::new(format!("Picks for {}", contest.slate.title), table(contest, &sheet, None));
    let offered: u32 = sheet.iter().map(|pick| pick.points).sum();
    let answer = answer.remark(format!("Expected total: {:.1} of {offered} points.", contest.expected(&sheet)));
    let played = contest.slate.games.iter().filter(|game| game.result.is_some()).count();
    let Some(scored) = scored(contest, &sheet) else { return answer };
    let right = (0..sheet.len()).filter(|&game| result(contest, game, sheet[game]) == Some(Outcome::Win)).count();
    let so_far = if played < sheet.len() { " so far" } else { "" };
    answer.remark(format!("Scored {scored} points{so_far}, with {right} of {played} picks right."))
}

/// The optimised sheet beside the plain one.
pub fn strategy(contest: &Contest, pool: &Pool, strategy: &Strategy) -> Answer {
    let Strategy { plain, best, weeks } = strategy;
    let weeks = super::thousands(*weeks);
    let title = format!("Picks for {}, to win a pool of {}", contest.slate.title, pool.size);
    let rows = [("Plain", plain), ("Optimised", best)];
    let mut summary = Table::of(&rows)
        .shown("Sheet", Style::Text, |row| row.0)
        .shown("Expected points", Style::Fixed(1), |row| contest.expected(&row.1.sheet))
        .shown("First place", Style::Odds, |row| row.1.first);
    if !pool.prizes.is_empty() {
        summary = summary.shown("Expected prize", Style::Fixed(2), |row| row.1.payout);
    }
    if scored(contest, &best.sheet).is_some() {
        summary = summary.shown("Scored", Style::Right, |row| scored(contest, &row.1.sheet));
    }
    let switched = plain.sheet.iter().zip(&best.sheet).filter(|(a, b)| a.side != b.side).count();
    let cost = contest.expected(&plain.sheet) - contest.expected(&best.sheet);
    let percent = |prospect: &Prospect| super::Cell::from(prospect.first).show(Style::Odds);
    Answer::new(title, table(contest, &best.sheet, Some((pool, strategy))))
        .then("", summary.finish())
        .remark(format!(
            "The optimised sheet switches sides in {switched} of {} games, gives up {cost:.1} expected points, \
             and its chance of first place is {} against the plain sheet's {}.",
            best.sheet.len(),
            percent(best),
            percent(plain)
        ))
        .remark(format!(
            "These chances come from {weeks} simulated weeks that the search never saw. They rest on the \
             opponent model, and your pool may pick differently."
        ))
}

fn scored(contest: &Contest, sheet: &[Pick]) -> Option<f64> {
    sheet.iter().enumerate().filter_map(|(game, &pick)| contest.scored(game, pick)).reduce(|a, b| a + b)
}

fn result(contest: &Contest, game: usize, pick: Pick) -> Option<Outcome> {
    contest.slate.games[game].result.map(|outcome| pick.side.sees(outcome))
}

fn table(contest: &Contest, sheet: &[Pick], versus: Option<(&Pool, &Strategy)>) -> Table {
    let slate = &contest.slate;
    let has_draws = slate.has_draws();
    let name = |game: usize, side| slate.roster.name(slate.games[game].team(side));
    let win_prob = |game: usize| {
        let chances = slate.games[game].chances();
        chances.of(sheet[game].side.sees(Outcome::Win)) + if has_draws { 0.0 } else { chances.draw / 2.0 }
    };
    let site = |game: usize| match sheet[game].side {
        _ if slate.games[game].neutral => "neutral",
        Side::Home => "home",
        Side::Away => "away",
    };
    let mut games: Vec<usize> = (0..sheet.len()).collect();
    games.sort_by(|&a, &b| win_prob(b).total_cmp(&win_prob(a)));
    games.sort_by_key(|&game| Reverse(sheet[game].points));

    let mut table = Table::of(&games)
        .column("pick", "Pick", Style::Text, |&game| name(game, sheet[game].side))
        .column("opponent", "Over", Style::Text, |&game| name(game, sheet[game].side.other()))
        .column("win_prob", "Win", Style::Odds, |&game| win_prob(game));
    if has_draws {
        table = table.column("draw_prob", "Draw", Style::Odds, |&game| slate.games[game].chances().draw);
    }
    table = table.column("points", "Points", Style::Right, |&game| sheet[game].points).data("site", |&game| site(game));
    let starter = |game: usize, side: Side| slate.games[game].starters[side as usize].as_deref();
    let has_starters = slate.games.iter().any(|game| game.starters.iter().any(Option::is_some));
    if has_starters {
        let both = |game: usize| [sheet[game].side, sheet[game].side.other()].map(|side| starter(game, side));
        table =
            table.shown("Starters", Style::Text, |&game| both(game).map(|name| name.map_or("?", surname)).join(" v "));
    }
    if let Some((pool, Strategy { plain, best, .. })) = versus {
        let change = |game: usize| match i64::from(sheet[game].points) - i64::from(plain.sheet[game].points) {
            _ if sheet[game].side != plain.sheet[game].side => "switched".to_owned(),
            0 => String::new(),
            moved => format!("{moved:+}"),
        };
        table = table
            .column("plain_pick", "Plain pick", Style::Text, |&game| name(game, plain.sheet[game].side))
            .column("plain_points", "Points", Style::Right, |&game| plain.sheet[game].points)
            .shown("Change", Style::Right, |&game| change(game))
            .data("first_place", |_| best.first)
            .data("plain_first_place", |_| plain.first);
        if !pool.prizes.is_empty() {
            table = table.data("payout", |_| best.payout).data("plain_payout", |_| plain.payout);
        }
    }
    if scored(contest, sheet).is_some() {
        let word = |outcome| match outcome {
            Outcome::Win => "won",
            Outcome::Draw => "tied",
            Outcome::Loss => "lost",
        };
        table = table
            .column("result", "Result", Style::Text, |&game| result(contest, game, sheet[game]).map(word))
            .column("scored", "Scored", Style::Right, |&game| contest.scored(game, sheet[game]));
    }
    if has_starters {
        table = table
            .data("starter", |&game| starter(game, sheet[game].side))
            .data("opponent_starter", |&game| starter(game, sheet[game].side.other()));
    }
    table.finish()
}
