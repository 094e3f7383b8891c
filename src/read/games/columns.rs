//! What the columns of a file of games are called, by us and by the sites that people get them from.

use crate::input::row::Names;
use crate::model::names::key;

/// A game's first side: at home or, under the last few names, the winner.
pub const FIRST: Names = &[
    "home_team",
    "home",
    "team_home",
    "home tm",
    "home/neutral",
    "home team name",
    "team1",
    "team a",
    "home club",
    "host",
    "winner/tie",
    "winner",
    "winning team",
];
pub const SECOND: Names = &[
    "away_team",
    "away",
    "team_away",
    "vis tm",
    "visitor/neutral",
    "away team name",
    "team2",
    "team b",
    "away club",
    "visitor",
    "visiting team",
    "road team",
    "guest",
    "loser/tie",
    "loser",
    "losing team",
];
pub const WINNER: Names = FIRST.split_at(FIRST.len() - 3).1;
/// The columns that every file of games has.
pub const REQUIRED: &[Names] = &[FIRST, SECOND];

/// Pairs have the first side's names first.
pub type Sides = [Names; 2];

pub const SCORES: Sides = [
    &[
        "home_score",
        "score1",
        "score a",
        "score_home",
        "home_team_score",
        "home points",
        "home pts",
        "pts_home",
        "home goals",
        "home_team_goal",
        "goals_home",
        "fthg",
        "hg",
        "hgoal",
    ],
    &[
        "away_score",
        "score2",
        "score b",
        "score_away",
        "away_team_score",
        "away points",
        "away pts",
        "pts_away",
        "away goals",
        "away_team_goal",
        "goals_away",
        "ftag",
        "ag",
        "vgoal",
        "visitor score",
        "visitor pts",
    ],
];
pub const WINNER_SCORES: Sides =
    [&["winner_score", "ptsw", "wpts", "winner points"], &["loser_score", "ptsl", "lpts", "loser points"]];
/// One name for two columns, which come in the order of the teams'.
pub const TWIN_SCORES: Names = &["pts", "points", "score", "goals", "g"];
/// The same as pandas saves them.
pub const RENAMED_TWINS: Sides = [&["pts", "g"], &["pts.1", "g.1"]];
/// Both scores in one cell, such as `2 - 0`.
pub const WHOLE_SCORE: Names = &["score", "result", "ft", "final score", "full time"];
/// Whether the first side was away: `@`, `N` or nothing. Pro-Football-Reference gives it no heading.
pub const AT: Names = &["at"];

pub const SEASON: Names = &["season", "schedule season", "year"];
pub const WEEK: Names = &["week", "wk", "round", "round number", "matchday", "matchweek", "gameweek", "schedule week"];
pub const DATE: Names = &["gameday", "date", "game date", "match date", "schedule date"];
pub const GAME_TYPE: Names = &["game_type", "season_type"];
pub const PLAYOFF: Names = &["playoff", "playoffs", "playoff game", "schedule_playoff", "is playoff", "postseason"];
pub const LOCATION: Names = &["location", "site", "venue"];
pub const NEUTRAL: Names =
    &["neutral", "neutral site", "neutral venue", "neutral field", "neutral ground", "stadium_neutral", "is neutral"];
pub const DIVISION: Names = &["division", "div", "tier", "league", "competition"];
pub const REST: Sides = [&["home_rest"], &["away_rest"]];
pub const SPREAD: Names = &["spread_line"];
pub const TOTAL: Names = &["total_line"];
pub const KICKOFF: Names = &["gametime"];
pub const MONEYLINES: Sides = [&["home_moneyline"], &["away_moneyline"]];
pub const STARTER_IDS: Sides = [&["home_qb_id"], &["away_qb_id"]];
pub const STARTER_NAMES: Sides = [&["home_qb_name", "home_qb", "qb1"], &["away_qb_name", "away_qb", "qb2"]];

/// Not read from a file of games, where it is as likely to be a record of old forecasts.
pub const HOME_PROB: Names = &["home_prob"];

/// Parts of a heading that suggest that leaving the column out could change the answer.
pub const MATTERS: &[&str] =
    &["neutral", "playoff", "postseason", "forfeit", "status", "postponed", "cancel", "void", "deduct"];
/// The same in a league, where some of the games may belong to another table.
pub const MATTERS_IN_LEAGUE: &[&str] = &["group", "pool", "stage", "section", "conference", "flight", "division"];

/// Whether a column with this key is read, or looked at.
pub fn is_wanted(heading: &str) -> bool {
    let single = [
        FIRST,
        SECOND,
        TWIN_SCORES,
        WHOLE_SCORE,
        AT,
        SEASON,
        WEEK,
        DATE,
        GAME_TYPE,
        PLAYOFF,
        LOCATION,
        NEUTRAL,
        DIVISION,
        SPREAD,
        HOME_PROB,
        TOTAL,
        KICKOFF,
    ];
    let mut names = single
        .into_iter()
        .chain(
            [SCORES, WINNER_SCORES, RENAMED_TWINS, REST, MONEYLINES, STARTER_IDS, STARTER_NAMES].into_iter().flatten(),
        )
        .flatten();
    heading.is_empty()
        || names.any(|name| key(name) == heading)
        || MATTERS.iter().chain(MATTERS_IN_LEAGUE).any(|word| heading.contains(word))
}
