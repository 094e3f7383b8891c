//! The layers of `docs/architecture.md` point one way, and the inner ones do no I/O.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::bundled;

/// Layers up to this one are the core.
const LAST_OF_CORE: usize = 5;

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn no_module_uses_a_later_layer() {
    let page = include_str!("../../docs/architecture.md");
    let rows = page.lines().filter_map(|line| line.strip_prefix("| ")?.split_once(" | "));
    let layers = rows.filter_map(|(layer, rest)| Some((layer.parse::<usize>().ok()?, rest.split(" | ").next()?)));
    let modules: Vec<_> =
        layers.flat_map(|(layer, names)| names.split(", ").map(move |name| (layer, name.trim_matches('`')))).collect();
    assert!(modules.len() > 10, "{modules:?}");
    for &(layer, module) in &modules {
        let later = modules.iter().filter(|other| other.0 > layer).map(|other| format!("crate::{}", other.1));
        let io = ["std::fs", "std::io", "std::env", "println!"]
            .map(String::from)
            .into_iter()
            .filter(|_| layer <= LAST_OF_CORE);
        let barred: Vec<_> = later.chain(io).collect();
        for path in sources(Path::new(&bundled(&format!("src/{module}")))) {
            let name = path.strip_prefix(bundled("src")).unwrap().display().to_string();
            // Tests may read their cases through any layer.
            if !["tests", "samples", "reference", "templates", "askama"].iter().any(|word| name.contains(word)) {
                let text = fs::read_to_string(&path).unwrap();
                let code = text.split("mod tests {").next().unwrap();
                assert_eq!(barred.iter().find(|word| code.contains(*word)), None, "{name}");
            }
        }
    }
}
