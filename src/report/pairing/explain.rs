//! Why a round was paired as it was.

use std::collections::HashMap;

use super::pairings;
use crate::chess::dutch::{ColourRule, Float, Record, Strength};
use crate::chess::swiss::{Bracket, Paired};
use crate::chess::{Colour, Event, PlayerId, Points};
use crate::report::{Answer, Style, Table};

/// The boards, then each bracket with its floaters and the reason for each colour.
pub fn explained(event: &Event, paired: &Paired) -> Answer {
    let brackets = paired.brackets();
    let mut accounts = HashMap::new();
    for bracket in &brackets {
        for &(white, black, rule) in &bracket.games {
            accounts.insert(white, (bracket.score, reason(paired, white, black, rule)));
        }
    }
    let mut answer = pairings(event, &paired.lineup);
    let rows: Vec<_> = paired.lineup.pairs().collect();
    let floater = |white: PlayerId, black: PlayerId| {
        let [first, second] = [white, black].map(|id| paired.record(id).score());
        (first != second).then(|| event.player(if first > second { white } else { black }).start_no)
    };
    let more = Table::of(&rows)
        .data("bracket", |(white, _)| accounts.get(white).map(|(score, _)| score.value()))
        .data("floater_no", |&(white, black)| black.and_then(|black| floater(white, black)))
        .data("colour_reason", |(white, _)| accounts.get(white).map(|(_, reason)| reason.as_str()));
    answer.table.columns.extend(more.finish().columns);
    for (at, bracket) in brackets.iter().enumerate() {
        let mut boards: Vec<_> = bracket.games.iter().map(|game| (paired.lineup.board_of(game.0), game)).collect();
        boards.sort_by_key(|(board, _)| *board);
        let players: Vec<_> = bracket.moved_down.iter().chain(&bracket.residents).copied().collect();
        answer = answer.then(heading(event, paired, bracket), records(event, paired, &players));
        for (board, &(white, black, _)) in boards {
            let (board, why) = (board.map_or(0, |board| board + 1), &accounts[&white].1);
            let [white, black] = [white, black].map(|id| event.label(id));
            answer = answer.remark(format!("Board {board}: {white} - {black}\n  {why}"));
        }
        for &id in &bracket.floaters {
            let fate = if at + 1 == brackets.len() { "is left over, and has the bye" } else { "floats down" };
            answer = answer.remark(format!("{} {fate}.", event.label(id)));
        }
    }
    answer
}

/// Every paired player's colours, preference and floats.
pub fn checklist(event: &Event, paired: &Paired) -> Answer {
    let players: Vec<_> = paired.brackets().into_iter().flat_map(|bracket| bracket.residents).collect();
    let title = event.title(&format!("checklist of round {}", paired.lineup.round));
    Answer::new(title, records(event, paired, &players))
}

fn heading(event: &Event, paired: &Paired, bracket: &Bracket) -> String {
    let mut heading = format!("Bracket of {} points", bracket.score);
    if bracket.residents.iter().any(|&id| paired.record(id).acceleration != 0) {
        heading += ", virtual points included";
    }
    if !bracket.moved_down.is_empty() {
        heading += &format!("\nMoved down: {}", event.names(&bracket.moved_down));
    }
    heading
}

fn records(event: &Event, paired: &Paired, players: &[PlayerId]) -> Table {
    let letter = |colour| if colour == Colour::White { 'W' } else { 'B' };
    let mark = |float| match float {
        Some(Float::Down) => "down",
        Some(Float::Up) => "up",
        None => "-",
    };
    let rows: Vec<_> = players.iter().map(|&id| (event.player(id), paired.record(id))).collect();
    Table::of(&rows)
        .shown("No", Style::Right, |(player, _)| player.start_no)
        .shown("Name", Style::Text, |(player, _)| player.name.as_str())
        .shown("Score", Style::Fixed(1), |(_, record)| Points(record.score()).value())
        .shown("Colours", Style::Text, |(_, record)| record.colours.iter().map(letter).collect::<String>())
        .shown("Due", Style::Text, |(_, record)| due(record))
        .shown("Floats", Style::Text, |(_, record)| [record.floats[1], record.floats[0]].map(mark).join(" "))
        .shown("Bye", Style::Text, |(_, record)| if record.barred_from_bye { "no" } else { "" })
        .finish()
}

fn colour_name(colour: Colour) -> &'static str {
    if colour == Colour::White { "White" } else { "Black" }
}

fn strength_name(strength: Strength) -> &'static str {
    match strength {
        Strength::Mild => "mild",
        Strength::Strong => "strong",
        Strength::Absolute => "absolute",
    }
}

fn due(record: &Record) -> Option<String> {
    record.colours.preference().map(|due| format!("{}, {}", colour_name(due.colour), strength_name(due.strength)))
}

fn reason(paired: &Paired, white: PlayerId, black: PlayerId, rule: ColourRule) -> String {
    let (first, second) = match [white, black].map(|id| paired.record(id).colours.preference()) {
        [None, None] => return "Neither has played, so the colour drawn for round 1 alternates down the list.".into(),
        [Some(due), None] | [None, Some(due)] => {
            return format!("Only one has played, and gets the {} that they are due.", colour_name(due.colour));
        }
        [Some(first), Some(second)] => (first.strength, second),
    };
    let [stronger, weaker] = [first.max(second.strength), first.min(second.strength)].map(strength_name);
    let decider = match rule {
        ColourRule::Preferences | ColourRule::InitialColour => return "Each gets the colour that they are due.".into(),
        ColourRule::Stronger => format!("the {stronger} preference beats the {weaker} one"),
        ColourRule::WiderDifference => "the wider colour difference gets it".into(),
        ColourRule::Alternation => "they swap from the last time their colours differed".into(),
        ColourRule::HigherRank => "their colours never differed, so the higher rank gets it".into(),
    };
    format!("Both are due {}; {decider}.", colour_name(second.colour))
}
