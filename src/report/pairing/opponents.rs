//! Who a player may meet next.

use crate::chess::swiss::{NextRound, Prospect};
use crate::chess::{Event, PlayerId};
use crate::report::{Answer, Cell, Style, Table};

/// The possible opponents of each of `players`, the likeliest first.
pub fn opponents(event: &Event, next: &NextRound, players: &[PlayerId]) -> Answer {
    let all = next.prospects(event.players().len());
    let rows: Vec<(PlayerId, &Prospect)> =
        players.iter().flat_map(|&id| all[id.index()].iter().map(move |prospect| (id, prospect))).collect();
    let odds = |chance: f64| if next.awaits_results { chance.into() } else { Cell::Certain(chance > 0.0) };
    let opponent = |prospect: &Prospect| prospect.opponent.map(|id| event.player(id));
    let table = Table::of(&rows)
        .data("start_no", |&(id, _)| event.player(id).start_no)
        .data("name", |&(id, _)| event.player(id).name.as_str())
        .data("opponent_no", |(_, it)| opponent(it).map_or(0, |player| player.start_no))
        .data("opponent", |(_, it)| opponent(it).map(|player| player.name.as_str()))
        .shown("No", Style::Right, |(_, it)| opponent(it).map(|player| player.start_no))
        .shown("Opponent", Style::Text, |(_, it)| opponent(it).map_or("(bye)", |player| &player.name))
        .shown("Rating", Style::Right, |(_, it)| opponent(it).and_then(|player| player.rating))
        .column("probability", "Chance", Style::Odds, |(_, it)| odds(it.chance))
        .column("as_white", "With White", Style::Odds, |(_, it)| it.opponent.map(|_| odds(it.with_white)))
        .column("as_black", "With Black", Style::Odds, |(_, it)| it.opponent.map(|_| odds(it.chance - it.with_white)))
        .grouped(|&(id, _)| event.label(id));
    let mut answer = Answer::new(event.title(&format!("likely opponents in round {}", next.round)), table.finish());
    let absent: Vec<_> = players.iter().copied().filter(|&id| event.is_absent(id, next.round)).collect();
    if !absent.is_empty() {
        answer = answer.remark(format!("Not playing in round {}: {}", next.round, event.names(&absent)));
    }
    answer
}
