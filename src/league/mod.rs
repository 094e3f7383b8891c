//! A plain league table.
