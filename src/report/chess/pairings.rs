//! What goes on the wall: the entry list, a round's boards, and why they are so.

use super::score;
use crate::model::names::listed;
use crate::report::{Columns, Printout, Style, Tabular};
use crate::results::{Bye, EntryList, FloatDirection, PairingRecord, Pairings, RoundResults, ScoreBracket};

impl Tabular for EntryList {
    fn printout(&self) -> Printout {
        let table = Columns::of(&self.players)
            .column("start_no", "No", Style::Right, |player| player.start_no)
            .column("name", "Name", Style::Text, |player| player.name.as_str())
            .column("rating", "Rating", Style::Right, |player| player.rating);
        Printout::new(self.event.title("players"), table.finish())
    }
}

impl Tabular for Pairings {
    fn printout(&self) -> Printout {
        let printout = boards(self, false);
        if self.brackets.is_empty() { printout } else { explain(self, printout) }
    }
}

impl Tabular for RoundResults {
    fn printout(&self) -> Printout {
        let games = self.round.boards.iter().filter(|board| board.black.is_some());
        boards(&self.round, true).remark(match games.clone().filter(|board| board.result.is_none()).count() {
            0 => format!("Round {} is complete.", self.round.round),
            open => format!("Results still to come: {open} of {}.", games.count()),
        })
    }
}

pub fn boards(pairings: &Pairings, with_results: bool) -> Printout {
    let rows: Vec<_> =
        pairings.boards.iter().zip(1usize..).map(|(board, number)| (number, board, board.black.as_ref())).collect();
    let mut table = Columns::of(&rows)
        .column("board", "Bd", Style::Right, |row| row.0)
        .column("white_no", "No", Style::Right, |(_, board, _)| board.white.player.start_no)
        .column("white", "White", Style::Text, |(_, board, _)| board.white.player.name.as_str())
        .shown("Pts", Style::Fixed(1), |(_, board, _)| board.white.points);
    if with_results {
        table = table.shown("Result", Style::Text, |(_, board, _)| board.result.map(score));
    }
    table = table
        .data("black_no", |(.., black)| black.map_or(0, |black| black.player.start_no))
        .shown("No", Style::Right, |(.., black)| black.map(|black| black.player.start_no))
        .data("black", |(.., black)| black.map(|black| black.player.name.as_str()))
        .shown("Black", Style::Text, |(.., black)| black.map_or("(bye)", |black| &black.player.name))
        .shown("Pts", Style::Fixed(1), |(.., black)| black.map(|black| black.points))
        .data("white_points", |(_, board, _)| board.white.points)
        .data("black_points", |(.., black)| black.map(|black| black.points));
    if with_results {
        table = table.data("result", |(_, board, _)| board.result.map(score));
    }
    let (event, what) = (&pairings.event, if with_results { "results" } else { "pairings" });
    let length = if event.has_known_length { format!(" of {}", event.rounds) } else { String::new() };
    let labels = [(Bye::Full, "Full-point bye"), (Bye::Half, "Half-point bye"), (Bye::Zero, "Not playing")];
    let absent = labels.into_iter().filter_map(|(bye, label)| {
        let players: Vec<_> = pairings.absent.iter().filter(|absent| absent.1 == bye).map(|absent| &absent.0).collect();
        (!players.is_empty()).then(|| format!("{label}: {}", listed(players.iter())))
    });
    Printout::new(event.title(&format!("{what} of round {}{length}", pairings.round)), table.finish()).remarks(absent)
}

/// Adds each bracket with its floaters, and the reason for each colour.
fn explain(pairings: &Pairings, mut printout: Printout) -> Printout {
    let mut by_board = vec![None; pairings.boards.len()];
    for (at, bracket) in pairings.brackets.iter().enumerate() {
        printout = printout.then(heading(bracket), records(bracket.moved_down.iter().chain(&bracket.residents)));
        for game in &bracket.games {
            by_board[game.board - 1] = Some((bracket.score, game));
            let board = &pairings.boards[game.board - 1];
            let players: Vec<_> =
                [&board.white].into_iter().chain(&board.black).map(|side| side.player.to_string()).collect();
            printout =
                printout.remark(format!("Board {}: {}\n  {}", game.board, players.join(" - "), game.colour_reason));
        }
        let fate = if at + 1 == pairings.brackets.len() { "is left over, and has the bye" } else { "floats down" };
        printout = printout.remarks(bracket.floaters.iter().map(|player| format!("{player} {fate}.")));
    }
    let more = Columns::of(&by_board)
        .data("bracket", |row| row.map(|(score, _)| score))
        .data("floater_no", |row| row.and_then(|(_, game)| game.floater))
        .data("colour_reason", |row| row.map(|(_, game)| game.colour_reason.as_str()));
    printout.table.columns.extend(more.finish().columns);
    printout
}

/// Every paired player's colours, preference and floats.
pub fn checklist(pairings: &Pairings) -> Printout {
    let title = pairings.event.title(&format!("checklist of round {}", pairings.round));
    Printout::new(title, records(pairings.brackets.iter().flat_map(|bracket| &bracket.residents)))
}

fn heading(bracket: &ScoreBracket) -> String {
    let mut heading = format!("Bracket of {:.1} points", bracket.score);
    if bracket.has_virtual_points {
        heading += ", virtual points included";
    }
    if !bracket.moved_down.is_empty() {
        heading += &format!("\nMoved down: {}", listed(bracket.moved_down.iter().map(|record| &record.player)));
    }
    heading
}

fn records<'a>(players: impl Iterator<Item = &'a PairingRecord>) -> Columns {
    let mark = |float| match float {
        Some(FloatDirection::Down) => "down",
        Some(FloatDirection::Up) => "up",
        None => "-",
    };
    Columns::of(&players.collect::<Vec<_>>())
        .shown("No", Style::Right, |row| row.player.start_no)
        .shown("Name", Style::Text, |row| row.player.name.as_str())
        .shown("Score", Style::Fixed(1), |row| row.score)
        .shown("Colours", Style::Text, |row| row.colours.iter().map(|colour| &colour.name()[..1]).collect::<String>())
        .shown("Due", Style::Text, |row| {
            row.due.map(|(colour, strength)| format!("{}, {}", colour.name(), strength.name()))
        })
        .shown("Floats", Style::Text, |row| [row.floats[1], row.floats[0]].map(mark).join(" "))
        .shown("Bye", Style::Text, |row| if row.is_barred_from_bye { "no" } else { "" })
        .finish()
}
