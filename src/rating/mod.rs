//! Rating maths, free of any one sport.

mod belief;
pub mod draws;
pub mod elo;
mod filter;
pub mod model;
pub mod outlook;
pub mod replay;
