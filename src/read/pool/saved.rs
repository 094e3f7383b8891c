//! One player's saved sheet.

use std::collections::HashMap;

use super::cells::{self, points};
use super::columns::{PICK, POINTS};
use crate::input::Source;
use crate::input::row::Names;
use crate::model::{Error, Notes, Remedy, Result};
use crate::pool::book::{PlacedPick, settle_values};
use crate::pool::{PointValues, Slate};

const OPPONENT: Names = &["opponent", "over"];
/// Only a sheet that elocast wrote has this.
const OURS: Names = &["win_prob"];

pub struct SavedSheet {
    /// In the order of the games.
    pub picks: Vec<PlacedPick>,
    pub has_points: bool,
    is_ours: bool,
}

pub fn open(source: &Source, slate: &Slate, notes: &mut Notes) -> Result<SavedSheet> {
    source.table(&[PICK], &["confidence"], notes, |sheet, _| {
        let (teams, opponents, values) = (sheet.require(PICK)?, sheet.column(OPPONENT)?, sheet.column(POINTS)?);
        let mut lines = HashMap::new();
        let mut picks = sheet.each(|row| {
            let (team, beside) = row.required(teams, |text| cells::pick(text, &slate.roster))?;
            let place = slate.locate(team, row.optional(opponents, |name| slate.roster.find(name))?);
            let (game, side) = place.map_err(|cause| cause.remedy(Remedy::Week))?;
            if let Some(earlier) = lines.insert(game, row.line) {
                return Err(Error::new(format!("this game is also picked on line {earlier}")));
            }
            Ok(PlacedPick { game, side, points: row.optional(values, points)?.or(beside), line: row.line })
        })?;
        if picks.is_empty() {
            return Err(Error::new("the sheet has no picks"));
        }
        picks.sort_by_key(|pick| pick.game);
        Ok(SavedSheet {
            has_points: picks.iter().any(|pick| pick.points.is_some()),
            picks,
            is_ours: sheet.places(OURS).is_some(),
        })
    })
}

impl SavedSheet {
    /// The values that it can fairly have, where the pool's are not given. `None` allows any value once.
    fn likely_values(&self) -> Option<Vec<u32>> {
        let (mut values, games) =
            (self.picks.iter().map(|pick| pick.pick().points).collect::<Vec<_>>(), self.picks.len());
        values.sort();
        let repeats = values.windows(2).filter(|pair| pair[0] == pair[1]).count();
        // A sheet that was made with a list of values may repeat them. One that was edited has a gap where it repeats.
        let is_edited = repeats <= 2 && (values[games - 1] - values[0]) as usize + 1 >= games;
        let is_straight = values[games.saturating_sub(2)] <= 1 && games > 2 || values[games - 1] <= 1;
        (is_straight || self.is_ours && !is_edited).then_some(values)
    }

    /// The picks, with no points on those whose value is used up.
    pub fn into_scored(
        mut self,
        slate: &Slate,
        values: Option<&PointValues>,
        file: &str,
        notes: &mut Notes,
    ) -> Vec<PlacedPick> {
        if !self.has_points {
            notes.info("the sheet has no points column, so each pick is worth 1");
        }
        if self.picks.len() < slate.games.len() {
            notes.warn(format!(
                "the sheet has no pick for {} of the {} games",
                slate.games.len() - self.picks.len(),
                slate.games.len()
            ));
        }
        let supply = values.map(|values| values.for_games(slate.games.len())).or_else(|| self.likely_values());
        let tell = |line, mistake| {
            notes.warn_with(
                values.is_none().then_some(Remedy::PointValues),
                format!("{file}, line {line}: the sheet {mistake}"),
            )
        };
        settle_values(&mut self.picks, supply, slate, tell);
        self.picks
    }
}
