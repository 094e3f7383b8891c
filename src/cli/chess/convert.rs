//! `chess convert`.

use super::source::EventArgs;
use crate::chess::ranking::{Standings, TiebreakRules};
use crate::cli::args::Global;
use crate::cli::console::{self, Console, Format, extension};
use crate::model::{Error, Result};
use crate::report::Answer;
use crate::report::chess::{game_log, trf};

pub fn convert(args: &EventArgs, global: &Global, console: &mut Console) -> Result<()> {
    let as_trf = match console.output.as_deref().map(extension).as_deref() {
        Some("trf" | "trfx" | "txt") => true,
        Some("csv" | "json" | "parquet") => false,
        Some(_) => return Err(Error::new("--output must end in .trf, .csv, .json or .parquet here")),
        None => console.format == Format::Table,
    };
    let event = args.load(global, &mut console.notes)?;
    if !as_trf {
        if event.settings.scoring != Default::default() {
            console.notes.warn("a game log does not keep the event's point system");
        }
        return console.emit(&Answer::new("", game_log::table(&event)));
    }
    if event.players().iter().any(|player| player.name.chars().count() > trf::NAME_WIDTH) {
        console.notes.warn(format!("TRF cuts names at {} letters", trf::NAME_WIDTH));
    }
    if event.players().iter().any(|player| player.rated_games.is_some()) {
        console.notes.warn("TRF does not keep the number of games behind a rating");
    }
    // A tie-break that the file lists and elocast lacks should not stop a conversion.
    let rules = TiebreakRules::choose(&event, &[], &global.profile_or("chess")?.chess, &mut console.notes);
    let text = match rules {
        Ok(rules) => trf::write_ranked(&event, &Standings::new(&event, &rules).order()),
        Err(_) => trf::write(&event),
    };
    match console.output.clone() {
        Some(path) => console.save(path, text.as_bytes()),
        None => console::print(text.as_bytes()),
    }
}
