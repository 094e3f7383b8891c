//! The standings and the crosstable.

use crate::report::{Columns, Printout, Style, Tabular};
use crate::results::{ChessStanding, ChessStandings, Crosstable, CrosstableRow, RoundEntry, Verdict};
use crate::trf::{bye_letter, colour_letter, verdict_letter};

impl Tabular for ChessStandings {
    fn printout(&self) -> Printout {
        let mut table = Columns::of(&self.players)
            .column("rank", "#", Style::Right, |row| row.rank)
            .data("start_no", |row| row.player.start_no)
            .column("name", "Name", Style::Text, |row| row.player.name.as_str())
            .column("rating", "Rtg", Style::Right, |row| row.player.rating)
            .shown_if_filled()
            .column("points", "Pts", Style::Fixed(1), |row| row.points)
            .column("games", "Games", Style::Right, ChessStanding::games)
            .column("score_pct", "%", Style::Fixed(0), |row| row.share().map(|share| 100.0 * share))
            .data("whites", |row| row.whites)
            .data("blacks", |row| row.blacks);
        if self.players.iter().any(|row| row.whites > 0) {
            table = table.shown("W/B", Style::Right, |row| format!("{}/{}", row.whites, row.blacks));
        }
        for (at, key) in ["wins", "draws", "losses"].into_iter().enumerate() {
            table = table.data(key, |row| row.results[at]);
        }
        for (step, tiebreak) in self.tiebreaks.iter().enumerate() {
            let repeats = self.tiebreaks[..step].iter().filter(|earlier| *earlier == tiebreak).count();
            let code = if repeats == 0 { tiebreak.to_string() } else { format!("{tiebreak}_{}", repeats + 1) };
            table = table.column(&code, &code, Style::Fixed(tiebreak.0.decimals()), |row| row.tiebreaks[step]);
        }
        Printout::new(self.event.dated_title("standings"), table.finish()).remarks(leader(self))
    }
}

fn leader(standings: &ChessStandings) -> Option<String> {
    let first = standings.players.first().filter(|_| standings.event.rounds_played > 0)?;
    let sharing = standings.players.iter().filter(|row| row.rank == 1).count();
    let level = standings.players.iter().filter(|row| row.points == first.points).count();
    let (who, points) = (&first.player.name, first.points);
    let (verb, shared) = if standings.event.is_over() { ("is first", "first place") } else { ("leads", "the lead") };
    Some(match (sharing, level) {
        (1, 1) => format!("{who} {verb} with {points:.1}."),
        (1, _) => format!("{who} {verb} with {points:.1}, on tie-breaks among {level}."),
        _ => format!("{sharing} players share {shared} with {points:.1}."),
    })
}

fn mark(verdict: Verdict) -> char {
    match verdict_letter(verdict) {
        '=' => '½',
        ' ' => '*',
        letter => letter,
    }
}

fn against(row: &CrosstableRow, other: usize) -> String {
    let marks = row.rounds.iter().filter_map(|entry| match *entry {
        RoundEntry::Game { opponent_row, verdict, .. } if opponent_row == other => Some(mark(verdict)),
        _ => None,
    });
    marks.collect()
}

fn in_round(entry: RoundEntry) -> String {
    match entry {
        RoundEntry::Game { opponent_row, colour, verdict } => {
            format!("{}{}{}", opponent_row + 1, colour.map_or(':', |_| colour_letter(colour)), mark(verdict))
        }
        RoundEntry::Bye(bye) => bye_letter(bye).into(),
        RoundEntry::Empty => String::new(),
    }
}

/// A round robin by opponent; any other event by round, with opponents given by their row.
impl Tabular for Crosstable {
    fn printout(&self) -> Printout {
        let rows: Vec<_> = self.rows.iter().enumerate().collect();
        let mut table = Columns::of(&rows)
            .column("row", "#", Style::Right, |(at, _)| at + 1)
            .data("start_no", |(_, row)| row.player.start_no)
            .column("name", "Name", Style::Text, |(_, row)| row.player.name.as_str())
            .column("points", "Pts", Style::Fixed(1), |(_, row)| row.points);
        let key = if self.is_round_robin {
            for (other, number) in (0..rows.len()).zip(1..) {
                let cell = |&(at, row): &(usize, _)| if at == other { "x".into() } else { against(row, other) };
                table = table.column(&format!("against_{number}"), &format!("{number}"), Style::Right, cell);
            }
            "Results against the player in each row. + and - are forfeits; * is to be played."
        } else {
            for round in 1..=self.rows[0].rounds.len() {
                table = table.column(&format!("round_{round}"), &format!("R{round}"), Style::Right, |(_, row)| {
                    in_round(row.rounds[round - 1])
                });
            }
            "Opponent's row, colour, result. + and - are forfeits; U, F, H and Z are byes."
        };
        Printout::new(self.event.dated_title("crosstable"), table.finish()).remark(key)
    }
}
