//! What-ifs: results that the user imposes on games still to be played.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::names::quoted;
use super::{Error, Outcome, Result};

/// One what-if: `A>B`, `A<B`, `A=B`, any of them with `@WEEK`, `A wins out` or `A loses out`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Force {
    text: String,
    pub side: String,
    /// `None` means every remaining opponent.
    pub opponent: Option<String>,
    /// The result for `side`.
    pub outcome: Outcome,
    /// The week, or in chess the round.
    pub week: Option<u16>,
}

impl FromStr for Force {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let malformed = || {
            let forms = "'A>B', 'A=B' for a tie, 'A>B@WEEK', 'A wins out' or 'A loses out'";
            Error::new(format!("cannot read the what-if {}; write {forms}", quoted(text)))
        };
        let (body, week) = match text.rsplit_once('@') {
            Some((body, week)) => (body.trim(), Some(week.trim().parse().map_err(|_| malformed())?)),
            None => (text.trim(), None),
        };
        let run =
            [("wins out", Outcome::Win), ("loses out", Outcome::Loss)].into_iter().find_map(|(words, outcome)| {
                let (side, tail) = body.split_at_checked(body.len().checked_sub(words.len())?)?;
                tail.replace('-', " ").eq_ignore_ascii_case(words).then_some((side, "*", outcome))
            });
        let single = [('>', Outcome::Win), ('<', Outcome::Loss), ('=', Outcome::Draw)]
            .into_iter()
            .find_map(|(sign, outcome)| body.split_once(sign).map(|(side, other)| (side, other.trim(), outcome)));
        let (side, opponent, outcome) = run.or(single).ok_or_else(malformed)?;
        let side = side.trim_matches([' ', ':', '=']);
        if side.is_empty() || opponent.is_empty() {
            return Err(malformed());
        }
        let opponent = (opponent != "*").then(|| opponent.to_owned());
        Ok(Self { text: text.trim().to_owned(), side: side.to_owned(), opponent, outcome, week })
    }
}

impl Display for Force {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// An unplayed game that a [`Force`] may name.
#[derive(Debug, Clone, Copy)]
pub struct OpenGame<Id> {
    pub week: u16,
    /// The home team, or White.
    pub first: Id,
    pub second: Id,
}

/// The outcome imposed on each of `games`. `unit` is "week" or "round", for messages.
pub fn resolve<Id: Copy + PartialEq>(
    forces: &[Force],
    games: &[OpenGame<Id>],
    unit: &str,
    find: impl Fn(&str) -> Result<Id>,
) -> Result<Vec<Option<Outcome>>> {
    let mut imposed: Vec<Option<(Outcome, &Force)>> = vec![None; games.len()];
    for force in forces {
        let side = find(&force.side)?;
        let opponent = force.opponent.as_deref().map(&find).transpose()?;
        let meets = |a: Id, b: Id| a == side && opponent.is_none_or(|opponent| opponent == b);
        let named = |game: &OpenGame<Id>| {
            force.week.is_none_or(|week| week == game.week)
                && (meets(game.first, game.second) || meets(game.second, game.first))
        };
        let found: Vec<usize> = (0..games.len()).filter(|&i| named(&games[i])).collect();
        if found.is_empty() {
            return Err(Error::new(format!("'{force}' matches no game that is still to be played")));
        }
        if opponent.is_some() && force.week.is_none() && found.len() > 1 {
            let weeks: Vec<_> = found.iter().map(|&i| games[i].week.to_string()).collect();
            return Err(Error::new(format!(
                "'{force}' matches games in {unit}s {}; say which {unit}, as in '{force}@{}'",
                weeks.join(" and "),
                weeks[0]
            )));
        }
        for i in found {
            let outcome = if games[i].first == side { force.outcome } else { force.outcome.reversed() };
            if let Some((_, other)) = imposed[i].filter(|(earlier, _)| *earlier != outcome) {
                let week = games[i].week;
                return Err(Error::new(format!("'{other}' and '{force}' disagree about a game in {unit} {week}")));
            }
            imposed[i] = Some((outcome, force));
        }
    }
    Ok(imposed.into_iter().map(|entry| entry.map(|(outcome, _)| outcome)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use Outcome::{Draw, Loss, Win};

    fn impose(texts: &[&str]) -> Result<Vec<Option<Outcome>>> {
        let games =
            [(1, 'A', 'B'), (2, 'C', 'A'), (3, 'B', 'A')].map(|(week, first, second)| OpenGame { week, first, second });
        let forces = texts.iter().map(|text| text.parse()).collect::<Result<Vec<Force>>>()?;
        resolve(&forces, &games, "week", |name| Ok(name.parse::<char>().unwrap()))
    }

    #[test]
    fn results_are_turned_to_the_home_side() {
        assert_eq!(impose(&["A > C", "A=B@3"]).unwrap(), [None, Some(Loss), Some(Draw)]);
        assert_eq!(impose(&["A Wins Out"]).unwrap(), [Some(Win), Some(Loss), Some(Loss)]);
        assert_eq!(impose(&["C loses out"]).unwrap(), [None, Some(Loss), None]);
    }

    #[test]
    fn unclear_what_ifs_are_refused() {
        let message = |texts| impose(texts).unwrap_err().to_string();
        assert!(message(&["A>B"]).contains("weeks 1 and 3"));
        assert!(message(&["A wins out", "C>A"]).contains("disagree about a game in week 2"));
        assert!(message(&["B>C"]).contains("matches no game"));
        assert!(message(&["A beats B"]).contains("cannot read"));
    }
}
