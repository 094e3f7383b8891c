//! Pick sheets as tables.
