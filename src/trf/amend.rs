//! Saving a changed event into the TRF that it came from.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::columns::{Columns, padded_by_letters};
use super::write::{cell, write};
use crate::chess::{Entry, Event, PlayerId};

/// Records of which a file has one, so that a new value replaces the old.
const SINGLE: [&str; 4] = ["062", "072", "142", "152"];
/// A player record's columns before its rounds, and those of each round.
const PLAYER_COLUMNS: usize = 89;
const ROUND_COLUMNS: usize = 10;
/// The last column before a player's points.
const DETAILS_END: usize = 80;

/// The record's code, with the older one for the number of rounds taken as the newer.
fn code(line: &str) -> String {
    let code = line.trim_start().chars().take(3).collect::<String>().to_ascii_uppercase();
    if code == "XXR" { "142".into() } else { code }
}

/// The 240 records, which hold byes. Other engines take a round in a player's line for one that is due or played,
/// so byes beyond the next round can go nowhere else.
struct ByeRecords<'a> {
    event: &'a Event,
    written: HashSet<(usize, PlayerId)>,
}

impl ByeRecords<'_> {
    fn letter(&self, player: PlayerId, round: usize) -> Option<char> {
        let entry @ Entry::Bye(_) = self.event.entry(player, round) else { return None };
        cell(self.event, entry).pop()
    }

    fn line(&self, letter: char, round: usize, players: &[PlayerId]) -> String {
        let numbers: String = players.iter().map(|&id| format!(" {:04}", self.event.player(id).start_no)).collect();
        format!("240 {letter} {round:03}{numbers}")
    }

    /// One of the file's records, less the byes that no longer hold.
    fn revised(&mut self, line: &str) -> Option<String> {
        let mut words = line.split_whitespace().skip(1);
        let letter = words.next()?.chars().next()?.to_ascii_uppercase();
        let round = words.next()?.parse().ok()?;
        let listed: Vec<_> = words.filter_map(|number| self.event.numbered(number.parse().ok()?)).collect();
        let held: Vec<_> = listed.iter().copied().filter(|&id| self.letter(id, round) == Some(letter)).collect();
        self.written.extend(held.iter().map(|&id| (round, id)));
        if held == listed { Some(line.into()) } else { (!held.is_empty()).then(|| self.line(letter, round, &held)) }
    }

    /// Records for the byes after round `next` that the file has none for.
    fn missing(&self, next: usize) -> Vec<String> {
        let mut byes: BTreeMap<(usize, char), Vec<PlayerId>> = BTreeMap::new();
        for id in self.event.ids() {
            for round in (next + 1..=self.event.card(id).len()).filter(|&round| !self.written.contains(&(round, id))) {
                if let Some(letter) = self.letter(id, round) {
                    byes.entry((round, letter)).or_default().push(id);
                }
            }
        }
        byes.iter().map(|(&(round, letter), players)| self.line(letter, round, players)).collect()
    }
}

/// `text`, which holds `old`, changed to hold `new`. Other than the players', every line that is still true stays.
pub fn amend(text: &str, old: &Event, new: &Event) -> Vec<String> {
    let (before, after, next) = (write(old), write(new), new.rounds_paired() + 1);
    let (players, mut header): (Vec<&str>, Vec<&str>) = after.lines().partition(|line| code(line) == "001");
    let unchanged: HashSet<&str> = before.lines().collect();
    header.retain(|line| !unchanged.contains(line));
    let mut players = players
        .into_iter()
        .map(|line| line.chars().take(PLAYER_COLUMNS + next * ROUND_COLUMNS).collect::<String>().trim_end().to_owned());

    let mut byes = ByeRecords { event: new, written: HashSet::new() };
    let mut lines: Vec<String> = Vec::new();
    for line in text.lines() {
        let kind = code(line);
        let replacement = header.iter().find(|new| SINGLE.contains(&kind.as_str()) && code(new) == kind);
        lines.extend(match (kind.as_str(), replacement) {
            ("001", _) => players.next(),
            ("240", _) => byes.revised(line),
            // Left as it is, this would apply to every later round too.
            ("XXZ", _) => Some(format!("### round {}: {line}", old.rounds_paired() + 1)),
            (_, Some(new)) => Some(line.trim_start().chars().take(3).chain(new.chars().skip(3)).collect()),
            _ => Some(line.into()),
        });
    }
    let is_player = |line: &String| code(line) == "001";
    let end = lines.iter().rposition(is_player).map_or(0, |last| last + 1);
    lines.splice(end..end, players);
    header.retain(|new| !(SINGLE.contains(&code(new).as_str()) && text.lines().any(|line| code(line) == code(new))));
    let start = lines.iter().position(is_player).unwrap_or(0);
    lines.splice(start..start, header.into_iter().map(String::from).chain(byes.missing(next)));
    lines
}

/// The amended `lines`, with the very characters of the file wherever they still say the same. `text` is the file as
/// it was understood, and `written` its lines as they are. Saving never edits who a player is, so that part of each
/// record is kept, however its program spelled and padded it.
pub fn respell(lines: Vec<String>, text: &str, written: &[String]) -> Vec<String> {
    let (mut same, mut details) = (HashMap::new(), HashMap::new());
    for (line, written) in text.lines().zip(written.iter().map(|line| line.trim_end_matches(['\r', '\n', '\u{1a}']))) {
        same.insert(line, written);
        let padded = padded_by_letters(line.trim());
        // These marks take up no column when read.
        let written = written.replace(['\u{feff}', '\u{1a}'], "");
        let (record, written) = (Columns::new(&padded), written.trim());
        if code(line) == "001" {
            let scores = record.tail(DETAILS_END + 1).chars().count();
            let kept: String = written.chars().take(written.chars().count().saturating_sub(scores)).collect();
            details.insert(
                record.get(5, 8).parse::<u16>().ok(),
                kept + &" ".repeat(DETAILS_END.saturating_sub(record.len())),
            );
        }
    }
    let respelled = |line: String| {
        let record = Columns::new(&line);
        match (same.get(line.as_str()), details.get(&record.get(5, 8).parse().ok())) {
            (Some(written), _) => (*written).to_owned(),
            (_, Some(details)) if code(&line) == "001" => details.clone() + record.tail(DETAILS_END + 1),
            _ => line.clone(),
        }
    };
    lines.into_iter().map(respelled).collect()
}
