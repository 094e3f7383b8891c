//! The command line of bbpPairings and JaVaFo, for tournament software that calls an engine.
//!
//! Such software starts the program once a round, so this path sets up nothing else.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::chess::Event;
use crate::chess::swiss::{self, Lineup};
use crate::cli::console::{print, tell};
use crate::model::names::{printable, quoted};
use crate::model::{Error, Notes, Result, limits};
use crate::read::chess::trf;
use crate::read::text;
use crate::report::pairing::{self, engine};
use crate::report::terminal::{self, Screen};
use crate::store;

const USAGE: &str = "usage: elocast [-r] [--dutch] FILE [-b] -p [OUT] [-l [LIST]]
       elocast [-r] [--dutch] FILE [-b] -c [ROUND]";

/// The protocol's exit codes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Exit {
    NoPairing = 1,
    Internal = 2,
    BadInput = 3,
    TooLarge = 4,
    Inaccessible = 5,
}

struct Failure(Exit, Error);

impl Failure {
    /// An error that exits with `usual`, unless it is about a limit.
    fn or_too_large(usual: Exit, error: Error) -> Self {
        Self(if error.is_over_limit() { Exit::TooLarge } else { usual }, error)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::or_too_large(Exit::BadInput, error)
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
pub fn engine(words: &[OsString]) -> Option<ExitCode> {
    let is_one_of = |at: usize, flags: &[&str]| words.get(at).is_some_and(|word| flags.iter().any(|flag| word == flag));
    if !is_one_of(0, &["--dutch", "--burstein", "-r"]) && !is_one_of(1, &["--dutch", "-p", "-c", "-b", "-w", "-q"]) {
        return None;
    }
    let crashed = |_| Err(Failure(Exit::Internal, Error::new("the pairing engine failed")));
    Some(match std::panic::catch_unwind(|| run(&Call::parse(words)?)).unwrap_or_else(crashed) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure(exit, error)) => {
            tell(&format!("error: {error}"));
            ExitCode::from(exit as u8)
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
}

fn run(call: &Call) -> Result<(), Failure> {
    if call.release {
        print(concat!("elocast ", env!("CARGO_PKG_VERSION"), "\n").as_bytes())?;
    }
    let (file, task) = match (&call.file, &call.task) {
        (Some(file), Some(task)) => (file, task),
        (None, None) if call.release => return Ok(()),
        _ => return Err(misuse("give a file, and -p or -c").into()),
    };
    let bytes =
        store::read(file, limits::FILE_BYTES).map_err(|error| Failure::or_too_large(Exit::Inaccessible, error))?;
    let work = || {
        let mut notes = Notes::default();
        let mut event = trf::parse(&text::lines(&bytes)?, &mut notes)?;
        notes.take().iter().for_each(|note| tell(&note.to_string()));
        event.settings.baku |= call.baku;
        match task {
            Task::Pair(out) => pair(event, call, file, out.as_deref()),
            Task::Check(round) => Ok(check(event, file, *round)?),
        }
    };
    work().map_err(|Failure(exit, error)| Failure(exit, error.in_file(file.display())))
}

fn pair(event: Event, call: &Call, file: &Path, out: Option<&Path>) -> Result<(), Failure> {
    let round = event.rounds_paired() + 1;
    if event.settings.rounds.is_none() {
        return Err(Error::new("the number of rounds is missing; add a line such as \"142 9\" or \"XXR 9\"").into());
    }
    if call.dutch && round == 1 && event.settings.initial_colour.is_none() {
        return Err(Error::new("the initial colour is missing; add \"152 W\" or \"XXC white1\"").into());
    }
    swiss::check_results(&event, round)?;
    let paired = swiss::pair(&event, round)?.ok_or_else(|| Failure(Exit::NoPairing, swiss::no_legal_pairing(round)))?;
    if let Some(list) = &call.checklist {
        let checklist = terminal::render(&pairing::checklist(&event, &paired), Screen::PLAIN);
        write(&list.clone().unwrap_or_else(|| file.with_extension("list")), file, &checklist)?;
    }
    let text = engine::pairs(&event, &paired.lineup);
    match out {
        Some(out) => write(out, file, &text),
        None => print(text.as_bytes()).map_err(|error| Failure(Exit::Inaccessible, error)),
    }
}

fn write(path: &Path, input: &Path, text: &str) -> Result<(), Failure> {
    if store::is_same_file(path, input) {
        return Err(Error::new("the output would replace the tournament file").into());
    }
    store::replace_quickly(path, text.as_bytes()).map_err(|error| Failure(Exit::Inaccessible, error))
}

fn check(mut event: Event, file: &Path, only: Option<usize>) -> Result<()> {
    let last = event.rounds_paired();
    event.settings.rounds.get_or_insert(last);
    if let Some(round) = only.filter(|round| !(1..=last).contains(round)) {
        return Err(Error::new(format!("there is no round {round} to check: {last} are paired")));
    }
    let label = file.file_stem().unwrap_or_default().to_string_lossy();
    let mut text = String::new();
    for round in only.map_or(1..=last, |round| round..=round) {
        let by_rule = swiss::pair(&event, round)?.map(|paired| paired.lineup);
        text += &engine::differences(&event, &printable(&label), by_rule.as_ref(), &Lineup::published(&event, round));
    }
    print((text + "\n").as_bytes())
}
