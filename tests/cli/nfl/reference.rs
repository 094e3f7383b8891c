//! Known answers on the reference data.

use std::collections::BTreeMap;

use super::{team, words};
use crate::support::{Desk, Record, number, records, reference};

fn table(name: &str) -> Vec<Record> {
    records(&std::fs::read_to_string(reference(name)).unwrap())
}

fn on_games(command: &str) -> Vec<Record> {
    Desk::new().csv(&[&words(command)[..], &[&reference("nfl/games.csv")]].concat())
}

#[test]
#[ignore = "needs the reference data"]
fn standings_match_every_real_season() {
    let expected = table("nfl/standings.csv");
    assert_eq!(expected.len(), 24 * 32);
    for season in expected.chunk_by(|a, b| a["season"] == b["season"]) {
        let ours = on_games(&format!("standings --season {}", season[0]["season"]));
        for line in season {
            let code = line["team"].replace("STL", "LA").replace("SD", "LAC").replace("OAK", "LV");
            for column in ["wins", "losses", "ties", "div_rank", "seed", "draft_rank"] {
                if column != "draft_rank" || !line[column].is_empty() {
                    assert_eq!(team(&ours, &code)[column], line[column], "{column} of {line:?}");
                }
            }
        }
    }
}

#[test]
#[ignore = "needs the reference data"]
fn standings_match_every_invented_season() {
    for (folder, count) in [("tiebreaks", 200), ("tiebreaks_restart", 20)] {
        let text = std::fs::read_to_string(reference(&format!("nfl/{folder}/games.csv"))).unwrap();
        let (header, rows) = text.split_once('\n').unwrap();
        let mut cases: BTreeMap<&str, String> = BTreeMap::new();
        rows.lines().for_each(|row| *cases.entry(&row[..4]).or_insert(header.into()) += &format!("\n{row}"));
        assert_eq!(cases.len(), count);
        let desk = Desk::new();
        for case in table(&format!("nfl/{folder}/expected.csv")).chunk_by(|a, b| a["case"] == b["case"]) {
            let ours = desk.write("case.csv", &cases[case[0]["case"].as_str()]).csv(&["standings", "case.csv"]);
            for line in case {
                let found = team(&ours, &line["team"].replace("STL", "LA").replace("SD", "LAC").replace("OAK", "LV"));
                for column in ["div_rank", "conf_rank", "seed"] {
                    assert!(
                        column == "conf_rank" && line[column].is_empty() || found[column] == line[column],
                        "{column} of {line:?}: {found:?}"
                    );
                }
            }
        }
    }
}

#[test]
#[ignore = "needs the reference data"]
fn the_538_profile_reproduces_the_published_probabilities() {
    let file = reference("nfl/fivethirtyeight.csv");
    let ours = Desk::new().csv(&["replay", &file, "--ratings", &file, "--profile", "nfl-538", "--per-game"]);
    let ours: BTreeMap<_, _> =
        ours.iter().map(|game| ((game["date"].clone(), game["home_team"].clone()), game)).collect();
    let published = table("nfl/fivethirtyeight.csv");
    assert_eq!(ours.len(), published.len());
    for game in published {
        let home = game["team1"].replace("WSH", "WAS").replace("OAK", "LV").replace("LAR", "LA");
        let gap = number(ours[&(game["date"].clone(), home)], "home_prob") - number(&game, "elo_prob1");
        assert!(gap.abs() < 1e-5, "{game:?} is off by {gap}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn the_default_models_brier_scores_are_those_in_the_manual() {
    for (lines, stated) in [("none", 0.2196), ("past", 0.2154), ("all", 0.2105)] {
        let rows = on_games(&format!("backtest --from 2018 --to 2024 --against nfl-538,nfl-classic --lines {lines}"));
        assert!(rows[0]["games"] == "1942" && (number(&rows[0], "brier") - stated).abs() < 5e-5, "{:?}", rows[0]);
        for (row, published) in rows[1..].iter().zip([0.2237, 0.2317, 0.2101]) {
            assert!((number(row, "brier") - published).abs() < 6e-5, "{row:?}");
        }
    }
}

#[test]
#[ignore = "needs the reference data"]
fn season_odds_are_calibrated() {
    let rows = on_games("backtest --from 2010 --to 2025 --against nfl-538 --show odds");
    assert_eq!(rows.len(), 8);
    for (ours, plain) in rows[..4].iter().zip(&rows[4..]) {
        assert!((0.76..=0.84).contains(&number(ours, "coverage")), "{ours:?}");
        assert!(number(ours, "playoff_brier") < number(plain, "playoff_brier"), "{ours:?} against {plain:?}");
    }
    assert!(number(&rows[0], "playoff_brier") < 0.2084, "{:?}", rows[0]);
    assert!(number(&rows[0], "season_end_title_log_loss") < number(&rows[4], "season_end_title_log_loss"));
}

#[test]
#[ignore = "needs the reference data"]
fn the_shipped_numbers_are_what_fit_writes() {
    let desk = Desk::new();
    desk.run(&["fit", &reference("nfl/games.csv"), "--until", "2017", "--output", "fitted.toml"]);
    assert_eq!(desk.read("fitted.toml"), desk.run(&["profile", "nfl"]));
}

#[test]
#[ignore = "needs the reference data"]
fn real_rest_days_and_injuries_are_told_apart() {
    for (moment, code, starter, goal, least) in [
        ("--season 2024 --after-week 18", "KC", "Patrick Mahomes", "champion", 0.09),
        ("--season 2025 --after-week 17", "PHI", "Jalen Hurts", "champion", 0.055),
        ("--season 2017 --after-week 17", "PHI", "Nick Foles", "champion", 0.05),
        ("--season 2026", "KC", "Patrick Mahomes", "playoffs", 0.6),
    ] {
        let rows = on_games(&format!("simulate --sims 4000 {moment}"));
        assert!(team(&rows, code)["starter"] == starter && number(team(&rows, code), goal) > least, "{moment}");
    }
}
