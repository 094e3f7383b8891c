//! Which address is which screen, file or change.

use axum::http::StatusCode;

use super::fields::{Outcome, Visit};
use super::reply::{Receipt, Reply, status};
use super::screen::{Link, Links, Screen};
use super::shelf::Shelf;
use super::{desk, home, nfl};
use crate::{Error, Sport};

/// A screen is filled in as far as it can be, so that a form stays in view beside its error.
type Show = fn(&Shelf, &Visit, &mut Screen) -> Outcome<()>;

const NFL: [(&str, &str, Show); 4] = [
    ("playoffs", "Playoffs", nfl::playoffs::show),
    ("picks", "Picks", nfl::picks::show),
    ("pool", "Pool", nfl::pool::show),
    ("survivor", "Survivor", nfl::survivor::show),
];
const LEAGUE: [(&str, &str, Show); 3] = [("league", "League", home::league), NFL[1], NFL[2]];

fn screens(shelf: &Shelf) -> impl Iterator<Item = (&'static str, &'static str, Show)> {
    let games = if shelf.games_profile.sport() == Sport::League { &LEAGUE[..] } else { &NFL };
    games.iter().copied().chain([("events", "Chess", desk::start::show as Show)])
}

fn shown(shelf: &Shelf, visit: &Visit, show: impl FnOnce(&mut Screen) -> Outcome<()>) -> Reply {
    let here = visit.path.split('/').nth(1);
    let menu = screens(shelf).map(|(name, text, _)| Link::new(text, format!("/{name}")).here(here == Some(name)));
    let mut screen = Screen { menu: Links::of("tabs", menu), ..Screen::new("", "That cannot be shown") };
    let code =
        show(&mut screen).map_or_else(|problem| (status(&problem), screen.complain(problem)).0, |()| StatusCode::OK);
    Reply::screen(code, &screen)
}

fn not_found(shelf: &Shelf, visit: &Visit) -> Reply {
    let problem = Error::new("there is no such page; an event is here only if elocast was started with its file");
    let reply = if visit.is_change {
        Reply::receipt(Err(problem.into()))
    } else {
        shown(shelf, visit, |_| Err(problem.into()))
    };
    Reply { status: StatusCode::NOT_FOUND, ..reply }
}

pub fn reply(shelf: &Shelf, visit: &Visit) -> Reply {
    let path: Vec<_> = visit.path.split('/').filter(|part| !part.is_empty()).collect();
    let event = path.get(1).and_then(|id| shelf.event(id));
    let file = |made: Outcome<Reply>| made.unwrap_or_else(|problem| shown(shelf, visit, |_| Err(problem)));
    let found = match (visit.is_change, &path[..], event) {
        (true, ["uploads"], _) => {
            let id = shelf.upload(visit.fields.text("name").unwrap_or("the file"), &visit.body);
            Some(Reply::receipt(Ok(Receipt::default().then(id))))
        }
        (true, ["events"], _) => Some(Reply::receipt(desk::start::create(shelf, &visit.fields))),
        (true, ["events", _, name], Some(event)) => {
            desk::changes::make(shelf, &event, name, &visit.fields).map(Reply::receipt)
        }
        (true, ..) => None,
        (_, [], _) => Some(shown(shelf, visit, |screen| home::show(shelf, screen))),
        (_, ["report"], _) => Some(file(nfl::playoffs::report(shelf, visit))),
        (_, [name], _) => screens(shelf)
            .find(|screen| screen.0 == *name)
            .map(|(.., show)| shown(shelf, visit, |screen| show(shelf, visit, screen))),
        (_, ["events", _, "files", name], Some(event)) => {
            desk::files::make(shelf, event, name, visit).transpose().map(file)
        }
        (_, ["events", _] | ["events", _, _], Some(event)) => {
            let name = path.get(2).copied().unwrap_or("round");
            desk::screen(name).map(|show| {
                shown(shelf, visit, |screen| {
                    show(&desk::Desk::open(shelf, event)?.framing(name, screen)?, &visit.fields, screen)
                })
            })
        }
        _ => Reply::asset(&visit.path),
    };
    found.unwrap_or_else(|| not_found(shelf, visit))
}
