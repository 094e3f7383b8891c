//! Entering and correcting results.

use std::path::PathBuf;

use super::saved;
use crate::chess::swiss::{Board, Lineup};
use crate::chess::{Event, Verdict};
use crate::cli::console::Console;
use crate::model::names::quoted;
use crate::model::{Error, Faults, Notes, Result};
use crate::read::chess::{self, Choice};
use crate::read::value;
use crate::report::pairing;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "A number is a board. Results are 1-0, 0-1, 1/2 (or draw), the forfeits +-, -+ and --, and none \
to clear one. After a name, write won, lost or drew. With no results, the round is shown.

Examples:
  elocast chess result club.trf 1=1-0 2=1/2 3=0-1 4=+-
  elocast chess result club.trf Okafor=won
  elocast chess result club.trf --round 2 3=1-0"
)]
pub struct Args {
    /// The event's TRF
    file: PathBuf,
    /// BOARD=RESULT or NAME=RESULT
    #[arg(value_name = "RESULT")]
    results: Vec<String>,
    /// The round [default: the last one paired]
    #[arg(long, value_name = "R")]
    round: Option<usize>,
}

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

/// The board that `typed` is about, counted from 0, and its verdicts.
fn read_entry(typed: &str, event: &Event, lineup: &Lineup) -> Result<(usize, [Verdict; 2])> {
    let fail = |why: String| Error::new(format!("{}: {why}", quoted(typed)));
    let (who, result) = typed.split_once('=').ok_or_else(|| fail("write BOARD=RESULT, as in 3=1-0".into()))?;
    let (mut verdicts, view) = read_result(result).ok_or_else(|| {
        fail("the result is not 1-0, 0-1, 1/2, +-, -+, --, won, lost, drew, forfeited or none".into())
    })?;
    let (round, boards) = (lineup.round, lineup.boards.len());
    if let Ok(board) = who.trim().parse::<usize>() {
        return match view {
            _ if !(1..=boards).contains(&board) => {
                Err(fail(format!("round {round} has games on boards 1 to {boards}")))
            }
            View::Player => Err(fail("a number is a board, so say 1-0 or 0-1".into())),
            View::Board | View::Either => Ok((board - 1, verdicts)),
        };
    }
    let player =
        event.find(who).map_err(|cause| fail(format!("{cause}\nhere a number is a board, not a starting number")))?;
    let name = &event.player(player).name;
    let board = lineup.board_of(player).ok_or_else(|| fail(format!("{name} has no game in round {round}")))?;
    if lineup.boards[board].black == player {
        if view == View::Board {
            return Err(fail(format!("{name} has Black; say won or lost, or give board {}", board + 1)));
        }
        verdicts.reverse();
    }
    Ok((board, verdicts))
}

fn round_of(args: &Args, event: &Event) -> Result<usize> {
    match (args.round, event.rounds_paired()) {
        (_, 0) => Err(Error::new("no round is paired yet; run `elocast chess pair` with --save")),
        (Some(round), last) if !(1..=last).contains(&round) => {
            Err(Error::new(format!("round {round} is not paired; the last that is, is round {last}")))
        }
        (round, last) => Ok(round.unwrap_or(last)),
    }
}

fn enter(args: &Args, event: &mut Event, notes: &mut Notes) -> Result<usize> {
    let (round, last) = (round_of(args, event)?, event.rounds_paired());
    let (lineup, current) = (Lineup::published(event, round), Lineup::published(event, last));
    let (mut faults, mut entered) = (Faults::default(), vec![None; lineup.boards.len()]);
    for typed in &args.results {
        let Some((board, verdicts)) = faults.keep(read_entry(typed, event, &lineup)) else { continue };
        if entered[board].replace(verdicts).is_some_and(|other| other != verdicts) {
            faults.push(Error::new(format!("board {} is given two results", board + 1)));
        }
    }
    faults.finish()?;
    for ((board, verdicts), number) in lineup.boards.iter().zip(entered).zip(1..) {
        let Some(verdicts) = verdicts.filter(|&verdicts| verdicts != board.verdicts) else { continue };
        if board.verdicts[0] != Verdict::Pending {
            notes.info(format!("board {number} of round {round} was {}", pairing::score(board.verdicts)));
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
    Ok(round)
}

pub fn run(args: &Args, console: &mut Console) -> Result<()> {
    console.check_output()?;
    let (event, round) = if args.results.is_empty() {
        let event = chess::open(&args.file, &Choice::default(), &mut console.notes)?;
        round_of(args, &event).map(|round| (event, round))?
    } else {
        saved::update(&args.file, &mut console.notes, |event, notes| enter(args, event, notes))?
    };
    let lineup = Lineup::published(&event, round);
    let state = match lineup.boards.iter().filter(|board| board.verdicts[0] == Verdict::Pending).count() {
        0 => format!("Round {round} is complete."),
        open => format!("Results still to come: {open} of {}.", lineup.boards.len()),
    };
    console.emit(&pairing::results(&event, &lineup).remark(state))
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
                assert_eq!(read_result(typed).map(|(verdicts, _)| pairing::score(verdicts)), Some(shown), "{typed}");
            }
        }
        assert_eq!(["", "1-1", "2-0", "1-½", "-"].map(read_result), [None; 5]);
    }
}
