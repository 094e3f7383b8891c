//! On the invented club events.

use crate::support::{Desk, Record, bundled, number};

fn club() -> Desk {
    let desk = Desk::new();
    for name in ["club.trf", "club.pgn", "club-games.csv", "club-players.csv"] {
        desk.write(name, std::fs::read(bundled(&format!("data/{name}"))).unwrap());
    }
    desk
}

fn row<'a>(rows: &'a [Record], column: &str, start: &str) -> &'a Record {
    rows.iter().find(|row| row[column].starts_with(start)).unwrap()
}

#[test]
fn pgn_a_log_and_their_conversions_give_one_table() {
    let desk = club();
    let table = desk.csv(&["standings", "club.pgn"]);
    let leader = ["name", "points", "score_pct", "whites", "blacks", "SB"].map(|column| table[0][column].as_str());
    assert_eq!(leader, ["Müller, Jörg", "3", "100", "2", "1", "5"]);
    assert_eq!(desk.csv(&["standings", "club-games.csv", "--players", "club-players.csv"]), table);
    for copy in ["copy.trf", "copy.csv"] {
        desk.run(&["chess", "convert", "club.pgn", "--output", copy]);
        assert_eq!(desk.csv(&["standings", copy]), table);
    }
    assert_eq!(desk.csv(&["chess", "crosstable", "club.pgn"])[0]["against_2"], "1");
}

#[test]
fn a_file_with_several_events_lists_them() {
    let desk = club();
    desk.write("two.pgn", desk.read("club.pgn").replacen("Riverside Club Championship", "Blitz Night", 3));
    assert!(desk.fail(&["standings", "two.pgn"]).contains(" 1  \"Blitz Night (invented)\" (3 games)"));
    let blitz = desk.csv(&["standings", "two.pgn", "--event", "blitz"]);
    assert!(blitz.iter().all(|row| row["games"] == "1"));
    assert_eq!(desk.csv(&["standings", "two.pgn", "--event", "1"]), blitz);
}

#[test]
fn a_cut_off_hides_later_results_from_the_forecast() {
    let desk = club();
    desk.write("other.pgn", desk.read("club.pgn").replace("[Result \"0-1\"]", "[Result \"1-0\"]"));
    let before = |file| desk.csv(&["simulate", file, "--after-round", "0", "--sims", "2000"]);
    assert_eq!(before("club.pgn"), before("other.pgn"));
    let odds = before("club.pgn");
    let sum = |column| odds.iter().map(|row| number(row, column)).sum::<f64>();
    assert!((sum("first") - 1.0).abs() + (sum("top") - 3.0).abs() + (sum("mean_points") - 15.0).abs() < 1e-9);
}

#[test]
fn forcing_every_game_gives_the_standings_that_follow() {
    let desk = club();
    let forces = ["Okafor wins out", "Brennan>Muller", "Lindqvist>Muller", "Brennan=Nunez", "Lindqvist=Tanaka"];
    let args: Vec<_> = forces.iter().flat_map(|force| ["--force", force]).collect();
    let odds = desk.csv(&[&["simulate", "club.pgn", "--sims", "500"], &args[..]].concat());
    assert_eq!(["name", "mean_points", "first"].map(|column| odds[0][column].as_str()), ["Okafor, Nadia", "4", "1"]);
    assert!(number(&odds[0], "first_unforced") < 0.6);
}

#[test]
fn a_list_of_players_plays_the_berger_schedule() {
    let desk = club();
    let (table, notes) = desk.run_with_notes(&["simulate", "club-players.csv", "--rounds", "10", "--sims", "500"]);
    assert!(notes.contains("30 games are not in the file; they follow from the Berger tables"), "{notes}");
    assert!(table.contains("before round 1") && !notes.contains("assumed"));
    // Out of Berger's order, the colours of the games to come are not known.
    desk.write("mixed.csv", "round,white,black,result\n1,B,A,1-0\n1,C,D,1-0\n");
    assert!(desk.run_with_notes(&["simulate", "mixed.csv", "--sims", "10"]).1.contains("assumed in 4 of the 4 games"));
}

#[test]
fn a_free_point_is_no_overperformance_unless_asked_for() {
    let desk = club();
    let achebe = |unplayed| {
        let rows = desk.csv(&["chess", "expected", "club.trf", "--unplayed", unplayed]);
        number(row(&rows, "name", "Achebe"), "difference")
    };
    let predicted: f64 =
        [2040.0, 1921.0].map(|other: f64| 1.0 / (1.0 + 10f64.powf((other - 1655.0) / 400.0))).iter().sum();
    assert!((achebe("exclude") - (0.5 - predicted)).abs() < 1e-9);
    assert!((achebe("half-byes") - (1.5 - predicted)).abs() < 1e-9);
}

#[test]
fn fide_ratings_use_the_tables_and_a_junior_k() {
    let rows = club().csv(&["chess", "ratings", "club.trf"]);
    // Gaps of 400 (capped), 229, 295 and 118 expect 0.92, 0.79, 0.85 and 0.66.
    assert_eq!(["expected", "k", "new_rating"].map(|column| rows[0][column].as_str()), ["3.22", "20", "2111"]);
    assert_eq!(row(&rows, "name", "Tanaka")["k"], "40");
    assert_eq!(row(&rows, "name", "Reyes")["remark"], "too few games");
}

#[test]
fn replay_moves_ratings_by_draws_too() {
    let desk = Desk::new();
    desk.write("games.csv", "white,black,result\nA,B,draw\n").write("start.csv", "name,rating\na,1859.5\nB,1500.5\n");
    let rows = desk.csv(&["replay", "games.csv", "--ratings", "start.csv"]);
    assert!((number(&rows[0], "rating") - (1859.5 + 20.0 * (0.5 - 10.0 / 11.0))).abs() < 1e-9);
}

#[test]
fn openings_count_every_game_and_say_what_they_hide() {
    let desk = club();
    desk.write("some.pgn", desk.read("club.pgn").replace("[ECO \"D30\"]\n", ""));
    let rows = desk.csv(&["chess", "openings", "some.pgn", "--min-games", "1"]);
    let games: Vec<_> = rows.iter().map(|row| (row["opening"].as_str(), row["games"].as_str())).collect();
    assert_eq!(games, [("B22", "5"), ("(none)", "2"), ("C50", "2")]);
    assert!(desk.run(&["chess", "openings", "some.pgn"]).contains("2 openings, 4 games"));
    let filters =
        ["--by", "moves", "--player", "okafor", "--colour", "white", "--min-rating", "2000", "--min-games", "1"];
    let own = desk.csv(&[&["chess", "openings", "club.pgn"], &filters[..]].concat());
    assert_eq!((own.len(), own[0]["opening"].as_str(), own[0]["white_wins"].as_str()), (1, "1.e4 e5", "1"));
}

#[test]
fn draws_narrow_an_openings_interval() {
    let desk = Desk::new();
    let games = "A,B,1-0,A00\nA,B,0-1,A00\nA,B,draw,B00\nA,B,draw,B00\n".repeat(50);
    let rows =
        desk.write("games.csv", format!("white,black,result,eco\n{games}")).csv(&["chess", "openings", "games.csv"]);
    assert!((number(&rows[0], "low") - 0.4038).abs() < 1e-3 && (0.48..0.49).contains(&number(&rows[1], "low")));
}
