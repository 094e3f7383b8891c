//! Sheets as people typed them, before they are checked.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::{Notes, Result, Schedule, TeamId};

/// More mistakes than this are only counted.
const MOST_TOLD: usize = 200;

#[derive(Debug, Clone)]
pub struct TypedPick {
    /// Or why the cell cannot be read.
    pub team: Result<TeamId>,
    /// The game that the heading names, in the order written.
    pub game: Option<[TeamId; 2]>,
    pub points: Option<u32>,
    pub line: usize,
}

#[derive(Debug, Clone)]
pub struct TypedSheet {
    pub entrant: usize,
    pub week: Option<u16>,
    pub picks: Vec<TypedPick>,
    /// Of the last game's total.
    pub guess: Option<f64>,
    /// When a form was sent, in any order-keeping unit.
    pub sent: Option<i64>,
    pub file: Arc<str>,
    pub line: usize,
}

/// What is wrong with single sheets. None of it stops the others from being scored.
#[derive(Debug, Default)]
pub struct Mistakes(Vec<(Arc<str>, usize, String)>);

impl Mistakes {
    pub fn add(&mut self, file: &Arc<str>, line: usize, entrant: &str, mistake: impl std::fmt::Display) {
        self.0.push((file.clone(), line, format!("{entrant} {mistake}")));
    }

    pub fn tell(mut self, notes: &mut Notes) {
        self.0.sort();
        self.0
            .iter()
            .take(MOST_TOLD)
            .for_each(|(file, line, mistake)| notes.warn(format!("{file}, line {line}: {mistake}")));
        if self.0.len() > MOST_TOLD {
            notes.warn(format!("the sheets have {} more such mistakes", self.0.len() - MOST_TOLD));
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct TypedSheets {
    pub names: Vec<String>,
    pub sheets: Vec<TypedSheet>,
}

impl TypedSheets {
    /// Gives a week to the sheets that have none, by the games in their headings: the week that has the most of those.
    /// One with the games of several weeks is split.
    pub fn infer_weeks(&mut self, schedule: &Schedule) {
        let mut meetings = BTreeMap::<[TeamId; 2], Vec<u16>>::new();
        for game in schedule.current() {
            meetings.entry([game.home.min(game.away), game.home.max(game.away)]).or_default().push(game.week);
        }
        let weeks_of = |pick: &TypedPick| {
            pick.game.and_then(|[a, b]| meetings.get(&[a.min(b), a.max(b)])).map_or(&[][..], Vec::as_slice)
        };
        let mut dated = Vec::new();
        for sheet in self.sheets.iter_mut().filter(|sheet| sheet.week.is_none()) {
            loop {
                let mut votes = BTreeMap::new();
                sheet.picks.iter().flat_map(weeks_of).for_each(|&week| *votes.entry(week).or_insert(0) += 1);
                let most = votes.values().copied().max().unwrap_or_default();
                let mut leaders = votes.iter().filter(|&(_, &count)| count == most).map(|(&week, _)| week);
                let Some(week) = leaders.next().filter(|_| most > 2 || leaders.next().is_none()) else { break };
                // A stray heading, such as a game mistyped, stays with its sheet and is named there.
                let others =
                    sheet.picks.iter().filter(|pick| !weeks_of(pick).is_empty() && !weeks_of(pick).contains(&week));
                if others.count() <= 2 {
                    sheet.week = Some(week);
                    break;
                }
                let mut seen = Vec::new();
                let is_first = |pick: &mut TypedPick| {
                    let pair = pick.game.map(|[a, b]| [a.min(b), a.max(b)]);
                    weeks_of(pick).contains(&week) && !seen.contains(&pair) && {
                        seen.push(pair);
                        true
                    }
                };
                let picks = sheet.picks.extract_if(.., is_first).collect();
                dated.push(TypedSheet { week: Some(week), picks, guess: None, file: sheet.file.clone(), ..*sheet });
            }
        }
        self.sheets.extend(dated);
    }

    /// Each week's sheets, one for each entrant: the last that they sent. Those of no week are of `current`.
    pub fn by_week(mut self, current: u16, mistakes: &mut Mistakes) -> BTreeMap<u16, Vec<TypedSheet>> {
        self.sheets.sort_by_key(|sheet| (sheet.entrant, sheet.sent));
        let mut weeks = BTreeMap::<u16, Vec<TypedSheet>>::new();
        for sheet in self.sheets {
            let (week, sheets) =
                (sheet.week.unwrap_or(current), weeks.entry(sheet.week.unwrap_or(current)).or_default());
            if let Some(earlier) = sheets.pop_if(|earlier| earlier.entrant == sheet.entrant).filter(|_| week <= current)
            {
                let mistake = format!(
                    "has two sheets for week {week}; this one counts, and that on line {} does not",
                    earlier.line
                );
                mistakes.add(&sheet.file, sheet.line, &self.names[sheet.entrant], mistake);
            }
            sheets.push(sheet);
        }
        weeks
    }
}
