//! Pick sheets as tables.

use super::{Cell, Columns, Printout, Style, Tabular, thousands};
use crate::model::names::surname;
use crate::results::{Outcome, PickSheet, PoolChances, SheetChances, SheetPick, Site};

impl Site {
    pub(crate) fn word(self) -> &'static str {
        ["home", "away", "neutral"][self as usize]
    }
}

impl Tabular for PickSheet {
    fn printout(&self) -> Printout {
        self.pool.as_ref().map_or_else(|| plain(self), |pool| optimised(self, pool))
    }
}

fn plain(sheet: &PickSheet) -> Printout {
    let offered: u32 = sheet.picks.iter().map(|pick| pick.points).sum();
    let played = sheet.picks.iter().filter(|pick| pick.result.is_some()).count();
    let right = sheet.picks.iter().filter(|pick| pick.result == Some(Outcome::Win)).count();
    let so_far = if played < sheet.picks.len() { " so far" } else { "" };
    Printout::new(format!("Picks for {}", sheet.title), table(sheet))
        .remark(format!("Expected total: {:.1} of {offered} points.", sheet.expected_points))
        .remarks(
            sheet
                .scored()
                .map(|scored| format!("Scored {scored} points{so_far}, with {right} of {played} picks right.")),
        )
}

/// The optimised sheet beside the plain one.
fn optimised(sheet: &PickSheet, pool: &PoolChances) -> Printout {
    let PoolChances { size, runs, optimised, plain } = pool;
    let rows = [("Plain", plain), ("Optimised", optimised)];
    let mut summary = Columns::of(&rows)
        .shown("Sheet", Style::Text, |row| row.0)
        .shown("Expected points", Style::Fixed(1), |row| row.1.expected_points)
        .shown("First place", Style::Odds, |row| row.1.first_place);
    if plain.payout.is_some() {
        summary = summary.shown("Expected prize", Style::Fixed(2), |row| row.1.payout);
    }
    if plain.scored.is_some() {
        summary = summary.shown("Scored", Style::Right, |row| row.1.scored);
    }
    let switched = sheet.picks.iter().filter(|pick| pick.pick != pick.plain_pick).count();
    let cost = plain.expected_points - optimised.expected_points;
    let percent = |chances: &SheetChances| Cell::from(chances.first_place).show(Style::Odds);
    Printout::new(format!("Picks for {}, to win a pool of {size}", sheet.title), table(sheet))
        .then("", summary.finish())
        .remark(format!(
            "The optimised sheet switches sides in {switched} of {} games, gives up {cost:.1} expected points, \
             and its chance of first place is {} against the plain sheet's {}.",
            sheet.picks.len(),
            percent(optimised),
            percent(plain)
        ))
        .remark(format!(
            "These chances come from {} simulated weeks that the search never saw. They rest on the \
             opponent model, and your pool may pick differently.",
            thousands(*runs)
        ))
}

fn change(pick: &SheetPick) -> String {
    match i64::from(pick.points) - i64::from(pick.plain_points) {
        _ if pick.pick != pick.plain_pick => "switched".to_owned(),
        0 => String::new(),
        moved => format!("{moved:+}"),
    }
}

fn table(sheet: &PickSheet) -> Columns {
    let mut table = Columns::of(&sheet.picks)
        .column("pick", "Pick", Style::Text, |pick| pick.pick.as_str())
        .column("opponent", "Over", Style::Text, |pick| pick.opponent.as_str())
        .column("win_prob", "Win", Style::Odds, |pick| pick.win_prob);
    if sheet.picks.iter().any(|pick| pick.draw_prob.is_some()) {
        table = table.column("draw_prob", "Draw", Style::Odds, |pick| pick.draw_prob);
    }
    table = table.column("points", "Points", Style::Right, |pick| pick.points).data("site", |pick| pick.site.word());
    if let Some(PoolChances { optimised, plain, .. }) = &sheet.pool {
        table = table
            .column("plain_pick", "Plain pick", Style::Text, |pick| pick.plain_pick.as_str())
            .column("plain_points", "Points", Style::Right, |pick| pick.plain_points)
            .shown("Change", Style::Right, change)
            .data("first_place", |_| optimised.first_place)
            .data("plain_first_place", |_| plain.first_place);
        if plain.payout.is_some() {
            table = table.data("payout", |_| optimised.payout).data("plain_payout", |_| plain.payout);
        }
    }
    if sheet.scored().is_some() {
        table = table
            .column("result", "Result", Style::Text, |pick| {
                pick.result.map(|result| ["won", "tied", "lost"][result as usize])
            })
            .column("scored", "Scored", Style::Right, |pick| pick.scored);
    }
    if sheet.picks.iter().flat_map(|pick| &pick.starters).any(Option::is_some) {
        let both =
            |pick: &SheetPick| pick.starters.each_ref().map(|name| name.as_deref().map_or("?", surname)).join(" v ");
        table = table
            .shown("Starters", Style::Text, both)
            .data("starter", |pick| pick.starters[0].as_deref())
            .data("opponent_starter", |pick| pick.starters[1].as_deref());
    }
    table.finish()
}
