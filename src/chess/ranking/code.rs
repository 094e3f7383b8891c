//! The tie-breaks by name.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::chess::{Event, System};
use crate::model::Remedy;
use crate::model::names::{key, quoted};
use crate::model::{Error, Notes, Result};
use crate::profile::chess::ChessRules;

/// How many of the lowest and of the highest contributions are left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cut(pub usize, pub usize);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tiebreak {
    Buchholz(Cut),
    ForeBuchholz(Cut),
    OpponentsBuchholz,
    SonnebornBerger(Cut),
    Koya,
    DirectEncounter,
    Wins,
    WinsPlayed,
    BlackGames,
    BlackWins,
    Progressive(Cut),
    RoundsElected,
    Opposition(Cut),
    Performance,
    PerfectPerformance,
    OpponentsPerformance,
    OpponentsPerfectPerformance,
    StartNumber,
    ModifiedMedian,
    Solkoff,
    Cumulative,
    OpponentsCumulative,
}

/// Each tie-break's code, and then its other names.
const NAMES: [(&[&str], Tiebreak); 34] = {
    use Tiebreak::*;
    [
        (&["BH", "buchholz"], Buchholz(Cut(0, 0))),
        (&["BH-C1"], Buchholz(Cut(1, 0))),
        (&["BH-C2"], Buchholz(Cut(2, 0))),
        (&["BH-M1"], Buchholz(Cut(1, 1))),
        (&["BH-M2"], Buchholz(Cut(2, 2))),
        (&["FB"], ForeBuchholz(Cut(0, 0))),
        (&["FB-C1"], ForeBuchholz(Cut(1, 0))),
        (&["FB-C2"], ForeBuchholz(Cut(2, 0))),
        (&["AOB"], OpponentsBuchholz),
        (&["SB", "sonneborn-berger"], SonnebornBerger(Cut(0, 0))),
        (&["SB-C1"], SonnebornBerger(Cut(1, 0))),
        (&["SB-C2"], SonnebornBerger(Cut(2, 0))),
        (&["KS", "koya"], Koya),
        (&["DE", "direct-encounter"], DirectEncounter),
        (&["WIN", "wins"], Wins),
        (&["WON"], WinsPlayed),
        (&["BPG"], BlackGames),
        (&["BWG"], BlackWins),
        (&["PS", "progressive"], Progressive(Cut(0, 0))),
        (&["PS-C1"], Progressive(Cut(1, 0))),
        (&["REP", "GE"], RoundsElected),
        (&["ARO"], Opposition(Cut(0, 0))),
        (&["ARO-C1"], Opposition(Cut(1, 0))),
        (&["ARO-C2"], Opposition(Cut(2, 0))),
        (&["ARO-M1"], Opposition(Cut(1, 1))),
        (&["TPR"], Performance),
        (&["PTP"], PerfectPerformance),
        (&["APRO"], OpponentsPerformance),
        (&["APPO"], OpponentsPerfectPerformance),
        (&["TPN"], StartNumber),
        (&["MM", "modified-median", "mod-med"], ModifiedMedian),
        (&["SOLK", "solkoff"], Solkoff),
        (&["CUM", "cumulative"], Cumulative),
        (&["OCUM", "cumulative-of-opposition", "opposition-cumulative", "cum-opp"], OpponentsCumulative),
    ]
};

impl FromStr for Tiebreak {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let typed = key(text);
        let found = NAMES.iter().find(|(names, _)| names.iter().any(|name| key(name) == typed));
        found.map(|&(_, tiebreak)| tiebreak).ok_or_else(|| {
            let codes = NAMES.map(|(names, _)| names[0]).join(", ");
            Error::new(format!("{} is not a tie-break; the codes are {codes}", quoted(text)))
        })
    }
}

impl Display for Tiebreak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES.iter().find(|(_, tiebreak)| tiebreak == self).map_or("", |(names, _)| names[0]))
    }
}

impl Tiebreak {
    /// The decimals that its values need.
    pub fn decimals(self) -> usize {
        use Tiebreak::*;
        match self {
            SonnebornBerger(_) | OpponentsBuchholz => 2,
            Buchholz(_) | ForeBuchholz(_) | Koya | Progressive(_) => 1,
            ModifiedMedian | Solkoff | Cumulative | OpponentsCumulative => 1,
            _ => 0,
        }
    }

    fn uses_ratings(self) -> bool {
        use Tiebreak::*;
        matches!(
            self,
            Opposition(_) | Performance | PerfectPerformance | OpponentsPerformance | OpponentsPerfectPerformance
        )
    }
}

/// The edition of FIDE's rules. They differ in what a player's own unplayed rounds are worth.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub enum TiebreakEdition {
    August2024,
    #[default]
    March2026,
}

/// How an event is ranked.
#[derive(Debug, Clone)]
pub struct TiebreakRules {
    pub order: Vec<Tiebreak>,
    pub edition: TiebreakEdition,
    /// What an unrated opponent counts as.
    pub unrated: u16,
}

impl TiebreakRules {
    /// The `listed` tie-breaks, or else the file's, or else the profile's for this kind of event.
    pub fn choose(event: &Event, listed: &[Tiebreak], profile: &ChessRules, notes: &mut Notes) -> Result<Self> {
        let swiss = event.system() == System::Swiss;
        let usual = if swiss { &profile.swiss_tiebreaks } else { &profile.round_robin_tiebreaks };
        let codes = if event.settings.tiebreaks.is_empty() { usual } else { &event.settings.tiebreaks };
        let order = match listed {
            [] => codes.iter().map(|code| code.parse()).collect::<Result<_>>().map_err(|cause| {
                cause
                    .reworded(|why| format!("{why}\nthe file or the profile lists it"))
                    .in_input()
                    .remedy(Remedy::Tiebreaks)
            })?,
            listed => listed.to_vec(),
        };
        let unrated = profile.unrated_opponent.0.round() as u16;
        if order.iter().any(|step| step.uses_ratings()) && event.players().iter().any(|player| player.rating.is_none())
        {
            notes.info(format!("unrated opponents count as {unrated} in the tie-breaks"));
        }
        if !swiss && order.iter().any(|step| matches!(step, Tiebreak::Buchholz(_))) {
            notes.warn("Buchholz is not meant for a round robin, where everyone has the same opponents");
        }
        Ok(Self { order, edition: TiebreakEdition::default(), unrated })
    }
}

/// A chess tie-break, parsed from its code, such as `BH-C1`. It displays and serialises as that code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TiebreakCode(pub(crate) Tiebreak);

impl FromStr for TiebreakCode {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse().map(Self)
    }
}

impl Display for TiebreakCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl serde::Serialize for TiebreakCode {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
