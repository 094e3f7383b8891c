//! What goes on the wall: the entry list, and a round's boards.

use crate::chess::swiss::Lineup;
use crate::chess::{Bye, Entry, Event, PlayerId, Verdict};
use crate::report::chess::result;
use crate::report::{Answer, Cell, Style, Table};

/// The players by starting number.
pub fn entry_list(event: &Event) -> Answer {
    let table = Table::of(event.players())
        .column("start_no", "No", Style::Right, |player| player.start_no)
        .column("name", "Name", Style::Text, |player| player.name.as_str())
        .column("rating", "Rating", Style::Right, |player| player.rating);
    Answer::new(event.title("players"), table.finish())
}

/// The boards of a round that is still to be played.
pub fn pairings(event: &Event, lineup: &Lineup) -> Answer {
    answer(event, lineup, "pairings", None)
}

/// The boards with the results so far.
pub fn results(event: &Event, lineup: &Lineup) -> Answer {
    let scores: Vec<_> = lineup.boards.iter().map(|board| score(board.verdicts)).collect();
    answer(event, lineup, "results", Some(&scores))
}

/// A result as it is typed; nothing for a game without one.
pub fn score(verdicts: [Verdict; 2]) -> &'static str {
    match (verdicts[0].played(), verdicts) {
        (Some(outcome), _) => result(outcome),
        (_, [Verdict::ForfeitWin, _]) => "1F-0F",
        (_, [_, Verdict::ForfeitWin]) => "0F-1F",
        (_, [Verdict::ForfeitLoss, _]) => "0F-0F",
        _ => "",
    }
}

fn answer(event: &Event, lineup: &Lineup, what: &str, scores: Option<&[&str]>) -> Answer {
    let round = lineup.round;
    let rows: Vec<(usize, (PlayerId, Option<PlayerId>))> = lineup.pairs().enumerate().collect();
    let number = |id| event.player(id).start_no;
    let name = |id| event.player(id).name.as_str();
    let points = |id| event.points_after(id, round - 1).value();
    let mut table = Table::of(&rows)
        .column("board", "Bd", Style::Right, |(board, _)| board + 1)
        .column("white_no", "No", Style::Right, |&(_, (white, _))| number(white))
        .column("white", "White", Style::Text, |&(_, (white, _))| name(white))
        .shown("Pts", Style::Fixed(1), |&(_, (white, _))| points(white));
    let score = |board: usize| scores.and_then(|scores| scores.get(board).copied());
    if scores.is_some() {
        table = table.shown("Result", Style::Text, |&(board, _)| score(board));
    }
    table = table
        .data("black_no", |&(_, (_, black))| black.map_or(0, number))
        .shown("No", Style::Right, |&(_, (_, black))| black.map(number))
        .data("black", |&(_, (_, black))| black.map(name))
        .shown("Black", Style::Text, |&(_, (_, black))| black.map_or("(bye)", name))
        .shown("Pts", Style::Fixed(1), |&(_, (_, black))| black.map(points))
        .data("white_points", |&(_, (white, _))| points(white))
        .data("black_points", |&(_, (_, black))| black.map(points));
    if scores.is_some() {
        table = table.data("result", |&(board, _)| Cell::from(score(board).filter(|score| !score.is_empty())));
    }
    let length = event.settings.rounds.map_or_else(String::new, |rounds| format!(" of {rounds}"));
    let mut answer = Answer::new(event.title(&format!("{what} of round {round}{length}")), table.finish());
    for (bye, label) in [(Bye::Full, "Full-point bye"), (Bye::Half, "Half-point bye"), (Bye::Zero, "Not playing")] {
        let players: Vec<_> = event.ids().filter(|&id| event.entry(id, round) == Entry::Bye(bye)).collect();
        if !players.is_empty() {
            answer = answer.remark(format!("{label}: {}", event.names(&players)));
        }
    }
    answer
}
