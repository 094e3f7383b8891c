//! The default model's inputs, `backtest` and `fit`.

use super::{desk_with, seasons, words};
use crate::support::{Desk, Record, number};

/// The bundled seasons with invented lines and starters. From week `altered` of 2019 on, the
/// results differ; from the week after, the lines and starters do too.
fn with_lines(altered: u8) -> Desk {
    let (header, rows) = seasons();
    let lines = rows.into_iter().enumerate().map(|(at, mut row)| {
        let week = if row[0] == "2019" { row[2].parse().unwrap() } else { 0 };
        if week >= altered && row[1] == "REG" {
            row.swap(5, 7);
        }
        let spread = (at * 7 % 13) as i32 - 4 + if week > altered { 9 } else { 0 };
        let starter = if week > altered || at % 9 == 0 { "Backup" } else { "Starter" };
        format!("{},{spread},{} {starter},{} Starter\n", row.join(","), row[6], row[4])
    });
    let desk = Desk::new();
    desk.write("games.csv", format!("{header},spread_line,home_qb_name,away_qb_name\n{}", lines.collect::<String>()));
    desk
}

fn forecasts(desk: &Desk, flags: &str) -> Vec<Record> {
    desk.csv(&words(&format!("replay games.csv --per-game {flags}")))
}

#[test]
fn later_results_and_lines_do_not_move_earlier_forecasts() {
    let (real, altered) = (with_lines(99), with_lines(10));
    for lines in ["none", "past", "all"] {
        let flags = format!("--lines {lines}");
        for (a, b) in forecasts(&real, &flags).iter().zip(&forecasts(&altered, &flags)) {
            let earlier = a["season"] != "2019" || number(a, "week") <= 10.0;
            assert_eq!(a["home_prob"] == b["home_prob"], earlier, "{lines}: {a:?}");
        }
    }
    let odds = |desk: &Desk| desk.csv(&words("simulate games.csv --after-week 9 --sims 500"));
    assert_eq!(odds(&real), odds(&altered));
}

#[test]
fn the_notes_name_the_inputs_that_were_used() {
    let notes = |desk: &Desk, lines: &str| desk.run_with_notes(&["replay", "games.csv", "--lines", lines]).1;
    let desk = with_lines(99);
    assert!(notes(&desk, "all").ends_with("quarterbacks, earlier weeks' lines, the game's own line\n"));
    assert!(notes(&desk, "past").ends_with("earlier weeks' lines\n"));
    assert!(notes(&desk, "none").ends_with("quarterbacks\n"));
    assert!(notes(&desk_with(|_| ()), "all").ends_with("scores, site\n"));
}

#[test]
fn a_named_starter_moves_only_his_teams_games() {
    let desk = with_lines(99);
    let flags = "--after-week 9 --lines none";
    let (usual, new) = (forecasts(&desk, flags), forecasts(&desk, &format!("{flags} --starter KC=new")));
    let this_week = usual.iter().zip(&new).filter(|(game, _)| game["season"] == "2019" && game["week"] == "10");
    for (usual, new) in this_week {
        let change = number(new, "home_prob") - number(usual, "home_prob");
        assert!(if usual["away_team"] == "KC" { change > 0.02 } else { change == 0.0 }, "{new:?}");
    }
    assert!(desk.fail(&["picks", "games.csv", "--starter", "KC=KC Strater"]).contains("did you mean \"KC Starter\""));
}

#[test]
fn backtest_scores_the_forecasts_that_replay_shows() {
    let desk = with_lines(99);
    let rows = desk.csv(&words("backtest games.csv --from 2018 --to 2018 --against nfl-538"));
    assert_eq!(rows.iter().map(|row| row["model"].as_str()).collect::<Vec<_>>(), ["nfl", "nfl-538", "market"]);
    let error = |game: &Record| {
        let result = (number(game, "home_score") - number(game, "away_score")).clamp(-1.0, 1.0);
        (number(game, "home_prob") - (result + 1.0) / 2.0).powi(2)
    };
    let brier =
        forecasts(&desk, "--lines all").iter().filter(|game| game["season"] == "2018").map(error).sum::<f64>() / 256.0;
    assert!((number(&rows[0], "brier") - brier).abs() < 1e-12 && rows[0]["games"] == "256");
    assert!((number(&rows[1], "brier_diff") - (number(&rows[1], "brier") - brier)).abs() < 1e-12);
    let odds = desk.csv(&words("backtest games.csv --from 2019 --show odds --odds-weeks 17 --sims 100"));
    assert_eq!((odds[0]["playoff_brier"].as_str(), odds[0]["teams"].as_str()), ("0", "32"));
}

#[test]
fn fit_improves_a_profile_without_seeing_later_seasons() {
    let command = words("fit games.csv --until 2018 --profile nfl-classic --output mine.toml");
    let (desk, altered) = (with_lines(99), with_lines(1));
    desk.run(&command);
    altered.run(&command);
    assert_eq!(desk.read("mine.toml"), altered.read("mine.toml"));
    assert!(desk.read("mine.toml").contains("# K is multiplied"));
    let rows = desk.csv(&words("backtest games.csv --to 2018 --profile mine.toml --against nfl-classic"));
    assert!(number(&rows[1], "log_loss_diff") > 0.01, "{rows:?}");
}
