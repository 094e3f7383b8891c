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

fn is_input(output: &Path, matches: &ArgMatches) -> bool {
    let others = matches.ids().filter(|id| *id != "output");
    let mut paths = others.filter_map(|id| matches.try_get_many::<PathBuf>(id.as_str()).ok().flatten()).flatten();
    paths.any(|path| store::is_same_file(path, output))
        || matches.subcommand().is_some_and(|(_, inner)| is_input(output, inner))
}
