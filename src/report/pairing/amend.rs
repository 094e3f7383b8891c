//! Saving a changed event into the TRF that it came from.

use std::collections::{HashMap, HashSet};

use crate::chess::Event;
use crate::report::chess::trf;

/// Records of which a file has one, so that a new value replaces the old.
const SINGLE: [&str; 4] = ["062", "072", "142", "152"];

/// The record's code, with the older one for the number of rounds taken as the newer.
fn code(line: &str) -> String {
    let code = line.trim_start().chars().take(3).collect::<String>().to_ascii_uppercase();
    if code == "XXR" { "142".into() } else { code }
}

/// The starting number of a player record.
fn start_no(line: &str) -> Option<u16> {
    line.trim_start().strip_prefix("001")?.get(..5)?.trim().parse().ok()
}

/// `text`, which holds `old`, changed to hold `new`. Every line that need not change stays as it is.
pub fn amend(text: &str, old: &Event, new: &Event) -> String {
    let line_end = ["\r\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
    let text = text.replace(line_end, "\n").replace('\r', "\n");
    let (before, after) = (trf::write(old), trf::write(new));
    let unchanged: HashSet<&str> = before.lines().collect();
    let originals: HashMap<u16, &str> = text.lines().filter_map(|line| Some((start_no(line)?, line))).collect();
    // Absences from an XXZ record have to move into the players' lines.
    let keep = !text.lines().any(|line| code(line) == "XXZ");
    let mut players = after.lines().filter_map(|line| {
        let original = originals.get(&start_no(line)?).filter(|_| keep && unchanged.contains(line));
        Some(original.copied().unwrap_or(line))
    });
    let mut header: Vec<&str> = after.lines().filter(|line| code(line) != "001" && !unchanged.contains(line)).collect();

    let mut lines: Vec<String> = Vec::new();
    let (mut first_player, mut after_players) = (None, 0);
    for line in text.lines() {
        let kind = code(line);
        let replacement = header.iter().find(|new| SINGLE.contains(&kind.as_str()) && code(new) == kind);
        lines.push(match (kind.as_str(), replacement) {
            ("001", _) => {
                first_player.get_or_insert(lines.len());
                after_players = lines.len() + 1;
                players.next().unwrap_or(line).into()
            }
            // Left as it is, this would apply to every later round too.
            ("XXZ", _) => format!("### round {}: {line}", old.rounds_paired() + 1),
            (_, Some(new)) => line.trim_start().chars().take(3).chain(new.chars().skip(3)).collect(),
            _ => line.into(),
        });
    }
    lines.splice(after_players..after_players, players.map(String::from));
    header.retain(|new| !(SINGLE.contains(&code(new).as_str()) && text.lines().any(|line| code(line) == code(new))));
    let at = first_player.unwrap_or(0);
    lines.splice(at..at, header.into_iter().map(String::from));
    lines.iter().flat_map(|line| [line, line_end]).collect()
}
