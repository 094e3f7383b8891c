//! Tests that drive the binary as a user would. One crate, so that it links once.

mod chess;
mod guards;
mod layers;
mod league;
mod ledger;
mod nfl;
mod pairing;
mod picks;
mod readme;
mod report;
mod saved;
mod support;
mod timetable;
mod update;
