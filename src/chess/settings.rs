//! What a file says about an event as a whole.

use std::ops::RangeInclusive;

use super::timetable::FideClass;
use super::{Colour, EventFormat, Points, Scoring};
use crate::profile::chess::EventKind;

/// Points that count for pairing only. Rounds count from 1; players are starting numbers.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct VirtualPoints {
    pub points: Points,
    pub rounds: RangeInclusive<usize>,
    pub players: RangeInclusive<u16>,
}

/// Players, by starting number, of whom no two may meet in these rounds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Apart {
    pub rounds: RangeInclusive<usize>,
    pub players: Vec<u16>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Settings {
    pub name: String,
    /// The year it began, for rules that go by age.
    pub year: Option<i16>,
    /// How many rounds it will have in all.
    pub rounds: Option<usize>,
    /// `rounds` is only as many as the file has, and the event may have gone on.
    pub rounds_are_assumed: bool,
    /// The speed of play, if the file gives a time control.
    pub speed: Option<FideClass>,
    /// Whose numbers forecast it, if the user says.
    pub kind: Option<EventKind>,
    /// The file lists games alone, so a blank round may have been a paid bye.
    pub omits_byes: bool,
    /// The format, if the file or the user states it.
    pub format: Option<EventFormat>,
    pub initial_colour: Option<Colour>,
    /// Players rank for pairing by their `pairing_rank`, not by starting number.
    pub has_own_ranks: bool,
    pub scoring: Scoring,
    /// The event's type asks for Baku acceleration.
    pub baku: bool,
    pub virtual_points: Vec<VirtualPoints>,
    pub apart: Vec<Apart>,
    /// Tie-break codes as written.
    pub tiebreaks: Vec<String>,
    /// TRF records that are passed on as they are: place, dates, arbiters and the like.
    pub other_lines: Vec<String>,
}
