//! Entering and correcting results.

use super::EventFile;
use crate::api::answer::Answer;
use crate::api::event::round_to_show;
use crate::chess::swiss::{Board, Lineup};
use crate::chess::{Event, Verdict};
use crate::input::value;
use crate::model::names::quoted;
use crate::model::{Error, Faults, Notes, Result};
use crate::read::chess;
use crate::report::chess::score;
use crate::results::{Pairings, RoundResults};

/// Whose side a typed result takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum View {
    /// `1-0`: White comes first.
    Board,
    /// `won`: the player who was named.
    Player,
    /// `1`: the player who was named, or else White.
    Either,
}

fn read_result(typed: &str) -> Option<([Verdict; 2], View)> {
    let typed = typed.trim().to_lowercase();
    let (result, view) = match typed.as_str() {
        "won" | "win" | "wins" => ("1-0", View::Player),
        "lost" | "loss" | "loses" => ("0-1", View::Player),
        "forfeited" | "absent" => ("-/+", View::Player),
        "drew" => ("draw", View::Player),
        lone @ ("1" | "0" | "none") => (lone, View::Either),
        // In a file these are empty cells, but here they would clear a result by mistake.
        blank if value::is_missing(blank) || blank == "?" => return None,
        other => (other, View::Board),
    };
    let verdicts = chess::result::verdicts(result).ok()?;
    Some((verdicts, if verdicts[0] == verdicts[1] { View::Either } else { view }))
}

/// One result as a director writes it.
struct ResultEntry<'a> {
    who: &'a str,
    verdicts: [Verdict; 2],
    view: View,
}

impl<'a> ResultEntry<'a> {
    fn parse(typed: &'a str) -> Result<Self> {
        let (who, result) = typed.split_once('=').ok_or_else(|| Error::new("write BOARD=RESULT, as in 3=1-0"))?;
        let (verdicts, view) = read_result(result).ok_or_else(|| {
            Error::new("the result is not 1-0, 0-1, 1/2, +-, -+, --, won, lost, drew, forfeited or none")
        })?;
        Ok(Self { who, verdicts, view })
    }

    /// The board that it is about, counted from 0, and its verdicts.
    fn locate(&self, event: &Event, lineup: &Lineup) -> Result<(usize, [Verdict; 2])> {
        let (who, mut verdicts, view) = (self.who, self.verdicts, self.view);
        let (round, boards) = (lineup.round, lineup.boards.len());
        if let Ok(board) = who.trim().parse::<usize>() {
            return match view {
                _ if !(1..=boards).contains(&board) => {
                    Err(Error::new(format!("round {round} has games on boards 1 to {boards}")))
                }
                View::Player => Err(Error::new("a number is a board, so say 1-0 or 0-1")),
                View::Board | View::Either => Ok((board - 1, verdicts)),
            };
        }
        let player = event
            .find(who)
            .map_err(|cause| cause.reworded(|why| format!("{why}\nhere a number is a board, not a starting number")))?;
        let name = &event.player(player).name;
        let board =
            lineup.board_of(player).ok_or_else(|| Error::new(format!("{name} has no game in round {round}")))?;
        if lineup.boards[board].black == player {
            if view == View::Board {
                return Err(Error::new(format!("{name} has Black; say won or lost, or give board {}", board + 1)));
            }
            verdicts.reverse();
        }
        Ok((board, verdicts))
    }
}

fn enter(entries: &[impl AsRef<str>], round: usize, event: &mut Event, notes: &mut Notes) -> Result<()> {
    let last = event.rounds_paired();
    let (lineup, current) = (Lineup::published(event, round), Lineup::published(event, last));
    let (mut faults, mut entered) = (Faults::default(), vec![None; lineup.boards.len()]);
    for typed in entries.iter().map(AsRef::as_ref) {
        let found = ResultEntry::parse(typed)
            .and_then(|entry| entry.locate(event, &lineup))
            .map_err(|error| error.reworded(|why| format!("{}: {why}", quoted(typed))));
        let Some((board, verdicts)) = faults.keep(found) else { continue };
        if entered[board].replace(verdicts).is_some_and(|other| other != verdicts) {
            faults.push(Error::new(format!("board {} is given two results", board + 1)));
        }
    }
    faults.finish()?;
    for ((board, verdicts), number) in lineup.boards.iter().zip(entered).zip(1..) {
        let Some(verdicts) = verdicts.filter(|&verdicts| verdicts != board.verdicts) else { continue };
        if board.verdicts[0] != Verdict::Pending {
            notes.info(format!("board {number} of round {round} was {}", score(board.verdicts)));
        }
        event.enter_game(round, Board { verdicts, ..*board });
    }
    if round < last {
        notes.info(format!("the pairings up to round {last} stand"));
        if !Lineup::published(event, last).pairs().eq(current.pairs()) {
            notes.warn(format!(
                "boards follow the scores, so round {last}'s have new numbers; list them before using them"
            ));
        }
    }
    Ok(())
}

impl EventFile {
    /// Enters or corrects results in a round; with `None`, in the last one paired. If any is wrong, none is entered.
    ///
    /// An entry is `BOARD=RESULT` or `NAME=RESULT`. Results are `1-0`, `0-1`, `1/2`, the forfeits `+-`, `-+` and `--`,
    /// and `none` to clear one. After a name they are `won`, `lost`, `drew` and `forfeited`.
    pub fn enter_results(&mut self, round: Option<usize>, entries: &[impl AsRef<str>]) -> Result<Answer<RoundResults>> {
        self.change(|event, notes| {
            let round = round_to_show(event, round)?;
            enter(entries, round, event, notes)?;
            Ok(RoundResults { round: Pairings::new(event, &Lineup::published(event, round)) })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_are_read_as_directors_write_them() {
        for (shown, spellings) in [
            ("1-0", &["1-0", "1:0", " 1 \u{2013} 0", "1", "Won"][..]),
            ("0-1", &["0-1", "0", "lost"]),
            ("1/2-1/2", &["1/2-1/2", "1/2", "½-½", "0.5-0.5", "0,5", "=", "DRAW"]),
            ("1F-0F", &["+-", "+/-", "+:-", "1F-0F"]),
            ("0F-1F", &["-+", "-/+", "0F-1F"]),
            ("0F-0F", &["--", "-/-", "0-0"]),
            ("", &["none", "*"]),
        ] {
            for typed in spellings {
                assert_eq!(read_result(typed).map(|(verdicts, _)| score(verdicts)), Some(shown), "{typed}");
            }
        }
        assert_eq!(["", "1-1", "2-0", "1-½", "-"].map(read_result), [None; 5]);
    }
}
