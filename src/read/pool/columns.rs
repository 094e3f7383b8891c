//! What the columns of a pool's files are called.

use crate::input::row::{Names, Row};
use crate::input::sheet::Sheet;
use crate::input::value;
use crate::model::names::{key, quoted};
use crate::model::{Error, Result};

pub const ENTRY: Names = &[
    "entry",
    "entrant",
    "entry name",
    "name",
    "player",
    "your name",
    "player name",
    "participant",
    "member",
    "user",
    "username",
    "who",
];
pub const PICK: Names = &["pick", "pick team", "picked team", "my pick", "selection", "team", "winner"];
pub const POINTS: Names = &["points", "confidence", "confidence points", "pts", "value", "rank"];
pub const WEEK: Names = &["week", "wk", "leg", "round"];
pub const SEASON: Names = &["season", "year"];

/// False for the rows that an organiser keeps among the entrants'.
pub fn is_entrant(name: &str) -> bool {
    const RESULTS: [&str; 8] = ["winner", "winners", "result", "results", "actual", "answer", "answers", "answerkey"];
    !RESULTS.iter().chain(&["total", "totals", "average", "spread"]).any(|&word| word == key(name))
}

/// A week's number from `13`, `Week 13` or `W13`.
pub fn week(text: &str) -> Result<u16> {
    let word = key(text);
    let digits = ["week", "wk", "w", "leg", "round"].iter().find_map(|name| word.strip_prefix(name));
    value::whole(digits.unwrap_or(text), 1, 1_000)
        .map(|week| week as u16)
        .map_err(|_| Error::new(format!("{} is not a week", quoted(text))))
}

/// The season and week that are wanted of a file that may have several. `None` takes any.
#[derive(Debug, Clone, Copy, Default)]
pub struct When {
    pub season: Option<i32>,
    pub week: Option<u16>,
}

/// Tells which rows are wanted. Without such columns all are.
pub fn row_filter(sheet: &Sheet, when: When) -> Result<impl Fn(&Row) -> Result<bool>> {
    let (seasons, weeks) = (sheet.column(SEASON)?, sheet.column(WEEK)?);
    Ok(move |row: &Row| {
        let season = row.optional(seasons, |text| value::whole(text, 1_000, 9_000))?;
        let is_in_week = row.optional(weeks, week)?.zip(when.week).is_none_or(|(week, wanted)| week == wanted);
        Ok(is_in_week && season.zip(when.season).is_none_or(|(season, wanted)| season == i64::from(wanted)))
    })
}
