//! TRF-2026's national ratings, and record 172, which says how they rank the players beside FIDE's.

use std::collections::HashMap;

use super::columns::Columns;
use crate::chess::Entrant;
use crate::input::chess_value;
use crate::model::Notes;

#[derive(Default)]
pub struct NationalRatings {
    /// The federation and the method that record 172 names.
    ranking: Option<(String, String)>,
    /// By federation and starting number.
    ratings: HashMap<(String, u16), u16>,
    /// The records, by starting number.
    lines: HashMap<u16, Vec<String>>,
}

impl NationalRatings {
    /// Reads the record if it is one of these, and keeps record 172 among the `others`.
    pub fn take(&mut self, code: &str, record: &Columns, others: &mut Vec<String>) -> bool {
        let is_federation = code.len() == 3
            && code.bytes().all(|letter| letter.is_ascii_alphabetic())
            && !code.starts_with("XX")
            && !code.starts_with("BB");
        if code == "172" {
            self.ranking = Some((record.get(5, 7).to_uppercase(), record.rest(8).to_uppercase()));
            others.push(record.tail(1).into());
        } else if is_federation
            && let (Ok(number), Ok(rating)) =
                (chess_value::start_no(record.get(5, 8)), chess_value::rating(record.get(49, 52)))
        {
            self.ratings.extend(rating.map(|rating| ((code.into(), number), rating)));
            self.lines.entry(number).or_default().push(record.tail(1).into());
        } else {
            return false;
        }
        true
    }

    /// Gives each player the rating that the event ranks them by.
    pub fn apply(&self, entrants: &mut [Entrant], notes: &mut Notes) {
        for Entrant { player, .. } in entrants.iter_mut() {
            player.national_lines = self.lines.get(&player.start_no).cloned().unwrap_or_default();
        }
        let Some((federation, method)) = &self.ranking else { return };
        for Entrant { player, .. } in entrants {
            let (fide, national) = (player.rating, self.ratings.get(&(federation.clone(), player.start_no)).copied());
            player.rating = match method.as_str() {
                "NRO" => national,
                "NIDOF" => national.or(fide),
                "FIDON" => fide.or(national),
                "HBFN" => fide.max(national),
                "LBFN" => fide.into_iter().chain(national).min(),
                _ => fide,
            };
            if player.rating != fide {
                player.fide_rating = Some(fide);
                notes.info(format!("some ratings are the national ones of {federation}, as record 172 says"));
            }
        }
    }
}
