//! The director's desk.

pub mod changes;
mod context;
pub mod files;
mod players;
mod prizes;
mod round;
pub mod start;
mod tables;

pub use context::Desk;

use super::fields::{Fields, Outcome};
use super::screen::Screen;

type Show = fn(&Desk, &Fields, &mut Screen) -> Outcome<()>;

pub fn screen(name: &str) -> Option<Show> {
    Some(match name {
        "round" => round::show,
        "why" => round::why,
        "players" => players::list,
        "player" => players::one,
        "standings" => tables::standings,
        "prizes" => prizes::show,
        "print" => files::show,
        "settings" => tables::settings,
        "history" => tables::history,
        _ => return None,
    })
}
