//! Pairings and prizes as tables.
