//! A table of players with a column for each round, as SwissPerfect and Chess-Results write it, or for each opponent.

use super::{players, round_robin, uscf};
use crate::chess::{Bye, Colour, Entrant, Entry, Event, Settings, Verdict};
use crate::input::row::{Column, Names};
use crate::input::sheet::Sheet;
use crate::input::{chess_value, value};
use crate::model::names::{key, quoted};
use crate::model::{Error, Notes, Outcome, Result, limits};

const TOTAL: Names = &["total", "score", "pts", "points", "pkt", "punkte"];
/// What a round's number may stand beside in its heading, as in `1.Rd` or `Round 1`.
const ROUND_WORDS: [&str; 9] = ["", "r", "rd", "rnd", "round", "runde", "ronda", "ronde", "rodada"];

/// The round, or the opponent's place, that a heading names.
pub fn numbered_heading(heading: &str) -> Option<usize> {
    let word = key(heading);
    let number = word.trim_matches(char::is_alphabetic);
    let plain = value::whole(heading.trim(), 1, 999).ok().map(|number| number as usize);
    plain.or_else(|| {
        number
            .parse()
            .ok()
            .filter(|number| (1..=999).contains(number))
            .filter(|_| ROUND_WORDS.contains(&word.replace(number, "").as_str()))
    })
}

/// Whether a list of players with these headings is more than that.
pub fn has_rounds(headings: &[String]) -> bool {
    let has_total = headings.iter().any(|heading| TOTAL.contains(&key(heading).as_str()));
    // An entry list may ask for byes under R1, R2 and so on.
    headings.iter().any(|heading| numbered_heading(heading) == Some(1) && (has_total || key(heading) == "1rd"))
}

pub fn from_sheet(sheet: &Sheet, notes: &mut Notes) -> Result<Event> {
    let numbered =
        sheet.header.cells.iter().enumerate().filter_map(|(at, heading)| Some((numbered_heading(heading)?, at)));
    let columns =
        numbered.map(|(number, at)| Ok((number, sheet.column_at(at, "round")?))).collect::<Result<Vec<_>>>()?;
    let last = columns.iter().map(|&(number, _)| number).max();
    limits::check(last.unwrap_or(0), limits::ROUNDS, "rounds").map_err(|error| error.on_line(sheet.header.line))?;
    let total = sheet.column(TOTAL)?;
    let mut listed = players::from_sheet(sheet, &mut Notes::default())?.into_iter();
    let mut entrants = sheet.each(|row| {
        Ok(Entrant { total: row.optional(total, chess_value::points)?, ..listed.next().unwrap_or_default().into() })
    })?;
    let own_cell =
        |(row, &(_, column)): (&crate::input::row::Row, &(usize, Column))| round_robin::is_own_cell(row.text(column));
    if columns.len() == sheet.rows.len() && sheet.rows.iter().zip(&columns).all(own_cell) && columns.len() > 1 {
        return round_robin::event(entrants, &by_opponent(sheet, &columns)?, Settings::default(), notes);
    }
    let mut cards = entrants.iter_mut();
    sheet.each(|row| {
        let entrant = cards.next().expect("an entrant for each row");
        for &(round, column) in &columns {
            let (text, forms) = (row.text(column), "such as \"12:W\" or \"12w1\"");
            *entrant.slot(round) = entry(text).ok_or_else(|| {
                Error::new(format!("round {round}: {} is not an opponent and a result, {forms}", quoted(text)))
            })?;
        }
        Ok(())
    })?;
    // A final ranking names opponents by their place in it, whatever their starting numbers.
    let settings = Settings { rounds: last, ..Settings::default() };
    let by_place = |notes: &mut Notes| Event::new(settings.clone(), with_places_as_numbers(entrants.clone()), notes);
    if sheet.column(players::START_NO)?.is_none() {
        return by_place(notes);
    }
    Event::new(settings.clone(), entrants.clone(), notes).or_else(|error| by_place(notes).map_err(|_| error))
}

