//! Flags that several commands share, and the library's options that they stand for.

pub mod choices;
mod event;
mod global;
mod input;
mod pool_rules;
mod scope;
mod teams;

pub use event::{EventArgs, EventFlags, OddsFlags, PrizeFlags, Ranking, Top};
pub use global::{Format, Global};
pub use input::{Division, Forecast, Input, Sims, WhatIfs};
pub use pool_rules::RuleFlags;
pub use scope::{AnyScoped, Scope, Scoped, Typed};
pub use teams::ModelFlags;
