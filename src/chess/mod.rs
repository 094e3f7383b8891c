//! Chess events and their rules.

mod card;
mod check;
pub mod dutch;
mod event;
pub mod prizes;
mod settings;
pub mod swiss;
mod system;
pub mod timetable;

pub use card::{Bye, Colour, Entry, PlayerId, Points, Scoring, Verdict};
pub use check::Entrant;
pub use event::{Event, Game, Player, year_in};
pub use settings::{Apart, Settings, VirtualPoints};
pub use system::{Format, System};
