//! The README's commands work, and its sample output is what they print.

use crate::support::Desk;

const README: &str = include_str!("../../README.md");

/// The words of a command line, with single quotes and a trailing comment.
fn words(line: &str) -> Vec<&str> {
    let pieces = line.split(" #").next().unwrap().split('\'').enumerate();
    pieces.flat_map(|(at, piece)| if at % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() }).collect()
}

#[test]
fn every_command_runs() {
    let desk = Desk::new();
    desk.copy("data", "data");
    let commands = README
        .lines()
        .filter_map(|line| line.strip_prefix("elocast ").or(line.strip_prefix("cargo run --release -- ")));
    // `update` needs the network and `serve` never ends. Each has its own tests, on loopback.
    let commands = commands.map(words).filter(|words| !["update", "serve"].contains(&words[0]));
    let printed: Vec<_> = commands.map(|words| desk.run(&words)).collect();
    assert!(printed.len() >= 8);
    let sample = README.split("```text\n").nth(1).unwrap().split("...\n").next().unwrap();
    assert!(printed[0].starts_with(sample), "the README's sample is not the start of:\n{}", printed[0]);
}

#[test]
fn every_commands_help_has_examples() {
    let desk = Desk::new();
    for group in [&[][..], &["chess"]] {
        let help = desk.run(&[group, &["--help"]].concat());
        let list = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
        let names = list.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        for name in names.filter(|name| !["", "help", "chess"].contains(name)) {
            assert!(desk.run(&[group, &[name, "--help"]].concat()).contains("Example"), "{name}");
        }
    }
    assert!(desk.run(&["completions", "bash"]).contains("--after-week"));
}
