//! Values that several chess formats share.

use crate::chess::log::Ending;
use crate::chess::{Points, Verdict};
use crate::model::names::{key, printable, quoted};
use crate::model::{Error, Outcome, Result, limits};
use crate::read::{ratings, value};

/// The name with single spaces and no control codes.
pub fn tidy(name: &str) -> String {
    printable(name).split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn start_no(text: &str) -> Result<u16> {
    value::whole(text, 1, limits::PLAYERS as i64).map(|number| number as u16)
}

pub fn round(text: &str) -> Result<usize> {
    value::whole(text, 1, limits::ROUNDS as i64).map(|round| round as usize)
}

pub fn points(text: &str) -> Result<Points> {
    let tenths = value::number(text)? * 10.0;
    if (tenths - tenths.round()).abs() > 1e-6 || !(0.0..10_000.0).contains(&tenths) {
        return Err(Error::new(format!("{} is not a score from 0 to 999.9 with one decimal", quoted(text))));
    }
    Ok(Points(tenths.round() as i32))
}

/// A rating, or `None` for any way of writing "unrated".
pub fn rating(text: &str) -> Result<Option<u16>> {
    if let Ok(plain @ (0 | 100..=5_000)) = text.parse::<u16>() {
        return Ok(Some(plain).filter(|&rating| rating > 0));
    }
    Ok(provisional_rating(text)?.0)
}

/// A rating and, from `1641P17` or `1641/17`, the games that it rests on.
pub fn provisional_rating(text: &str) -> Result<(Option<u16>, Option<u16>)> {
    let unrated = ["", "0", "00", "unr", "unrated", "ur", "nr", "new"].contains(&key(text).as_str());
    if unrated || value::is_missing(text) {
        return Ok((None, None));
    }
    let (rating, games) = text
        .split_once(['P', 'p', '/'])
        .filter(|(rating, _)| rating.starts_with(|c: char| c.is_ascii_digit()))
        .unwrap_or((text.trim_end_matches(['?', '*']), ""));
    let games = Some(games.trim()).filter(|games| !games.is_empty()).map(|games| value::whole(games, 0, 9_999));
    Ok((Some(ratings::rating(rating.trim())?.round() as u16), games.transpose()?.map(|games| games as u16)))
}

/// A result as PGN has it or as people type it. A lone number or word is White's.
pub fn ending(text: &str) -> Result<Ending> {
    use Outcome::{Draw, Loss, Win};
    use Verdict::{ForfeitLoss, ForfeitWin, Pending, Played, Unrated};
    let played = |outcome: Outcome| Ending::Game(Played(outcome), Played(outcome.reversed()));
    match text {
        "1-0" => return Ok(played(Win)),
        "0-1" => return Ok(played(Loss)),
        "1/2-1/2" => return Ok(played(Draw)),
        _ => {}
    }
    let plain = text.to_lowercase().replace(['\u{2013}', '\u{2014}', '\u{2212}', ':'], "-").replace(',', ".");
    let plain = plain.replace([' ', '\u{a0}', '(', ')'], "").replace("1/2", "½").replace("0.5", "½").replace(".5", "½");
    let plain = plain.replace(".0", "").replace("forfeit", "f").replace("default", "f").replace("ff", "f");
    let (result, rated) = plain.strip_suffix("unrated").map_or((plain.as_str(), true), |result| (result, false));
    let outcome = match result {
        "1-0" | "1" | "w" | "win" | "white" | "whitewins" | "whitewon" => Win,
        "0-1" | "0" | "b" | "l" | "loss" | "black" | "blackwins" | "blackwon" => Loss,
        "½-½" | "½" | "=" | "=-=" | "=/=" | "d" | "draw" | "drawn" | "tie" | "remis" => Draw,
        "+/-" | "+-" | "+--" | "+" | "1-0f" | "1f-0f" | "1f-0" => return Ok(Ending::Game(ForfeitWin, ForfeitLoss)),
        "-/+" | "-+" | "--+" | "0-1f" | "0f-1f" => return Ok(Ending::Game(ForfeitLoss, ForfeitWin)),
        "-/-" | "--" | "---" | "0-0" | "0-0f" | "0f-0f" => return Ok(Ending::Game(ForfeitLoss, ForfeitLoss)),
        "*" | "?" => return Ok(Ending::Game(Pending, Pending)),
        _ if value::is_missing(result) => return Ok(Ending::Game(Pending, Pending)),
        _ => {
            let forms = "1-0, 0-1 or 1/2-1/2; +/- or -/+ for a forfeit; * for a game not played yet";
            return Err(Error::new(format!("{} is not a result; write {forms}", quoted(text))));
        }
    };
    Ok(if rated { played(outcome) } else { Ending::Game(Unrated(outcome), Unrated(outcome.reversed())) })
}

/// The first whole numbers in a text such as `5.2` or `2013.03.??`; 0 where there is none.
pub fn digits<const N: usize>(text: &[u8]) -> [u16; N] {
    let mut runs = text.split(|byte| !byte.is_ascii_digit()).filter(|run| !run.is_empty());
    let number =
        |run: &[u8]| run.iter().fold(0u16, |sum, digit| sum.saturating_mul(10).saturating_add((digit - b'0').into()));
    [(); N].map(|()| runs.next().map_or(0, number))
}
