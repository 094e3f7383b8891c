//! The NFL's results.

mod odds;
mod rooting;
mod standings;

pub use odds::*;
pub use rooting::*;
pub use standings::*;
