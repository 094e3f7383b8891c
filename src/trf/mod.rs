//! FIDE's tournament report file, which is also the saved state of an event under way. Only this module knows its layout.

mod amend;
mod columns;
mod document;
mod national;
mod parse;
mod write;

pub use document::{Document, EXTENSIONS, note_start_date, warn_of_losses};
pub use parse::{parse, recognises};
#[cfg(test)]
pub use write::player_line;
pub use write::{bye_letter, colour_letter, verdict_letter, write, write_ranked};
