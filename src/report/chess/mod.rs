//! Chess results as tables.
