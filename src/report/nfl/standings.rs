//! The standings table.

use super::record;
use crate::nfl::Season;
use crate::nfl::standings::{Reason, Standing, Standings, Tiebreak};
use crate::profile::nfl::{DIVISION_SIZE, Step};
use crate::report::{Answer, Style, Table};

fn words(reason: Reason) -> &'static str {
    match reason {
        Reason::Step(Step::HeadToHead | Step::HeadToHeadSweep) => "head-to-head",
        Reason::Step(Step::DivisionRecord) => "division record",
        Reason::Step(Step::ConferenceRecord) => "conference record",
        Reason::Step(Step::CommonGames | Step::CommonGamesMinFour) => "common games",
        Reason::Step(Step::StrengthOfVictory) => "strength of victory",
        Reason::Step(Step::StrengthOfSchedule) => "strength of schedule",
        Reason::Step(Step::PointsRankInConference) => "points rank in conference",
        Reason::Step(Step::PointsRankInLeague) => "points rank in league",
        Reason::Step(Step::NetPointsInCommonGames) => "net points in common games",
        Reason::Step(Step::NetPointsInConference) => "net points in conference",
        Reason::Step(Step::NetPoints) => "net points",
        Reason::DivisionRank => "division rank",
        Reason::Coin => "coin toss",
    }
}

fn steps(tiebreak: &Tiebreak) -> Option<String> {
    let steps: Vec<_> = tiebreak.reasons.iter().map(|&reason| words(reason)).collect();
    (!steps.is_empty()).then(|| steps.join(", then "))
}

pub fn answer(season: &Season, standings: &Standings) -> Answer {
    let mut lines: Vec<&Standing> = standings.lines.iter().collect();
    lines.sort_by_key(|line| (line.team / DIVISION_SIZE, line.division_rank));
    let explain = |race: &str, tiebreak: &Tiebreak| {
        let over: Vec<_> = tiebreak.over.iter().map(|&team| season.name(team)).collect();
        steps(tiebreak).map(|steps| format!("{race}: over {} on {steps}", over.join(", ")))
    };
    let tiebreak = |line: &&Standing| {
        let both = [explain("division", &line.division_tiebreak), explain("conference", &line.conference_tiebreak)];
        both.into_iter().flatten().reduce(|division, conference| format!("{division}; {conference}"))
    };
    let divisions = &season.rules.divisions;
    let table = Table::of(&lines)
        .column("team", "Team", Style::Text, |line| season.name(line.team))
        .data("wins", |line| line.wins)
        .data("losses", |line| line.losses)
        .data("ties", |line| line.ties)
        .shown("W-L", Style::Text, |line| record(line))
        .shown("Pct", Style::Fixed(3), |line| line.percentage)
        .shown("Net", Style::Signed(0), |line| i64::from(line.points_for) - i64::from(line.points_against))
        .data("div_rank", |line| line.division_rank)
        .column("seed", "Seed", Style::Right, |line| line.seed)
        .column("draft_rank", "Draft", Style::Right, |line| line.draft_rank)
        .data("tiebreak", tiebreak)
        .shown("Division tie", Style::Text, |line| steps(&line.division_tiebreak))
        .shown("Seed tie", Style::Text, |line| line.seed.and(steps(&line.conference_tiebreak)))
        .data("conf", |line| divisions.conference_of(line.team))
        .data("division", |line| divisions.division_of(line.team))
        .data("conf_rank", |line| line.conference_rank)
        .data("pct", |line| line.percentage)
        .data("points_for", |line| line.points_for)
        .data("points_against", |line| line.points_against)
        .grouped(|line| divisions.division_of(line.team))
        .finish();
    let mut answer = Answer::new(season.schedule.dated_title("standings"), table);
    if !standings.is_final {
        answer =
            answer.remark("Seeds and draft order are as things stand: playoff teams count as losing their next game.");
    }
    if standings.used_coin() {
        answer =
            answer.remark("A seeded coin stood in for net touchdowns, which scores do not give; --seed changes it.");
    }
    let tossed: Vec<_> = lines.iter().filter(|line| line.draft_by_coin).map(|line| season.name(line.team)).collect();
    if !tossed.is_empty() && season.schedule.last_played_week() > 0 {
        answer = answer.remark(format!("A seeded coin ordered the draft picks of {}.", tossed.join(", ")));
    }
    answer
}
