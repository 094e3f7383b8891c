//! Pick popularity and saved sheets.
