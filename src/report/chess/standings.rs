//! The standings and the crosstable.

use super::trf::{bye_letter, colour_letter, verdict_letter};
use super::{name, stage};
use crate::chess::ranking::{Standing, Standings};
use crate::chess::{Entry, Event, System};
use crate::report::{Answer, Style, Table};

pub fn answer(event: &Event, standings: &Standings) -> Answer {
    let mut table = Table::of(&standings.rows)
        .column("rank", "#", Style::Right, |row| row.rank)
        .data("start_no", |row| event.player(row.player).start_no)
        .column("name", "Name", Style::Text, |row| name(event, row.player));
    let rating = |row: &Standing| event.player(row.player).rating;
    table = if standings.rows.iter().any(|row| rating(row).is_some()) {
        table.column("rating", "Rtg", Style::Right, rating)
    } else {
        table.data("rating", rating)
    };
    table = table
        .column("points", "Pts", Style::Fixed(1), |row| row.points.value())
        .column("games", "Games", Style::Right, Standing::games)
        .column("score_pct", "%", Style::Fixed(0), |row| row.share().map(|share| 100.0 * share))
        .data("whites", |row| row.whites)
        .data("blacks", |row| row.blacks);
    if standings.rows.iter().any(|row| row.whites > 0) {
        table = table.shown("W/B", Style::Right, |row| format!("{}/{}", row.whites, row.blacks));
    }
    for (at, key) in ["wins", "draws", "losses"].into_iter().enumerate() {
        table = table.data(key, |row| row.results[at]);
    }
    for (step, tiebreak) in standings.tiebreaks.iter().enumerate() {
        let repeats = standings.tiebreaks[..step].iter().filter(|earlier| *earlier == tiebreak).count();
        let code = if repeats == 0 { tiebreak.to_string() } else { format!("{tiebreak}_{}", repeats + 1) };
        table = table.column(&code, &code, Style::Fixed(tiebreak.decimals()), |row| row.values[step]);
    }
    let answer = Answer::new(event.title(&format!("standings {}", stage(event))), table.finish());
    leader(event, standings).into_iter().fold(answer, Answer::remark)
}

fn leader(event: &Event, standings: &Standings) -> Option<String> {
    let first = standings.rows.first().filter(|_| standings.rounds > 0)?;
    let sharing = standings.rows.iter().filter(|row| row.rank == 1).count();
    let level = standings.rows.iter().filter(|row| row.points == first.points).count();
    let (who, points) = (name(event, first.player), first.points);
    let verb = if event.is_over() { "is first" } else { "leads" };
    Some(match (sharing, level) {
        (1, 1) => format!("{who} {verb} with {points}."),
        (1, _) => format!("{who} {verb} with {points}, on tie-breaks among {level}."),
        _ => format!("{sharing} players share first place with {points}."),
    })
}

/// A round robin by opponent; any other event by round, with opponents given by their row.
pub fn crosstable(event: &Event, standings: &Standings) -> Answer {
    let mut row_of = vec![0; standings.rows.len()];
    standings.rows.iter().zip(1..).for_each(|(row, number)| row_of[row.player.index()] = number);
    let mut table = Table::of(&standings.rows)
        .column("row", "#", Style::Right, |row| row_of[row.player.index()] as u32)
        .data("start_no", |row| event.player(row.player).start_no)
        .column("name", "Name", Style::Text, |row| name(event, row.player))
        .column("points", "Pts", Style::Fixed(1), |row| row.points.value());
    let mark = |verdict| match verdict_letter(verdict) {
        '=' => '½',
        ' ' => '*',
        letter => letter,
    };
    let key = if event.system() == System::Swiss {
        for round in 1..=event.rounds_paired() {
            let cell = |row: &Standing| match event.entry(row.player, round) {
                Entry::Game { opponent, colour, verdict } => {
                    let colour = colour.map_or(':', |_| colour_letter(colour));
                    format!("{}{colour}{}", row_of[opponent.index()], mark(verdict))
                }
                Entry::Bye(bye) => bye_letter(bye).into(),
                Entry::Empty => String::new(),
            };
            table = table.column(&format!("round_{round}"), &format!("R{round}"), Style::Right, cell);
        }
        "Opponent's row, colour, result. + and - are forfeits; U, F, H and Z are byes."
    } else {
        for (other, number) in standings.rows.iter().zip(1..) {
            let cell = |row: &Standing| -> String {
                let games = event.card(row.player).iter().filter(|entry| entry.opponent() == Some(other.player));
                if row.player == other.player {
                    "x".into()
                } else {
                    games.filter_map(|e| e.verdict()).map(mark).collect()
                }
            };
            table = table.column(&format!("against_{number}"), &format!("{number}"), Style::Right, cell);
        }
        "Results against the player in each row. + and - are forfeits; * is to be played."
    };
    Answer::new(event.title(&format!("crosstable {}", stage(event))), table.finish()).remark(key)
}
