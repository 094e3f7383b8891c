//! `standings` and `simulate` for a plain league.

use crate::cli::args::Global;
use crate::cli::args::{Forecast, Input};
use crate::cli::console::Console;
use crate::model::Result;
use crate::profile::Profile;

pub fn standings(_input: &Input, _profile: &Profile, _global: &Global, _console: &mut Console) -> Result<()> {
    todo!()
}
pub fn simulate(
    _input: &Input,
    _forecast: &Forecast,
    _profile: &Profile,
    _global: &Global,
    _console: &mut Console,
) -> Result<()> {
    todo!()
}
