//! `replay` for chess.

use super::source::{Source, file};
use crate::chess::log::Log;
use crate::chess::{Player, history};
use crate::cli::args::{Global, Input};
use crate::cli::console::Console;
use crate::model::{Error, Result, Roster};
use crate::profile::Profile;
use crate::read::chess::{Choice, apply_lists, open_log, warn_of_unlisted};
use crate::read::ratings;
use crate::report::chess::history as report;

pub fn replay(
    input: &Input,
    source: &Source,
    per_game: bool,
    profile: &Profile,
    global: &Global,
    console: &mut Console,
) -> Result<()> {
    // Ratings are read apart from the list of players, to keep their decimals.
    let (path, choice) = (file(input)?, Choice { ratings: None, ..source.choice(global) });
    let mut log = open_log(path, None, &choice, &mut console.notes)?;
    log.drop_nameless(&mut console.notes).map_err(|error| error.in_file(path.display()))?;
    let (names, mut players): (Vec<_>, Vec<_>) = log.players().into_iter().unzip();
    apply_lists(&mut players, &choice, &mut console.notes)?;
    let mut roster = Roster::default();
    let mut given = Vec::new();
    if let Some(list) = &global.ratings {
        given = ratings::open(list, &mut roster, global.date_order)?;
        let unlisted: Vec<_> =
            players.iter().map(|player| player.name.clone()).filter(|name| roster.get(name).is_none()).collect();
        warn_of_unlisted(list, &unlisted, roster.ids().map(|id| roster.name(id)), &mut console.notes);
    }
    let start =
        |player: &Player| roster.get(&player.name).map(|id| given[id.index()].rating).or(player.rating.map(f64::from));
    let starts: Vec<_> = names.into_iter().zip(players.iter().map(start)).collect();
    if let Some(round) = input.after_week {
        hide_after(&mut log, round).map_err(|error| error.in_file(path.display()))?;
    }
    let mut steps = Vec::new();
    let rated = history::replay(&log, &starts, profile, |step| steps.extend(per_game.then_some(step)));
    console.emit(&if per_game { report::games(&log, &steps) } else { report::ratings(&log, &rated) })
}

fn hide_after(log: &mut Log, round: u16) -> Result<()> {
    if let Some(game) = log.games.iter().find(|game| game.round.is_none()) {
        return Err(Error::at(game.line, "--after-round needs every game's round, and this one has none"));
    }
    log.games.retain(|game| game.round <= Some(round));
    Ok(())
}
