//! What the fuzz targets and the property tests do with arbitrary bytes. Errors are fine; panics are findings.

use super::{Choice, Label, event_from, trf};
use crate::chess::ranking::{Standings, TiebreakRules};
use crate::chess::ratings::{fide, uscf};
use crate::chess::{Event, swiss};
use crate::model::Notes;
use crate::read::text;
use crate::report::pairing::amend::amend;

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

/// TRF, which is also paired and saved as `chess pair --save` would.
pub fn tournament_report(bytes: &[u8]) {
    let Ok(text) = text::lines(bytes) else { return };
    let Ok(event) = trf::parse(&text, &mut Notes::default()) else { return };
    work_through(&event);
    let mut next = event.clone();
    if swiss::pair_or_refuse(&event, event.rounds_paired() + 1).and_then(|paired| next.publish(&paired.lineup)).is_ok()
    {
        let saved = trf::parse(&amend(&text, "\n", &event, &next), &mut Notes::default()).expect("a saved event opens");
        assert!(saved.games().eq(next.games()));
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
