//! Commands that print something of elocast's own: `profile` and `completions`.

use clap::CommandFactory;

use super::args::{Global, load_profile};
use super::console::{Console, print};
use crate::model::Result;
use crate::profile::{BUILT_IN, Sport, nfl};
use crate::report::{Answer, Style, Table};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Print a profile to edit, or list the built-in ones
    #[command(
        after_help = "Examples:\n  elocast profile\n  elocast profile nfl-538 > mine.toml\n  elocast simulate --profile mine.toml"
    )]
    Profile {
        /// A built-in profile, or a .toml file to check
        name: Option<String>,
        /// Add the NFL's teams, playoff formats and tiebreak steps
        #[arg(long)]
        rules: bool,
    },
    /// Print a completion script for a shell
    #[command(
        after_help = "Examples:\n  elocast completions bash > ~/.local/share/bash-completion/completions/elocast\n  \
        elocast completions fish > ~/.config/fish/completions/elocast.fish"
    )]
    Completions { shell: clap_complete::Shell },
}

pub fn run(command: Command, global: &Global, console: &mut Console) -> Result<()> {
    let text = match command {
        Command::Profile { name, rules } => {
            let Some(name) = name.as_ref().or(global.profile.as_ref()) else {
                let summary = |text: &'static str| text.lines().next().unwrap_or_default().trim_start_matches("# ");
                let table = Table::of(&BUILT_IN).column("name", "Profile", Style::Text, |row| row.0);
                return console.emit(&Answer::new(
                    "",
                    table.column("about", "About", Style::Text, |row| summary(row.1)).finish(),
                ));
            };
            let profile = load_profile(name)?;
            let lacks_rules = profile.sport == Sport::Nfl && !profile.source.contains("[nfl");
            if rules && lacks_rules { format!("{}\n{}", profile.source, nfl::DEFAULT_RULES) } else { profile.source }
                .into_bytes()
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut super::Cli::command(), "elocast", &mut script);
            script
        }
    };
    match console.output.clone() {
        Some(path) => console.save(path, &text),
        None => print(&text),
    }
}
