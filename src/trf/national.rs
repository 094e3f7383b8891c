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
}

impl NationalRatings {
    /// Reads the record if it is one of these, and keeps it among the `others`.
    pub fn take(&mut self, code: &str, record: &Columns, others: &mut Vec<String>) -> bool {
        let is_federation = code.len() == 3
            && code.bytes().all(|letter| letter.is_ascii_alphabetic())
            && !code.starts_with("XX")
            && !code.starts_with("BB");
        if code == "172" {
            self.ranking = Some((record.get(5, 7).to_uppercase(), record.rest(8).to_uppercase()));
        } else if is_federation
            && let (Ok(number), Ok(Some(rating))) =
                (chess_value::start_no(record.get(5, 8)), chess_value::rating(record.get(49, 52)))
        {
            self.ratings.insert((code.into(), number), rating);
        } else {
            return false;
        }
        others.push(record.tail(1).into());
        true
    }

    /// Gives each player the rating that the event ranks them by.
    pub fn apply(&self, entrants: &mut [Entrant], notes: &mut Notes) {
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
                notes.info(format!("some ratings are the national ones of {federation}, as record 172 says"));
            }
        }
    }
}
