//! A pool's leaderboard, as its site shows it.

use std::collections::HashMap;

use super::columns::ENTRY;
use crate::input::row::Names;
use crate::input::{Source, value};
use crate::model::names::{identity, quoted, tidy};
use crate::model::{Error, Notes, Result};

const TOTAL: Names = &["season_points", "total", "season total", "total points", "ytd", "points", "pts", "score"];

/// Each entry's name and half-points.
pub fn open(source: &Source, notes: &mut Notes) -> Result<Vec<(String, i32)>> {
    source.table(&[ENTRY, TOTAL], &[], notes, |sheet, _| {
        let (names, totals, mut lines) = (sheet.require(ENTRY)?, sheet.require(TOTAL)?, HashMap::new());
        sheet.each(|row| {
            let name = row.name(names)?;
            if let Some(earlier) = lines.insert(identity(name), row.line) {
                return Err(Error::new(format!("{} is also on line {earlier}", quoted(name))));
            }
            Ok((tidy(name), (2.0 * row.required(totals, |text| value::within(text, 0.0, 1e7))?).round() as i32))
        })
    })
}
