//! `standings` and `simulate` for a plain league.

use crate::support::{Desk, Record, bundled, number, records};

/// A, B and C each win once. A beat B, but B has the better difference.
const GAMES: &str =
    "week,home,away,home_score,away_score\n1,A,B,1,0\n1,C,D,0,0\n2,B,D,5,0\n2,C,A,1,0\n3,A,D,,\n3,B,C,,\n";

fn desk(league: &str) -> Desk {
    let desk = Desk::new();
    let profile = format!("sport = \"league\"\n[rating]\nk = 20\n[draws]\nlevel = 0\n[league]\n{league}\n");
    desk.write("games.csv", GAMES).write("rules.toml", profile);
    desk
}

fn order(league: &str) -> String {
    let rows = desk(league).csv(&["standings", "games.csv", "--profile", "rules.toml"]);
    let line = |row: &Record| ["rank", "team", "points", "tiebreak"].map(|column| row[column].as_str()).join(" ");
    rows.iter().map(|row| line(row).trim().to_owned()).collect::<Vec<_>>().join(", ")
}

#[test]
fn the_profile_sets_the_points_and_the_tiebreaks() {
    assert_eq!(order(""), "1 C 4, 2 B 3 difference, 3 A 3 difference, 4 D 1");
    let steps = "win = 1\ndraw = 0.5\ntiebreaks = [\"wins\", \"head-to-head\"]";
    assert_eq!(order(steps), "1 C 1.5, 2 A 1 head-to-head, 3 B 1 head-to-head, 4 D 0.5");
    assert_eq!(order("draw = 0\ntiebreaks = []"), "1 A 3, 1 B 3, 1 C 3, 4 D 0");
    let message = desk("tiebreaks = [\"luck\"]").fail(&["standings", "games.csv", "--profile", "rules.toml"]);
    assert!(message.contains("rules.toml, line 7") && message.contains("luck"), "{message}");
}

#[test]
fn a_forecast_agrees_with_the_picks_and_follows_what_ifs() {
    let desk = desk("top = 2");
    let simulate = ["simulate", "games.csv", "--profile", "rules.toml", "--sims", "40000"];
    let find = |rows: &[Record], column: &str, team| rows.iter().find(|row| row[column] == team).unwrap().clone();
    let pick = find(&desk.csv(&["picks", "games.csv", "--profile", "rules.toml"]), "pick", "A");
    let expected = 3.0 + 3.0 * number(&pick, "win_prob") + number(&pick, "draw_prob");
    assert!((number(&find(&desk.csv(&simulate), "team", "A"), "mean_points") - expected).abs() < 0.03);

    let forced = desk.csv(&[&simulate[..], &["--force", "A>D", "--force", "B=C"]].concat());
    let line = |row: &Record| ["team", "mean_points", "first", "top"].map(|column| row[column].as_str()).join(" ");
    assert_eq!(forced.iter().map(line).collect::<Vec<_>>(), ["A 6 1 1", "C 5 0 1", "B 4 0 0", "D 1 0 0"]);
    assert!((number(&forced[0], "mean_points_unforced") - expected).abs() < 0.03);
}

#[test]
fn the_example_gives_one_forecast_for_any_threads_and_row_order() {
    let (desk, games, rules) = (Desk::new(), bundled("data/valley-league.csv"), bundled("data/valley-league.toml"));
    let text = std::fs::read_to_string(&games).unwrap();
    let mut lines: Vec<_> = text.lines().collect();
    lines[1..].reverse();
    desk.write("reversed.csv", lines.join("\n"));
    let run =
        |file, threads| desk.csv(&["simulate", file, "--profile", &rules, "--sims", "3000", "--threads", threads]);
    let rows = run(&games, "1");
    assert_eq!(rows, run("reversed.csv", "3"));
    for (column, total) in [("first", 1.0), ("top", 2.0), ("bottom", 1.0), ("place_3", 1.0), ("mean_place", 21.0)] {
        assert!((rows.iter().map(|row| number(row, column)).sum::<f64>() - total).abs() < 1e-9, "{column}");
    }
}

#[test]
fn a_club_that_comes_back_starts_where_newcomers_have_belonged() {
    // Each season the first club beats the others, the second beats the rest, and so on.
    let mut games = String::from("season,week,home,away,home_score,away_score\n");
    for (season, clubs) in (2020..).zip(["XABC", "ABCD", "ABCE", "ABCF", "ABCX"]) {
        let pairs =
            clubs.char_indices().flat_map(|(at, better)| clubs[at + 1..].chars().map(move |worse| (better, worse)));
        for ((better, worse), week) in pairs.cycle().take(24).zip(1..) {
            games += &format!("{season},{week},{better},{worse},1,0\n");
        }
    }
    let desk = Desk::new();
    desk.write("games.csv", games);
    let (csv, notes) =
        desk.run_with_notes(&["replay", "games.csv", "--profile", "league", "--after-week", "0", "--format", "csv"]);
    let rating = |club| number(records(&csv).iter().find(|row| row["team"] == club).unwrap(), "rating");
    // X left as the champion, but the three newcomers since then lost every game.
    assert!(rating("X") < rating("C") - 50.0 && notes.contains("new this season"), "{csv}{notes}");
}
