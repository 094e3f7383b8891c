//! Flags that only some sports use. The others warn of them.

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, Id};

use crate::Sport;

/// The sports that some flags serve.
pub struct Scope {
    /// In `--help`.
    pub heading: &'static str,
    sports: &'static [Sport],
}

impl Scope {
    pub const CHESS: Self = Self { heading: "For chess", sports: &[Sport::Chess] };
    pub const NFL: Self = Self { heading: "For the NFL", sports: &[Sport::Nfl] };
    pub const LEAGUE: Self = Self { heading: "For leagues", sports: &[Sport::League] };
    pub const TEAMS: Self = Self { heading: "For the NFL and leagues", sports: &[Sport::Nfl, Sport::League] };
    pub const TABLES: Self = Self { heading: "For chess and leagues", sports: &[Sport::Chess, Sport::League] };
    pub const REPORTS: Self = Self { heading: "For the NFL and chess", sports: &[Sport::Nfl, Sport::Chess] };

    const ALL: [Self; 6] = [Self::CHESS, Self::NFL, Self::LEAGUE, Self::TEAMS, Self::TABLES, Self::REPORTS];

    /// A flag as a command for only these sports shows it. One that serves none of them is still accepted.
    pub fn narrow(&self, flag: Arg) -> Arg {
        let flag = match flag.get_id().as_str() {
            _ if self.sports.contains(&Sport::Chess) => flag,
            "file" => flag.help("A file of games, or - for standard input [default: the downloaded NFL games, else the bundled seasons]"),
            "after_week" => flag.visible_alias(None).alias("after-round").help("Hide every result after this week; 0 is before the first game"),
            _ => flag,
        };
        let Some(own) = Self::ALL.iter().find(|scope| Some(scope.heading) == flag.get_help_heading()) else {
            return flag;
        };
        let served: Vec<_> = own.sports.iter().copied().filter(|sport| self.sports.contains(sport)).collect();
        match Self::ALL.iter().find(|scope| scope.sports == served) {
            None => flag.hide(true),
            Some(_) if served == self.sports => flag.help_heading(None),
            Some(scope) => flag.help_heading(scope.heading),
        }
    }
}

/// A set of flags that all serve the same sports.
pub trait Scoped: Args {
    const SCOPE: Scope;
}

/// [`Scoped`], for sets of several types in one list.
pub trait AnyScoped {
    /// A warning for each of the set's flags that was typed and does nothing in `sport`.
    fn idle(&self, typed: &Typed, sport: Sport) -> Vec<String>;
}

impl<T: Scoped> AnyScoped for T {
    fn idle(&self, typed: &Typed, sport: Sport) -> Vec<String> {
        if T::SCOPE.sports.contains(&sport) {
            return Vec::new();
        }
        let set = T::augment_args(Command::new("set"));
        let flags = set.get_arguments().filter(|arg| typed.0.contains(arg.get_id())).filter_map(|arg| arg.get_long());
        flags.map(|flag| format!("--{flag} does nothing here: it is f{}", &T::SCOPE.heading[1..])).collect()
    }
}

/// The flags that the user typed.
#[derive(Debug, Clone, Default)]
pub struct Typed(Vec<Id>);

impl Typed {
    pub fn new(matches: &ArgMatches) -> Self {
        let Some((_, matches)) = matches.subcommand() else { return Self::default() };
        let is_typed = |id: &&Id| matches.value_source(id.as_str()) == Some(ValueSource::CommandLine);
        Self(matches.ids().filter(is_typed).cloned().collect())
    }
}
