//! A time control's classes, and an event's timetable as a table or a calendar.

use icalendar::{Calendar, Component, Event};
use jiff::civil::Date;

use super::{Answer, Style, Table};
use crate::chess::timetable::{FideClass, Slot, TimeControl, UscfClass, clock, duration};
use crate::model::names::{key, printable};

fn fide(control: &TimeControl) -> &'static str {
    match control.fide() {
        FideClass::Blitz => "blitz",
        FideClass::Rapid => "rapid",
        FideClass::Standard => "standard",
    }
}

fn uscf(control: &TimeControl) -> &'static str {
    match control.uscf() {
        UscfClass::Unrated => "unrated",
        UscfClass::Blitz => "blitz",
        UscfClass::Quick => "quick",
        UscfClass::Dual => "dual",
        UscfClass::Regular => "regular",
    }
}

fn with_conditions(mut answer: Answer, control: &TimeControl) -> Answer {
    if control.first_period_is_too_short() {
        answer = answer.remark("FIDE does not rate it: a first period needs at least 30 moves.");
    } else if let Some(cap) = control.fide_rating_cap() {
        answer = answer.remark(format!("FIDE rates it only when both players are under {cap}."));
    }
    if control.uscf() == UscfClass::Dual {
        answer = answer.remark("US Chess rates it as both Quick and Regular.");
    }
    answer
}

/// What a control means for an event.
pub fn control(control: &TimeControl, rounds_per_day: usize) -> Answer {
    let rows = [control];
    let table = Table::of(&rows)
        .data("time_control", |control| control.to_string())
        .column("fide_class", "FIDE", Style::Text, |control| fide(control))
        .column("uscf_class", "US Chess", Style::Text, |control| uscf(control))
        .column("player_minutes", "Minutes each", Style::Right, |control| f64::from(control.seconds()) / 60.0)
        .data("round_minutes", |control| control.round_minutes())
        .shown("Round", Style::Right, |control| duration(control.round_minutes()))
        .column("rounds_per_day", "Rounds a day", Style::Right, |_| rounds_per_day);
    with_conditions(Answer::new(control.to_string(), table.finish()), control)
        .remark("Lengths are for games of 60 moves, and a day has at most 12 hours of play.")
}

pub fn rounds(name: &str, control: &TimeControl, slots: &[Slot]) -> Answer {
    let day =
        |slot: &Slot| slot.date.map_or_else(|| slot.day.to_string(), |date| date.strftime("%a %-d %b %Y").to_string());
    let table = Table::of(slots)
        .column("round", "Round", Style::Right, |slot| slot.round)
        .data("day", |slot| slot.day)
        .data("date", |slot| slot.date.map(|date| date.to_string()))
        .shown("Day", Style::Text, day)
        .column("start", "Start", Style::Right, |slot| clock(slot.hours.from))
        .column("end", "End", Style::Right, |slot| clock(slot.hours.to));
    let length = duration(control.round_minutes());
    let classes = format!("FIDE {}, US Chess {}. A round of 60 moves lasts {length}.", fide(control), uscf(control));
    with_conditions(Answer::new(format!("{name}: {control}"), table.finish()).remark(classes), control)
}

/// An iCalendar file with an entry for each dated round. Times are local, wherever it is opened.
pub fn calendar(name: &str, location: Option<&str>, control: &TimeControl, slots: &[Slot]) -> Vec<u8> {
    let moment = |date: Date, minutes: u32| {
        let moment = date.at(0, 0, 0, 0).saturating_add(jiff::SignedDuration::from_mins(minutes.into()));
        moment.strftime("%Y%m%dT%H%M%S").to_string()
    };
    let mut calendar = Calendar::new();
    let opening = slots.iter().find_map(|slot| slot.date).map(|date| moment(date, 0)).unwrap_or_default();
    for (slot, date) in slots.iter().filter_map(|slot| Some((slot, slot.date?))) {
        let mut event = Event::new();
        // With a fixed id, importing a revised timetable moves the rounds and does not double them.
        event.uid(&format!("{}-{opening}-round-{}@elocast", key(name), slot.round));
        event.add_property("DTSTAMP", format!("{opening}Z"));
        event.add_property("DTSTART", moment(date, slot.hours.from));
        event.add_property("DTEND", moment(date, slot.hours.to));
        event.summary(&format!("{}, round {}", printable(name), slot.round)).description(&control.to_string());
        if let Some(location) = location {
            event.add_property("LOCATION", printable(location));
        }
        calendar.push(event);
    }
    calendar.to_string().into_bytes()
}
