//! `prob`, `add`, `ratings` and `menu`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{Desk, number, records};

const LEDGER: &str = "Team,Elo\nchiefs,1600.123456789012\n49ers,1500\nBuffalo Bills,1500\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("elo_scores.csv", LEDGER);
    desk
}

/// What a 27-20 win between equals moves under `nfl-classic`.
fn classic_gain() -> f64 {
    30.0 * 7.0 / 8.0 * 8.5f64.ln() * 0.5
}

fn menu(desk: &Desk, input: &str) -> (String, String) {
    let output = assert_cmd::Command::from_std(desk.command(&["menu"])).write_stdin(input).output().unwrap();
    assert!(output.status.success());
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn prob_is_neutral_unless_told_and_takes_any_name() {
    let desk = desk();
    let elo = |gap: f64| 1.0 / (1.0 + 10f64.powf(-gap / 400.0));
    let rows = desk.csv(&["prob", "Kansas City Chiefs", "sf"]);
    assert_eq!((rows[0]["team"].as_str(), rows[0]["name"].as_str()), ("KC", "chiefs"));
    assert!((number(&rows[0], "win_prob") - elo(100.123456789012)).abs() < 1e-12);
    let rows = desk.csv(&["prob", "bills", "49ers", "--home", "--profile", "nfl-538"]);
    assert!((number(&rows[1], "win_prob") - elo(-65.0)).abs() < 1e-12);
    let rows = desk.csv(&["prob", "2100", "1900", "--white", "--profile", "chess"]);
    assert!((number(&rows[0], "win_prob") + number(&rows[0], "draw_prob") / 2.0 - elo(241.0)).abs() < 1e-12);
    assert!(number(&rows[0], "draw_prob") > 0.05 && rows[0]["loss_prob"] == rows[1]["win_prob"]);
}

#[test]
fn add_changes_only_the_two_ratings() {
    let desk = Desk::new();
    let file = |bills: &str, niners: &str| {
        format!("Our ratings\r\nNote;ELO;team\r\n\"a;b\";{bills};BILLS\r\n;1600,25;Chiefs\r\nx;{niners};49ers\r\n")
    };
    desk.write("mine.csv", file("1500,0", "1500"));
    let rows = desk.csv(&["add", "buf", "27", "SF", "20", "--ratings", "mine.csv"]);
    assert!((number(&rows[0], "rating") - 1500.0 - classic_gain()).abs() < 1e-9);
    let [bills, niners] = [0, 1].map(|side| rows[side]["rating"].replace('.', ","));
    assert_eq!(desk.read("mine.csv"), file(&bills, &niners));
}

#[test]
fn mistakes_change_nothing() {
    let desk = desk();
    assert!(desk.fail(&["add", "cheifs", "27", "bills", "20"]).to_lowercase().contains("did you mean \"chiefs\""));
    assert!(desk.fail(&["add", "chiefs", "27", "KC", "20"]).contains("cannot play itself"));
    assert!(desk.fail(&["add", "chiefs", "2.5", "bills", "20"]).contains("not a score"));
    assert!(desk.fail(&["ratings", "--ratings", "absent.csv"]).contains("absent.csv"));
    assert_eq!(desk.read("elo_scores.csv"), LEDGER);
}

#[test]
fn a_ledger_starts_from_nothing() {
    let desk = Desk::new();
    desk.run(&["add", "KC", "27", "SF", "20"]);
    let rows = records(&desk.read("elo_scores.csv"));
    assert_eq!(rows.len(), 32);
    assert!(rows.iter().any(|row| row["Team"] == "49ers" && number(row, "Elo") < 1500.0));
    let game = ["add", "=Ada", "1", "Ben", "0", "--profile", "chess", "--ratings", "club.csv"];
    assert!(desk.fail(&game).contains("--new"));
    desk.run(&[&game[..], &["--new"]].concat());
    assert_eq!(desk.read("club.csv"), "Team,Elo\n'=Ada,1510\nBen,1490\n");
}

#[test]
fn writers_at_once_lose_no_result() {
    let [together, in_turn] = [desk(), desk()];
    let game = ["add", "49ers", "27", "bills", "20"];
    let writers: Vec<_> = (0..8).map(|_| together.command(&game).stdout(Stdio::null()).spawn().unwrap()).collect();
    for mut writer in writers {
        assert!(writer.wait().unwrap().success());
        in_turn.run(&game);
    }
    assert_eq!(together.read("elo_scores.csv"), in_turn.read("elo_scores.csv"));
}

#[test]
fn the_menu_does_all_five_things() {
    let desk = desk();
    let week = "4\n49ers at chiefs\nbuffalo bills, new york jets\n\n";
    let (shown, errors) = menu(&desk, &format!("1\ncheifs\nchiefs\nsf\n9\n2\nsf\nbills\nlots\n27\n20\n3\n{week}5\n"));
    for part in ["64.0%", "1528.1", "Picks for the week", "Expected total", "Saved in elo_scores.csv"] {
        assert!(shown.contains(part), "{part} is not in {shown}");
    }
    assert!(errors.contains("did you mean") && errors.contains("1 to 5") && errors.contains("not a score"));
}

#[test]
fn leaving_the_menu_early_loses_no_result() {
    let [ended, killed] = [desk(), desk()];
    let entry = "2\nsf\nbills\n27\n20\n";
    menu(&ended, &format!("{entry}2\nchiefs\n"));
    assert!((number(&records(&ended.read("elo_scores.csv"))[1], "Elo") - 1500.0 - classic_gain()).abs() < 1e-9);

    let mut child = killed.command(&["menu"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(entry.as_bytes()).unwrap();
    assert!(BufReader::new(child.stdout.as_mut().unwrap()).lines().any(|line| line.unwrap().contains("Result saved")));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(killed.read("elo_scores.csv"), ended.read("elo_scores.csv"));
}

#[test]
fn prob_reads_a_game_as_the_menu_does() {
    let desk = desk();
    let at_home = desk.csv(&["prob", "bills", "chiefs", "--home", "--profile", "nfl-538"]);
    assert_eq!(desk.csv(&["prob", "chiefs", "at", "bills", "--profile", "nfl-538"]), at_home);
    assert_eq!(desk.csv(&["prob", "kansas", "city", "@", "buffalo", "--profile", "nfl-538"]), at_home);
    assert!(desk.fail(&["prob", "chiefs", "at", "bills", "--home"]).contains("give one of them"));
    assert!(desk.fail(&["prob", "chiefs"]).contains("name two teams"));
}

#[test]
fn the_menu_refuses_a_team_twice_and_says_when_at_adds_nothing() {
    let (shown, notes) = menu(&desk(), "4\nchiefs at bills\n49ers vs KC\n\n5\n");
    assert!(notes.contains("adds nothing") && notes.contains("chiefs already has a game this week"), "{notes}");
    assert!(shown.contains("of 1 points"), "{shown}");
}
