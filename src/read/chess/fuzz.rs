//! What the fuzz targets and the property tests do with arbitrary bytes. Errors are fine; panics are findings.

use super::{Choice, Label, event_from, trf};
use crate::chess::Event;
use crate::chess::ranking::{Standings, TiebreakRules};
use crate::chess::ratings::{fide, uscf};
use crate::model::Notes;
use crate::read::text;

/// A file of any chess format, taken through the standings and the ratings.
pub fn any_file(bytes: &[u8]) {
    if let Ok(event) = event_from(bytes, &Choice::default(), &mut Notes::default()) {
        work_through(&event);
    }
}

/// PGN, with its first moves.
pub fn pgn(bytes: &[u8]) {
    if super::pgn::parse(bytes, Some(Label::Moves(4)), None, &mut Notes::default()).is_ok() {
        any_file(bytes);
    }
}

/// TRF.
pub fn tournament_report(bytes: &[u8]) {
    if let Ok(event) = text::lines(bytes).and_then(|text| trf::parse(&text, &mut Notes::default())) {
        work_through(&event);
    }
}

fn work_through(event: &Event) {
    let codes = ["DE", "BH-M2", "FB", "SB-C1", "KS", "APPO", "ARO-C1", "MM", "OCUM"];
    let order = codes.iter().filter_map(|code| code.parse().ok()).collect();
    let standings = Standings::new(event, &TiebreakRules { order, edition: Default::default(), unrated: 1400 });
    assert!(standings.rows.is_sorted_by(|above, below| above.points >= below.points));
    assert_eq!(fide::rate(event).len(), event.players().len());
    let changes = uscf::rate(event, uscf::Rules { bonus_threshold: 10.0, dual_rated: true });
    assert!(changes.iter().filter_map(|change| change.new_rating).all(f64::is_finite));
}

/// A time control, in either unit.
#[cfg(fuzzing)]
pub fn time_control(bytes: &[u8]) {
    use crate::chess::timetable::{TimeControl, Unit};

    for unit in [None, Some(Unit::Minutes), Some(Unit::Seconds)] {
        if let Ok(control) = TimeControl::parse(&String::from_utf8_lossy(bytes), unit) {
            std::hint::black_box((control.round_minutes(), control.fide(), control.uscf()));
        }
    }
}
