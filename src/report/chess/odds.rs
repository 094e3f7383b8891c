//! The forecast of an event.

use std::ops::RangeInclusive;

use super::{name, stage};
use crate::chess::forecast::Odds;
use crate::chess::{Event, PlayerId};
use crate::model::force::{self, Force};
use crate::rating::scoring::INTERVAL;
use crate::report::{Answer, Cell, Style, Table};

/// The largest field whose table of places fits a terminal.
const PLACES_SHOWN: usize = 8;

/// The chance of finishing within `places`; none or all only where that is proved.
pub fn chance(odds: &Odds, player: PlayerId, places: RangeInclusive<usize>) -> Cell {
    odds.certainty(player, places.clone()).map_or_else(|| odds.chance(player, places).into(), Cell::Certain)
}

/// The likeliest winners first. `what_if` has any forced results, and the forecast without them.
pub fn answer(event: &Event, odds: &Odds, what_if: Option<(&[Force], &Odds)>, top: usize) -> Answer {
    let (forces, unforced) = what_if.unzip();
    let mut order: Vec<_> = event.ids().collect();
    let merit = |player| [odds.chance(player, 1..=1), odds.chance(player, 1..=top), odds.mean_points(player)];
    order.sort_by_cached_key(|&player| std::cmp::Reverse(merit(player).map(f64::to_bits)));
    let played = event.rounds_played();
    let mut table = Table::of(&order)
        .data("start_no", |&id| event.player(id).start_no)
        .column("name", "Name", Style::Text, |&id| name(event, id))
        .column("rating", "Rating", Style::Right, |&id| event.player(id).rating)
        .column("points", "Pts", Style::Fixed(1), |&id| event.points_after(id, played).value())
        .column("mean_points", "Final", Style::Fixed(2), |&id| odds.mean_points(id));
    let range = |id| INTERVAL.map(|share| odds.points_quantile(id, share));
    table = match unforced {
        Some(unforced) => table.data("mean_points_unforced", |&id| unforced.mean_points(id)),
        None => table.shown("80%", Style::Right, |&id| range(id).map(|points| points.value().to_string()).join("-")),
    };

    for (key, heading, last) in [("first", "First".into(), 1), ("top", format!("Top {top}"), top)] {
        table = table.column(key, &heading, Style::Odds, |&id| chance(odds, id, 1..=last));
        if let Some(unforced) = unforced {
            table =
                table.column(&format!("{key}_unforced"), "Unforced", Style::Odds, |&id| chance(unforced, id, 1..=last));
        }
        if key == "first" {
            table = table.shown("Or shared", Style::Odds, |&id| odds.first_or_shared(id));
        }
    }
    if order.iter().any(|&id| odds.winnings(id).is_some()) {
        table = table.column("winnings", "Winnings", Style::Fixed(2), |&id| odds.winnings(id));
        if let Some(unforced) = unforced {
            table = table.data("winnings_unforced", |&id| unforced.winnings(id));
        }
    }
    let mut places = Table::of(&order).shown("Name", Style::Text, |&id| name(event, id));
    for place in 1..=odds.places() {
        table = table.data(&format!("place_{place}"), |&id| chance(odds, id, place..=place));
        if place <= PLACES_SHOWN {
            places = places.shown(&place.to_string(), Style::Odds, |&id| chance(odds, id, place..=place));
        }
    }
    table = table
        .data("points_p10", |&id| range(id)[0].value())
        .data("points_p90", |&id| range(id)[1].value())
        .data("first_or_shared", |&id| odds.first_or_shared(id));
    if let Some(unforced) = unforced {
        table = table.data("first_or_shared_unforced", |&id| unforced.first_or_shared(id));
    }
    let subject = format!("forecast {}{}", stage(event), force::condition(forces.unwrap_or_default()));
    let answer = Answer::new(event.title(&subject), table.finish());
    let answer =
        if order.len() <= 2 * PLACES_SHOWN { answer.then("Odds of each place", places.finish()) } else { answer };
    answer.remark("\"Or shared\" is first or level with first on points, before any tie-break or playoff.")
}
