//! The command line of bbpPairings and JaVaFo, for tournament software that calls an engine.
//!
//! Such software starts the program once a round, so this path sets up nothing else.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::console::{complain, print, tell, worded};
use crate::model::names::{printable, quoted};
use crate::options::EngineOptions;
use crate::results::{Pairings, RoundCheck};
use crate::{Error, ErrorKind, EventFile, Result, Source, store};

const USAGE: &str = "usage: elocast [-r] [--dutch] FILE [-b] -p [OUT] [-l [LIST]]
       elocast [-r] [--dutch] FILE [-b] -c [ROUND]";

/// The protocol's exit code for a fault in the engine itself.
const INTERNAL_FAILURE: u8 = 2;

fn exit_code(kind: ErrorKind) -> u8 {
    match kind {
        ErrorKind::NoPairing => 1,
        ErrorKind::OverLimit => 4,
        ErrorKind::Io => 5,
        _ => 3,
    }
}

enum Task {
    Pair(Option<PathBuf>),
    Check(Option<usize>),
}

#[derive(Default)]
struct Call {
    file: Option<PathBuf>,
    task: Option<Task>,
    /// bbpPairings' form. JaVaFo's needs no initial colour.
    dutch: bool,
    baku: bool,
    release: bool,
    checklist: Option<Option<PathBuf>>,
}

/// Runs the pairing-engine protocol, if that is what the arguments ask for.
pub fn run(words: &[OsString]) -> Option<ExitCode> {
    let is_one_of = |at: usize, flags: &[&str]| words.get(at).is_some_and(|word| flags.iter().any(|flag| word == flag));
    if !is_one_of(0, &["--dutch", "--burstein", "-r"]) && !is_one_of(1, &["--dutch", "-p", "-c", "-b", "-w", "-q"]) {
        return None;
    }
    Some(match std::panic::catch_unwind(|| Call::parse(words)?.run()) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(error)) => {
            let code = exit_code(error.kind());
            complain(error);
            code.into()
        }
        Err(_) => {
            tell("error: the pairing engine failed");
            INTERNAL_FAILURE.into()
        }
    })
}

fn misuse(what: &str) -> Error {
    Error::new(format!("{what}\n{USAGE}"))
}

impl Call {
    fn parse(words: &[OsString]) -> Result<Self> {
        let is_value = |word: &&OsString| !word.as_encoded_bytes().starts_with(b"-");
        let (mut call, mut words) = (Self::default(), words.iter().peekable());
        while let Some(word) = words.next() {
            match &*word.to_string_lossy() {
                "--dutch" => call.dutch = true,
                "-r" => call.release = true,
                "-b" => call.baku = true,
                "-p" if call.task.is_none() => call.task = Some(Task::Pair(words.next_if(is_value).map(PathBuf::from))),
                "-c" if call.task.is_none() => {
                    let round = words.next_if(is_value).map(|word| word.to_string_lossy().parse()).transpose();
                    call.task = Some(Task::Check(round.map_err(|_| misuse("-c takes a round's number"))?));
                }
                "-l" => call.checklist = Some(words.next_if(is_value).map(PathBuf::from)),
                // JaVaFo's choices of algorithm, which do not change the pairing.
                "-w" => {}
                "-q" => drop(words.next_if(is_value)),
                "--burstein" => return Err(misuse("only the Dutch system is supported")),
                _ if is_value(&word) && call.file.is_none() => call.file = Some(word.into()),
                other => return Err(misuse(&format!("{} is not expected", quoted(other)))),
            }
        }
        Ok(call)
    }

    fn run(&self) -> Result<()> {
        if self.release {
            print(concat!("elocast ", env!("CARGO_PKG_VERSION"), "\n"))?;
        }
        let (file, task) = match (&self.file, &self.task) {
            (Some(file), Some(task)) => (file, task),
            (None, None) if self.release => return Ok(()),
            _ => return Err(misuse("give a file, and -p or -c")),
        };
        let event = EventFile::read(&Source::file(file))?;
        event.notes().iter().for_each(|note| tell(&worded(note)));
        let options =
            EngineOptions { baku: self.baku, needs_initial_colour: self.dutch, explain: self.checklist.is_some() };
        let in_file = |error: Error| error.in_file(file.display());
        match task {
            Task::Pair(out) => {
                let pairings = event.engine_pairings(&options).map_err(in_file)?;
                if let Some(list) = &self.checklist {
                    write(
                        &list.clone().unwrap_or_else(|| file.with_extension("list")),
                        file,
                        &pairings.to_checklist().to_string(),
                    )?;
                }
                out.as_ref().map_or_else(|| print(pairs(&pairings)), |out| write(out, file, &pairs(&pairings)))
            }
            Task::Check(round) => {
                let check = event.check_pairings(*round, &options).map_err(in_file)?;
                let label = file.file_stem().unwrap_or_default().to_string_lossy();
                print(
                    check.rounds.iter().map(|round| differences(&printable(&label), round)).collect::<String>() + "\n",
                )
            }
        }
    }
}

fn write(path: &Path, input: &Path, text: &str) -> Result<()> {
    if store::is_same_file(path, input) {
        return Err(Error::new("the output would replace the tournament file").in_file(input.display()));
    }
    store::replace_quickly(path, text.as_bytes())
}

/// The number of lines to follow, then White and Black of each board by starting number, with 0 for the bye.
fn pairs(pairings: &Pairings) -> String {
    let boards = pairings.boards.iter().map(|board| {
        format!("{} {}\n", board.white.player.start_no, board.black.as_ref().map_or(0, |black| black.player.start_no))
    });
    format!("{}\n{}", pairings.boards.len(), boards.collect::<String>())
}

/// A checked round: its heading, and the boards that differ.
fn differences(label: &str, check: &RoundCheck) -> String {
    let mut text = format!("{label}: Round #{}\n", check.round);
    if !check.has_legal_pairing {
        return text + "  No legal pairing exists for this round.\n\n";
    }
    let rows = check.only_by_rules.len().max(check.only_in_event.len());
    if rows > 0 {
        text += "  Checker pairings        Tournament pairings \n";
        for row in 0..rows {
            let [left, right] = [&check.only_by_rules, &check.only_in_event].map(|side| {
                side.get(row).map_or_else(String::new, |[white, black]| format!("{white:>3} - {black:>3}"))
            });
            text += format!("    {left:<25}{right}").trim_end();
            text.push('\n');
        }
        text.push('\n');
    }
    text
}
