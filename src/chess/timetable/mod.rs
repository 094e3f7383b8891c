//! Time controls and timetables.
