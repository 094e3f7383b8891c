//! Everyone's sheets: a row for each pick, a row for each entrant, a column for each, or a form's answers.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::cells;
use super::columns::{is_entrant, week};
use super::grid::{Cell, Grid, HINTS, Role, is_guess};
use crate::input::date::{self, Dates};
use crate::input::{Source, sheet, value};
use crate::model::names::{identity, key, listed, quoted, tidy};
use crate::model::{Error, Notes, Remedy, Result, Roster, limits};
use crate::pool::MOST_PLAYERS;
use crate::pool::typed::{Mistakes, TypedPick, TypedSheet, TypedSheets};

pub struct Reader<'a> {
    roster: &'a Roster,
    season: Option<i32>,
    /// The seasons of the rows that were passed over.
    other_seasons: BTreeSet<i64>,
    expects_guesses: bool,
    found: TypedSheets,
    entrants: HashMap<String, usize>,
    /// In a list of picks: the sheet of each entrant and week.
    listed: HashMap<(usize, Option<u16>), usize>,
    pub mistakes: Mistakes,
}

/// The week that a title such as "Week 13 picks" names.
fn week_in(title: &str) -> Option<u16> {
    let word = key(title);
    let rest = word.split_once("week").or(word.split_once("wk"))?.1;
    rest[..rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len())]
        .parse()
        .ok()
        .filter(|week| (1..100).contains(week))
}

impl<'a> Reader<'a> {
    pub fn new(roster: &'a Roster, season: Option<i32>, expects_guesses: bool) -> Self {
        let (found, entrants, listed, mistakes) = Default::default();
        Self { roster, season, other_seasons: BTreeSet::new(), expects_guesses, found, entrants, listed, mistakes }
    }

    pub fn read(&mut self, source: &Source, notes: &mut Notes) -> Result<()> {
        source.parse(notes, |bytes, notes| {
            let before = self.found.sheets.len();
            for (tab, rows) in sheet::grids(bytes, HINTS, &source.reading)? {
                let Some(grid) = Grid::new(&rows, self.roster, &source.reading) else { continue };
                let titles = grid.titles.iter().flat_map(|row| row.cells.iter());
                let file = if tab.is_empty() { source.name().into() } else { format!("{} ({tab})", source.name()).into() };
                self.listed.clear();
                self.read_grid(&grid, titles.chain([tab.as_str()]).find_map(week_in), &file, source, notes)?;
            }
            if self.found.sheets[before..].iter().flat_map(|sheet| &sheet.picks).all(|pick| pick.team.is_err()) {
                let season = self.season.map_or_else(String::new, |season| format!(" for {season}"));
                if !self.other_seasons.is_empty() {
                    let others = listed(self.other_seasons.iter().map(i64::to_string));
                    return Err(Error::new(format!("there are no picks{season} here, only for {others}")).remedy(Remedy::Season));
                }
                let layouts = "the columns entry, pick and points; or a row or a column for each entrant, with games such as DAL @ PHI";
                return Err(Error::new(format!("there are no picks{season} here; a file of sheets has {layouts}")).remedy(Remedy::Columns));
            }
            Ok(())
        })
    }

    fn read_grid(
        &mut self,
        grid: &Grid,
        mut week: Option<u16>,
        file: &Arc<str>,
        source: &Source,
        notes: &mut Notes,
    ) -> Result<()> {
        let mut roles = Vec::new();
        let sent = grid.roles(0, false).iter().position(|&role| role == Role::Sent);
        let dates = Dates::new(
            source.reading.date_order,
            grid.rows[1..].iter().filter_map(|row| row.get(sent?)?.0.split(' ').next()),
        );
        for (at, row) in grid.rows.iter().enumerate() {
            let mut filled = row.iter().filter(|cell| !cell.0.is_empty());
            if let (Some(only), None) = (filled.next(), filled.next())
                && let Some(named) = week_in(only.0)
            {
                week = Some(named);
            } else if at == 0 || grid.is_header(row) {
                roles = grid.roles(at, self.expects_guesses);
                week = week_in(row[0].0).or(week);
                let unused = row
                    .iter()
                    .zip(&roles)
                    .filter(|(cell, role)| **role == Role::Unused && !cell.0.is_empty() && cell.0 != "points");
                let unused: Vec<_> = unused.map(|(cell, _)| quoted(cell.0)).collect();
                if !unused.is_empty() {
                    notes.info(format!("{file}: left out {}", listed(unused.iter())));
                }
            } else {
                self.read_row(row, &roles, (week, dates), grid.is_list, file, notes)
                    .map_err(|error| error.on_line(row[0].1))?;
            }
        }
        Ok(())
    }

