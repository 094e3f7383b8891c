//! The code keeps to the layers of `docs/architecture.md`.

mod source;

use std::collections::{BTreeMap, BTreeSet};

use crate::support::bundled;
use source::{Crate, ItemPath, Module};

/// Layers up to this one are the core.
const LAST_OF_CORE: usize = 5;
/// What the command line may use besides the public API: ways to read typed words and to write files.
const PLUMBING: [&str; 6] = ["guard", "store", "input::value", "input::date", "model::limits", "model::names"];

fn source() -> Crate {
    Crate::read(bundled("src").as_ref())
}

/// The layer of a module, by the page's table. The crate's root comes after them all.
fn layer(module: &ItemPath) -> usize {
    let Some(top) = module.get(1) else { return usize::MAX };
    let rows = include_str!("../../../docs/architecture.md")
        .lines()
        .filter_map(|line| line.strip_prefix("| ")?.split_once(" | "));
    let mut rows = rows.filter(|(_, rest)| rest.split(" | ").next().unwrap().contains(&format!("`{top}`")));
    rows.find_map(|(layer, _)| layer.parse().ok()).unwrap_or_else(|| panic!("{top} is not in the table of layers"))
}

fn is_in(module: &ItemPath, top: &str) -> bool {
    module.get(1).is_some_and(|name| name == top)
}

fn assert_none(found: impl IntoIterator<Item = String>) {
    let found: BTreeSet<_> = found.into_iter().collect();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn every_form_of_import_is_seen() {
    let text =
        "//! crate::comment\nmod child; use crate::{a, b::{self, C as D}}; use super::super::e::*; pub use child::F;
        fn f() { let _ = vec![crate::g::h::<u8>()]; } #[cfg(test)] mod tests { use crate::i; }";
    let paths = Module::parse(&["crate", "x", "y"].map(String::from), text).paths;
    let expected = ["crate::a", "crate::b", "crate::b::C", "crate::e", "crate::x::y::child::F", "crate::g::h"];
    assert_eq!(paths.iter().map(|path| path.join("::")).collect::<Vec<_>>(), expected);
    assert_eq!(source().home(&["crate", "Error"].map(String::from)).unwrap(), ["crate", "model", "error"]);
}

#[test]
fn no_module_uses_a_later_layer_or_another_sport() {
    let is_sport = |module: &ItemPath| ["nfl", "chess", "league"].iter().any(|sport| is_in(module, sport));
    let source = source();
    let barred = source
        .uses()
        .filter(|(from, to)| layer(to) > layer(from) || is_sport(from) && is_sport(to) && from[1] != to[1]);
    assert_none(barred.map(|(from, to)| format!("{} uses {}", from.join("::"), to.join("::"))));
}

#[test]
fn no_modules_of_one_parent_import_each_other_in_a_circle() {
    let mut edges = BTreeMap::<String, BTreeSet<String>>::new();
    for (from, to) in source().uses() {
        if let Some(fork) = from.iter().zip(&to).position(|(one, other)| one != other) {
            edges.entry(from[..=fork].join("::")).or_default().insert(to[..=fork].join("::"));
        }
    }
    assert!(edges.len() > 50);
    // What is left once every module that leads nowhere, or that nothing leads to, is taken away.
    for _ in 0..edges.len() {
        let (users, used): (BTreeSet<_>, BTreeSet<_>) =
            (edges.keys().cloned().collect(), edges.values().flatten().cloned().collect());
        edges.values_mut().for_each(|targets| targets.retain(|target| users.contains(target)));
        edges.retain(|module, targets| !targets.is_empty() && used.contains(module));
    }
    assert_none(edges.iter().map(|(module, targets)| format!("{module} uses {targets:?}")));
}

#[test]
fn the_core_has_no_files_network_or_threads_of_its_own() {
    let barred = ["fs", "io", "env", "net", "process", "thread", "println", "eprintln", "ureq", "ThreadPoolBuilder"];
    let core = source().0.into_iter().filter(|(name, _)| layer(name) <= LAST_OF_CORE);
    let words = core.flat_map(|(name, module)| module.words.into_iter().map(move |word| (name.join("::"), word)));
    assert_none(
        words.filter(|(_, word)| barred.contains(&word.as_str())).map(|(name, word)| format!("{name} has {word}")),
    );
}

#[test]
fn only_the_command_line_knows_clap_or_names_a_flag() {
    let names_a_flag = |text: &&String| {
        text.split([' ', '"', '`'])
            .any(|word| word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_lowercase)))
    };
    for (name, module) in source().0.into_iter().filter(|(name, _)| !is_in(name, "cli")) {
        let found =
            module.words.iter().filter(|word| *word == "clap").chain(module.strings.iter().filter(names_a_flag));
        assert_none(found.map(|text| format!("{} has {text}", name.join("::"))));
    }
}

#[test]
fn the_command_line_reaches_the_rules_only_through_the_public_api() {
    let source = source();
    let paths = source.0.iter().filter(|(name, _)| is_in(name, "cli")).flat_map(|(_, module)| &module.paths);
    let private =
        paths.filter(|path| source.0.contains_key(&path[..2]) && !is_in(path, "cli") && !is_in(path, "results"));
    assert_none(
        private
            .map(|path| path[1..].join("::"))
            .filter(|path| !PLUMBING.iter().any(|allowed| path.starts_with(allowed))),
    );
}

#[test]
fn the_app_reaches_the_rules_only_through_the_use_cases() {
    let source = source();
    let paths = source.0.iter().filter(|(name, _)| is_in(name, "app")).flat_map(|(_, module)| &module.paths);
    let rules = ["rating", "sim", "nfl", "chess", "league", "pool", "trf", "read"];
    assert_none(
        paths
            .filter(|path| path[0] == "crate" && rules.iter().any(|rule| is_in(path, rule)))
            .map(|path| path.join("::")),
    );
}
