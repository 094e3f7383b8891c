//! The chess commands.

mod events;
mod reference;
