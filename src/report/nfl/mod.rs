//! NFL results as tables.

pub mod odds;
pub mod rooting;
pub mod standings;

use crate::model::Schedule;
use crate::nfl::standings::Standing;

/// Such as "9-7" or "9-7-1".
pub fn record(line: &Standing) -> String {
    match line.ties {
        0 => format!("{}-{}", line.wins, line.losses),
        ties => format!("{}-{}-{ties}", line.wins, line.losses),
    }
}

/// Such as "after week 12".
pub fn moment(schedule: &Schedule) -> String {
    match (schedule.last_played_week(), schedule.next_week()) {
        (0, next) => format!("before week {}", next.unwrap_or(1)),
        (played, Some(next)) if played == next => format!("during week {played}"),
        (played, _) => format!("after week {played}"),
    }
}
