//! Chess events and their rules.

pub mod dutch;
pub mod prizes;
pub mod swiss;
pub mod timetable;
