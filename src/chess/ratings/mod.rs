//! Rating a whole event.

pub mod tables;
