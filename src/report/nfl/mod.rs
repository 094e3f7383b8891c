//! NFL results as tables.

pub mod odds;
pub mod rooting;
pub mod standings;

use crate::nfl::standings::Standing;

/// Such as "9-7" or "9-7-1".
pub fn record(line: &Standing) -> String {
    match line.ties {
        0 => format!("{}-{}", line.wins, line.losses),
        ties => format!("{}-{}-{ties}", line.wins, line.losses),
    }
}
