//! Time controls, and fitting an event's rounds into its days.

mod control;
mod plan;

pub use control::{FideClass, TimeControl, Unit, UscfClass};
pub use plan::{Day, Hours, Layout, Slot, clock, duration};
