//! League results as tables.
