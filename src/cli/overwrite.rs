//! Keeps `--output` from destroying what cannot be made again.

use std::path::{Path, PathBuf};

use clap::ArgMatches;

use crate::{Error, ErrorKind, Result, store};

/// Refuses an `output` that the command also reads, or that holds results entered by hand.
pub fn check(output: &Path, matches: &ArgMatches) -> Result<()> {
    let why = if is_input(output, matches) {
        "the command reads this file"
    } else if store::is_kept(output) {
        "this file is a ledger or an event under way"
    } else {
        return Ok(());
    };
    Err(Error::of(ErrorKind::AlreadyExists, format!("{why}, so --output will not replace it; choose another name"))
        .in_file(output.display()))
}

/// Refuses to replace a TRF with another. It may be an event that some other program is running.
pub fn check_event(output: &Path, new: &[u8]) -> Result<()> {
    if output.is_file() && std::fs::read(output).is_ok_and(|old| !old.is_empty() && old != new) {
        let message = "the file exists, and may be an event under way; remove it or choose another name";
        return Err(Error::of(ErrorKind::AlreadyExists, message).in_file(output.display()));
    }
    Ok(())
}

fn is_input(output: &Path, matches: &ArgMatches) -> bool {
    let others = matches.ids().filter(|id| *id != "output");
    let mut paths = others.filter_map(|id| matches.try_get_many::<PathBuf>(id.as_str()).ok().flatten()).flatten();
    paths.any(|path| store::is_same_file(path, output))
        || matches.subcommand().is_some_and(|(_, inner)| is_input(output, inner))
}