    fn read_row(
        &mut self,
        row: &[Cell],
        roles: &[Role],
        (titled, dates): (Option<u16>, Dates),
        is_list: bool,
        file: &Arc<str>,
        notes: &mut Notes,
    ) -> Result<()> {
        let place = |wanted: Role| roles.iter().position(|&role| role == wanted);
        let filled = |column: usize| row.get(column).copied().filter(|cell| !value::is_missing(cell.0));
        let text = |role| place(role).and_then(filled).map(|cell| cell.0);
        let season = text(Role::Season).map(|text| value::whole(text, 1_000, 9_000)).transpose()?;
        let (name, line) = place(Role::Name).and_then(|column| row.get(column)).copied().unwrap_or(("", row[0].1));
        if season.zip(self.season).is_some_and(|(season, wanted)| season != i64::from(wanted)) {
            self.other_seasons.extend(season);
            return Ok(());
        } else if !is_entrant(name) && !is_list {
            notes.info(format!("{file}: {} is not taken for an entrant", quoted(name)));
            return Ok(());
        }
        let mut guess = place(Role::Guess).and_then(filled);
        let mut picks = Vec::new();
        for (column, role) in roles.iter().enumerate() {
            let (&Role::Pick { game, points }, Some((text, line))) = (role, filled(column)) else { continue };
            let beside = place(Role::PointsOf(column)).and_then(filled);
            // As a heading TB is the tiebreak, but as a pick it is Tampa Bay.
            if is_list && (is_guess(text) || key(text) == "total") && self.roster.get(text).is_none() {
                guess = beside;
                continue;
            }
            let pick = cells::pick(text, self.roster)
                .and_then(|(team, own)| Ok((team, beside.map(|cell| cells::points(cell.0)).transpose()?.or(own))));
            picks.push(TypedPick {
                points: pick.as_ref().ok().and_then(|pick| pick.1).or(points),
                team: pick.map(|pick| pick.0),
                game,
                line,
            });
        }
        if name.is_empty() || picks.is_empty() && key(name).is_empty() {
            picks
                .iter()
                .filter(|pick| pick.team.is_ok())
                .take(1)
                .for_each(|_| self.mistakes.add(file, line, "this row", "has picks but no name, so it is left out"));
            return Ok(());
        }
        let guess = guess.and_then(|(text, line)| {
            value::within(text, 0.0, 999.0)
                .map_err(|error| {
                    self.mistakes.add(file, line, name, format!("has a tiebreak guess that does not count: {error}"))
                })
                .ok()
        });
        let Ok(week) = text(Role::Week)
            .map(week)
            .transpose()
            .map_err(|error| self.mistakes.add(file, line, name, format!("has a row that scores nothing: {error}")))
        else {
            return Ok(());
        };
        let sent = text(Role::Sent).and_then(|text| {
            let day = dates.parse(text.split(' ').next()?).ok()?.duration_since(Default::default());
            Some(day.as_secs() + i64::from(date::seconds_of_day(text).unwrap_or_default()))
        });
        let (entrant, week, sheets) = (self.entrant(name)?, week.or(titled), &mut self.found.sheets);
        let at = if is_list { *self.listed.entry((entrant, week)).or_insert(sheets.len()) } else { sheets.len() };
        match sheets.get_mut(at) {
            None => sheets.push(TypedSheet { entrant, week, picks, guess, sent, file: file.clone(), line }),
            Some(sheet) => {
                sheet.picks.extend(picks);
                sheet.guess = sheet.guess.or(guess);
            }
        }
        Ok(())
    }

    fn entrant(&mut self, name: &str) -> Result<usize> {
        let names = &mut self.found.names;
        // A list has each entrant's picks together, and this spares it a search for each.
        if let Some(last) = self.found.sheets.last().filter(|last| names[last.entrant] == name) {
            return Ok(last.entrant);
        }
        let entrant = *self.entrants.entry(identity(name)).or_insert(names.len());
        if entrant == names.len() {
            names.push(tidy(name));
        }
        limits::check(names.len(), MOST_PLAYERS, "players in a pool").map(|()| entrant)
    }

    /// The sheets, with the entrants in order of name, so that the order of the rows changes nothing.
    pub fn finish(mut self) -> (TypedSheets, Mistakes) {
        let mut order: Vec<_> = self.entrants.into_iter().collect();
        order.sort();
        let mut places = vec![0; order.len()];
        order.iter().enumerate().for_each(|(place, (_, old))| places[*old] = place);
        self.found.sheets.iter_mut().for_each(|sheet| sheet.entrant = places[sheet.entrant]);
        self.found.names = order.iter().map(|(_, old)| self.found.names[*old].clone()).collect();
        (self.found, self.mistakes)
    }
}
