//! Files of games, good and bad, and where results go.

use std::process::Stdio;

use super::{desk_with, seasons, team, words};
use crate::support::{Desk, number};

#[test]
fn dates_teams_and_scores_are_enough() {
    let lines = seasons().1.into_iter().map(|row| {
        let date: Vec<_> = row[3].split('-').rev().collect();
        let name = |code: &str| {
            if code == "LV" { "Oakland Raiders".into() } else { code.replace("KC", "chiefs").replace("LAC", "sd") }
        };
        format!("{};{};{},0; {} ;{}\r\n", date.join("."), name(&row[6]), row[7], name(&row[4]), row[5])
    });
    let desk = Desk::new();
    desk.write(
        "plain.csv",
        format!("NFL scores\r\n\r\nDate;Home;Home Score;Away;Away Score\r\n{}", lines.collect::<String>()),
    );
    for command in ["standings", "simulate --after-week 12 --sims 500", "replay --per-game"] {
        let run =
            |file: &str| desk.run(&words(&format!("{command}{file} --season 2019 --profile nfl-classic --format csv")));
        assert_eq!(run(" plain.csv"), run(""), "{command}");
    }
}

#[test]
fn fivethirtyeights_layout_gives_games_and_first_ratings() {
    let desk = Desk::new();
    desk.write("538.csv", "date,season,neutral,playoff,team1,team2,elo1,elo2,score1,score2\n2003-09-04,2003,0,0,WSH,OAK,1435,1900,20,20\n");
    let run = |extra: &str| desk.csv(&words(&format!("replay 538.csv --profile nfl-538 --ratings 538.csv{extra}")));
    assert!((number(&run(" --per-game")[0], "home_prob") - 1.0 / 11.0).abs() < 1e-12);
    let gain = 20.0 * 2f64.ln() * 2.2 * (0.5 - 1.0 / 11.0);
    assert!((number(team(&run(""), "WAS"), "rating") - 1435.0 - gain).abs() < 1e-9);
}

#[test]
fn bad_rows_get_their_file_line_and_cause() {
    for (row, cause) in [
        ("2,cheifs,3,DEN,7", "did you mean \"Chiefs\""),
        ("2,KC,3,DEN,", "only one team has a score"),
        ("2,KC,-3,DEN,7", "not a whole number"),
        ("2,KC,3,KC,7", "plays itself"),
        ("2,KC,3", "this row has 3"),
        (",KC,3,DEN,7", "no week"),
        ("5,KC,,BUF,", "in week 1 on line 2 and in week 5 on line 3"),
        ("1,KC,3,DEN,7", "KC has two games in week 1"),
        ("19,KC,7,DEN,7", "cannot end level"),
    ] {
        let desk = Desk::new();
        let message = desk
            .write("g.csv", format!("week,home,home_score,away,away_score\n1,KC,27,BUF,20\n{row}\n"))
            .fail(&words("replay g.csv"));
        assert!(message.contains("g.csv, line 3: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn doubtful_dates_and_absent_seasons_say_what_to_do() {
    let desk = desk_with(|_| ());
    assert!(desk.fail(&words("simulate games.csv --season 2030")).contains("2016, 2017, 2018, 2019"));
    desk.write("g.csv", "date,home,home_score,away,away_score\n09/10/2023,KC,27,BUF,20\n");
    assert!(desk.fail(&words("replay g.csv")).contains("--date-order"));
    assert_eq!(desk.csv(&words("replay g.csv --per-game --date-order mdy"))[0]["date"], "2023-09-10");
    assert!(desk.fail(&words("simulate --sims 99999999999")).contains("1000000000"));
}

#[test]
fn a_printed_profile_can_be_edited_and_passed_back() {
    let desk = Desk::new();
    let text = desk.run(&words("profile nfl-538 --rules"));
    desk.write("same.toml", &text).write("wider.toml", text.replace("seeds = 6", "seeds = 8"));
    let odds = |profile: &str| desk.csv(&["simulate", "--sims", "500", "--profile", profile]);
    assert_eq!(odds("same.toml"), odds("nfl-538"));
    assert!((odds("wider.toml").iter().map(|row| number(row, "playoffs")).sum::<f64>() - 16.0).abs() < 1e-9);
    desk.write("bad.toml", text.replace("k = 20", "k = 2000"));
    assert!(desk.fail(&words("replay --profile bad.toml")).contains("bad.toml, line 6: 2000 is out of range"));
}

#[test]
fn replay_starts_a_ledger_but_never_overwrites_one() {
    let desk = Desk::new();
    let command = words("replay --profile nfl-classic --save-ratings elo_scores.csv");
    let rating = team(&desk.csv(&command), "SF")["rating"].clone();
    let ledger = desk.read("elo_scores.csv");
    assert!(ledger.starts_with("Team,Elo\n") && ledger.contains(&format!("\n49ers,{rating}\n")), "{ledger}");
    assert!(desk.fail(&command).contains("the file exists"));
}

#[test]
fn output_is_checked_first_and_a_closed_pipe_is_quiet() {
    let desk = Desk::new();
    assert!(desk.fail(&words("simulate --sims 1000000000 --output odds.txt")).contains(".csv"));
    assert!(desk.fail(&words("simulate --sims 1000000000 --output nowhere/odds.csv")).contains("cannot write"));
    let mut child = desk
        .command(&words("replay --per-game --format json"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("error"));
}

#[cfg(feature = "polars")]
#[test]
fn parquet_goes_out_and_comes_back_in() {
    let desk = Desk::new();
    let flags = "--season 2016 --profile nfl-classic";
    desk.run(&words(&format!("replay --per-game {flags} --output games.parquet")));
    assert_eq!(
        desk.csv(&words(&format!("replay games.parquet {flags}"))),
        desk.csv(&words(&format!("replay {flags}")))
    );
    assert!(desk.write("cut.parquet", b"PAR1 and no more").fail(&words("replay cut.parquet")).contains("Parquet"));
}
