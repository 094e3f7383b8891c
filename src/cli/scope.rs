//! Flags that only some sports use. Their heading in `--help` says which, and other sports warn of them.

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};

use crate::model::Notes;
use crate::profile::Sport;

pub const FOR_CHESS: &str = "For chess";
pub const FOR_NFL: &str = "For the NFL";
pub const FOR_TEAMS: &str = "For the NFL and leagues";
pub const FOR_TABLES: &str = "For chess and leagues";

const SCOPES: [(&str, &[Sport]); 4] = [
    (FOR_CHESS, &[Sport::Chess]),
    (FOR_NFL, &[Sport::Nfl]),
    (FOR_TEAMS, &[Sport::Nfl, Sport::League]),
    (FOR_TABLES, &[Sport::Chess, Sport::League]),
];

/// The flags that the user typed, each with its heading.
#[derive(Debug, Clone, Default)]
pub struct Typed(Vec<(String, String)>);

impl Typed {
    pub fn new(command: &Command, matches: &ArgMatches) -> Self {
        let Some((name, matches)) = matches.subcommand() else { return Self::default() };
        let is_typed = |arg: &&Arg| matches.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine);
        let flags = command.find_subcommand(name).into_iter().flat_map(Command::get_arguments);
        let headed = flags.filter(|arg| arg.get_help_heading().is_some()).filter(is_typed);
        Self(headed.filter_map(|arg| Some((arg.get_long()?.into(), arg.get_help_heading()?.into()))).collect())
    }

    pub fn warn_of_idle(&self, sport: Sport, notes: &mut Notes) {
        for (flag, heading) in &self.0 {
            if SCOPES.iter().any(|(scope, sports)| scope == heading && !sports.contains(&sport)) {
                notes.warn(format!("--{flag} does nothing here: it is f{}", &heading[1..]));
            }
        }
    }
}
