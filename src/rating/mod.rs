//! Rating maths, free of any one sport.

pub mod draws;
pub mod elo;