fn with_places_as_numbers(mut entrants: Vec<Entrant>) -> Vec<Entrant> {
    let numbers: Vec<_> = entrants.iter().map(|entrant| entrant.player.start_no).collect();
    for entry in entrants.iter_mut().flat_map(|entrant| &mut entrant.card) {
        if let Entry::Game { opponent, .. } = entry {
            *opponent = numbers.get(usize::from(*opponent) - 1).copied().unwrap_or(*opponent);
        }
    }
    entrants
}

/// Cells such as `1`, or `1 ½` in a double round robin.
fn by_opponent(sheet: &Sheet, columns: &[(usize, Column)]) -> Result<Vec<round_robin::Meetings>> {
    sheet.each(|row| {
        let games = |&(_, column): &(usize, Column)| {
            let text = row.text(column);
            let marks = if round_robin::is_own_cell(text) { String::new() } else { one_mark_each(text) };
            let games =
                marks.chars().map(|mark| verdict(mark).map(|verdict| (None, verdict))).collect::<Option<Vec<_>>>();
            games.ok_or_else(|| Error::new(format!("{} is not a result such as 1, ½ or 0", quoted(text))))
        };
        columns.iter().map(games).collect()
    })
}

fn one_mark_each(text: &str) -> String {
    text.to_lowercase()
        .replace(',', ".")
        .replace("0.5", "½")
        .replace("1/2", "½")
        .replace(".0", "")
        .replace('\u{2013}', "-")
        .replace(' ', "")
}

fn verdict(mark: char) -> Option<Verdict> {
    Some(match mark {
        '1' | 'w' => Verdict::Played(Outcome::Win),
        '½' | '=' | 'd' => Verdict::Played(Outcome::Draw),
        '0' | 'l' => Verdict::Played(Outcome::Loss),
        '+' => Verdict::ForfeitWin,
        '-' => Verdict::ForfeitLoss,
        _ => return None,
    })
}

/// `27:W` or `27w1`; without an opponent `0:=` or `-½`.
fn entry(text: &str) -> Option<Entry<u16>> {
    // Wall charts write the result first, as US Chess does: `W27`, or `H---` for a bye.
    if text.starts_with(char::is_alphabetic)
        && let Some(entry) = uscf::entry(text.trim_end_matches('-'), "")
    {
        return Some(entry);
    }
    let text = one_mark_each(text);
    let (opponent, colour, result) = match (text.split_once(':'), text.split_once(['w', 'b', 's'])) {
        (Some((opponent, result)), _) => (opponent, None, result),
        _ if text == "bye" => ("", None, "1"),
        (_, Some((opponent, result))) if !opponent.is_empty() => (
            opponent,
            Some(if text[opponent.len()..].starts_with('w') { Colour::White } else { Colour::Black }),
            result,
        ),
        _ => ("", None, text.strip_prefix('-').unwrap_or(&text)),
    };
    let opponent: u16 = if opponent.is_empty() { 0 } else { opponent.parse().ok()? };
    let verdict = match result.chars().collect::<Vec<_>>()[..] {
        [] => Verdict::Pending,
        // SwissPerfect's mark for a draw that was not played.
        ['='] if colour.is_none() => Verdict::Unrated(Outcome::Draw),
        [mark] => verdict(mark)?,
        _ => return None,
    };
    Some(match (opponent, verdict, verdict.played()) {
        (1.., ..) => Entry::Game { opponent, colour, verdict },
        (_, Verdict::Pending, _) => Entry::Empty,
        (_, Verdict::ForfeitWin, _) | (.., Some(Outcome::Win)) => Entry::Bye(Bye::Allocated),
        (.., Some(Outcome::Draw)) => Entry::Bye(Bye::Half),
        _ => Entry::Bye(Bye::Zero),
    })
}
