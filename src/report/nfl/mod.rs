//! NFL results as tables.

pub mod odds;
mod rooting;
mod standings;

use super::Printout;
use crate::nfl::goal::Goal;
use crate::results::ClinchPath;

/// What a goal is called.
pub struct Labels {
    pub column: &'static str,
    pub heading: &'static str,
    /// As in "their playoff odds".
    pub in_sentence: &'static str,
}

pub fn labels(goal: Goal) -> Labels {
    let (column, heading, in_sentence) = match goal {
        Goal::Playoffs => ("playoffs", "Playoff", "playoff"),
        Goal::Division => ("division", "Div", "division"),
        Goal::TopSeed => ("top_seed", "Seed 1", "top seed"),
        Goal::ConferenceTitle => ("conference_title", "Conf", "conference title"),
        Goal::Champion => ("champion", "Title", "Super Bowl"),
        Goal::FirstPick => ("first_pick", "Pick 1", "first pick"),
    };
    Labels { column, heading, in_sentence }
}

fn with_paths(printout: Printout, paths: &[ClinchPath]) -> Printout {
    let heading = (!paths.is_empty()).then_some("\nPaths in the last week");
    printout.remarks(heading).remarks(paths.iter().map(|path| &path.text))
}
