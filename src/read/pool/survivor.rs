//! A survivor pool's entries, with the teams that they have picked.

use std::collections::HashMap;

use super::columns::{ENTRY, PICK, WEEK, week};
use crate::input::Source;
use crate::input::row::Names;
use crate::model::names::identity;
use crate::model::{Error, Faults, Notes, Result, Roster, TeamId};
use crate::pool::survivor::{Grid, RivalEntry};

/// A list in the order of the weeks, and one of an entry that is known to be still in.
const PICKS: Names = &["picks", "teams"];
const USED: Names = &["used", "used teams", "teams used"];

/// Teams parted by commas, semicolons or slashes or, if that does not read, by spaces.
pub fn teams(text: &str, roster: &Roster) -> Result<Vec<TeamId>> {
    let mut teams = Vec::new();
    for part in text.split([',', ';', '/', '|']).map(str::trim).filter(|part| !part.is_empty()) {
        match roster.get(part) {
            Some(team) => teams.push(team),
            None => teams.extend(part.split_whitespace().map(|word| roster.find(word)).collect::<Result<Vec<_>>>()?),
        }
    }
    Ok(teams)
}

#[derive(Default)]
struct Typed {
    name: String,
    line: usize,
    picks: Vec<(Option<u16>, TeamId)>,
    used: Option<Vec<TeamId>>,
}

impl Typed {
    /// `None` if it is out. A week without its picks costs a life.
    fn standing(self, grid: &Grid, first_week: u16, lives: usize) -> Result<Option<RivalEntry>> {
        if let Some(used) = self.used {
            return Ok(Some(RivalEntry { used, lives }));
        }
        let (mut entry, mut in_order) =
            (RivalEntry { used: Vec::new(), lives }, self.picks.iter().filter(|pick| pick.0.is_none()));
        for week in grid.weeks[..grid.now].iter().filter(|week| week.number >= first_week) {
            let dated = self.picks.iter().filter(|pick| pick.0 == Some(week.number));
            let (picks, mut passed): (Vec<_>, _) = (dated.chain(in_order.by_ref().take(week.picks)).collect(), true);
            for &&(_, team) in &picks {
                let no_game = || {
                    Error::new(format!(
                        "{} picks {} in week {}, when it had no game",
                        self.name,
                        week.slate.roster.name(team),
                        week.number
                    ))
                };
                let (game, side) = week.game(team).ok_or_else(no_game)?;
                passed &= game.result.is_none_or(|result| grid.passes(side, result));
                entry.used.push(team);
            }
            entry.lives -= usize::from(!passed || picks.len() < week.picks);
            if entry.lives == 0 {
                return Ok(None);
            }
        }
        Ok(Some(entry))
    }
}

/// The entries that are still in, of which each began with so many `lives`. Picks for this week and later are not read.
pub fn open(source: &Source, grid: &Grid, lives: usize, notes: &mut Notes) -> Result<Vec<RivalEntry>> {
    source.table(&[ENTRY], &[], notes, |sheet, notes| {
        let (names, weeks, used) = (sheet.require(ENTRY)?, sheet.column(WEEK)?, sheet.column(USED)?);
        let mut columns: Vec<_> =
            [sheet.column(PICKS)?, sheet.column(PICK)?].into_iter().flatten().map(|column| (column, None)).collect();
        for (at, heading) in sheet.header.cells.iter().enumerate() {
            if let Ok(number) = week(heading.trim()) {
                columns.push((sheet.column_at(at, "pick")?, Some(number)));
            }
        }
        if columns.is_empty() && used.is_none() {
            return Err(Error::at(
                sheet.header.line,
                "the header needs picks or used, or week and pick, or a column for each week",
            ));
        }
        let (roster, mut entries, mut places) = (&grid.this_week().slate.roster, Vec::<Typed>::new(), HashMap::new());
        sheet.each(|row| {
            let name = row.name(names)?;
            let at = *places.entry(identity(name)).or_insert(entries.len());
            if at == entries.len() {
                entries.push(Typed { name: name.to_owned(), line: row.line, ..Typed::default() });
            }
            entries[at].used = used.map(|column| teams(row.text(column), roster)).transpose()?;
            for &(column, number) in &columns {
                let number = number.or(row.optional(weeks, week)?);
                entries[at].picks.extend(
                    row.optional(column, |text| teams(text, roster))?.into_iter().flatten().map(|team| (number, team)),
                );
            }
            Ok(())
        })?;
        let first_week = entries.iter().flat_map(|entry| &entry.picks).filter_map(|pick| pick.0).min().unwrap_or(1);
        let (all, mut faults) = (entries.len(), Faults::default());
        let standing = |entry: Typed| {
            let line = entry.line;
            faults.keep(entry.standing(grid, first_week, lives).map_err(|error| error.on_line(line))).flatten()
        };
        let alive: Vec<_> = entries.into_iter().filter_map(standing).collect();
        notes.info(format!("{}: {} of the {all} entries are still in", source.name(), alive.len()));
        faults.finish().map(|()| alive)
    })
}
