//! What a pairing engine prints, in the form that bbpPairings and JaVaFo share.

use std::fmt::Write;

use crate::chess::swiss::Lineup;
use crate::chess::{Event, PlayerId};

/// Starting numbers, with 0 for the bye.
fn numbers(event: &Event, (white, black): (PlayerId, Option<PlayerId>)) -> (u16, u16) {
    (event.player(white).start_no, black.map_or(0, |black| event.player(black).start_no))
}

/// The number of lines to follow, then White and Black of each board.
pub fn pairs(event: &Event, lineup: &Lineup) -> String {
    let mut text = format!("{}\n", lineup.pairs().count());
    for (white, black) in lineup.pairs().map(|pair| numbers(event, pair)) {
        let _ = writeln!(text, "{white} {black}");
    }
    text
}

/// A checked round: its heading, and the boards that differ. `by_rule` is `None` if no pairing is legal.
pub fn differences(event: &Event, label: &str, by_rule: Option<&Lineup>, played: &Lineup) -> String {
    let mut text = format!("{label}: Round #{}\n", played.round);
    let Some(by_rule) = by_rule else { return text + "  No legal pairing exists for this round.\n\n" };
    let (ours, theirs) = (by_rule.missing_from(played), played.missing_from(by_rule));
    let rows = ours.len().max(theirs.len());
    if rows > 0 {
        text += "  Checker pairings        Tournament pairings \n";
        for row in 0..rows {
            let [left, right] = [&ours, &theirs].map(|side| {
                let pair = side.get(row).map(|&pair| numbers(event, pair));
                pair.map_or_else(String::new, |(white, black)| format!("{white:>3} - {black:>3}"))
            });
            text += format!("    {left:<25}{right}").trim_end();
            text.push('\n');
        }
        text.push('\n');
    }
    text
}
