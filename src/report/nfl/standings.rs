//! The standings table.

use crate::report::{Columns, Printout, Style, Tabular};
use crate::results::{NflStanding, NflStandings, TiebreakReason, TiebreakStep, TiebreakWon};

fn words(reason: TiebreakReason) -> &'static str {
    match reason {
        TiebreakReason::Step(TiebreakStep::HeadToHead | TiebreakStep::HeadToHeadSweep) => "head-to-head",
        TiebreakReason::Step(TiebreakStep::DivisionRecord) => "division record",
        TiebreakReason::Step(TiebreakStep::ConferenceRecord) => "conference record",
        TiebreakReason::Step(TiebreakStep::CommonGames | TiebreakStep::CommonGamesMinFour) => "common games",
        TiebreakReason::Step(TiebreakStep::StrengthOfVictory) => "strength of victory",
        TiebreakReason::Step(TiebreakStep::StrengthOfSchedule) => "strength of schedule",
        TiebreakReason::Step(TiebreakStep::PointsRankInConference) => "points rank in conference",
        TiebreakReason::Step(TiebreakStep::PointsRankInLeague) => "points rank in league",
        TiebreakReason::Step(TiebreakStep::NetPointsInCommonGames) => "net points in common games",
        TiebreakReason::Step(TiebreakStep::NetPointsInConference) => "net points in conference",
        TiebreakReason::Step(TiebreakStep::NetPoints) => "net points",
        TiebreakReason::DivisionRank => "division rank",
        TiebreakReason::Coin => "coin toss",
    }
}

fn steps(won: &TiebreakWon) -> String {
    won.reasons.iter().map(|&reason| words(reason)).collect::<Vec<_>>().join(", then ")
}

fn tiebreaks(line: &NflStanding) -> Option<String> {
    let explain = |race, won: &Option<TiebreakWon>| {
        won.as_ref().map(|won| format!("{race}: over {} on {}", won.over.join(", "), steps(won)))
    };
    let both = [explain("division", &line.division_tiebreak), explain("conference", &line.conference_tiebreak)];
    both.into_iter().flatten().reduce(|division, conference| format!("{division}; {conference}"))
}

impl Tabular for NflStandings {
    fn printout(&self) -> Printout {
        let table = Columns::of(&self.teams)
            .column("team", "Team", Style::Text, |line| line.team.as_str())
            .data("wins", |line| line.record.wins)
            .data("losses", |line| line.record.losses)
            .data("ties", |line| line.record.ties)
            .shown("W-L", Style::Text, |line| line.record.to_string())
            .shown("Pct", Style::Fixed(3), |line| line.percentage)
            .shown("Net", Style::Signed(0), |line| i64::from(line.points_for) - i64::from(line.points_against))
            .data("div_rank", |line| line.division_rank)
            .column("seed", "Seed", Style::Right, |line| line.seed)
            .column("draft_rank", "Draft", Style::Right, |line| line.draft_rank)
            .data("tiebreak", tiebreaks)
            .shown("Division tie", Style::Text, |line| line.division_tiebreak.as_ref().map(steps))
            .shown("Seed tie", Style::Text, |line| line.seed.and(line.conference_tiebreak.as_ref().map(steps)))
            .data("conf", |line| line.conference.as_str())
            .data("division", |line| line.division.as_str())
            .data("conf_rank", |line| line.conference_rank)
            .data("pct", |line| line.percentage)
            .data("points_for", |line| line.points_for)
            .data("points_against", |line| line.points_against)
            .grouped(|line| line.division.clone());
        let tossed: Vec<_> =
            self.teams.iter().filter(|line| line.draft_by_coin).map(|line| line.team.as_str()).collect();
        let has_tosses = !tossed.is_empty() && self.as_of.last_played_week > 0;
        Printout::new(self.as_of.dated_title("standings"), table.finish())
            .remarks(
                (!self.is_final).then_some(
                    "Seeds and draft order are as things stand: playoff teams count as losing their next game.",
                ),
            )
            .remarks(self.used_coin.then_some(
                "A seeded coin stood in for net touchdowns, which scores do not give; another seed changes it.",
            ))
            .remarks(has_tosses.then(|| format!("A seeded coin ordered the draft picks of {}.", tossed.join(", "))))
    }
}
