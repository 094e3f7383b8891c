use super::{chess, club};
use crate::support::{Desk, Record, number, records, reference};

fn total(rows: &[Record], column: &str) -> f64 {
    rows.iter().map(|row| number(row, column)).sum()
}

#[test]
fn a_list_is_forecast_the_same_on_any_number_of_threads() {
    let desk = club();
    let forecast =
        |threads| desk.csv(&["simulate", "players.csv", "--rounds", "3", "--sims", "3000", "--threads", threads]);
    let rows = forecast("1");
    assert_eq!(rows, forecast("3"));
    assert_eq!(rows[0]["name"], "Ada");
    // Four points a round, but for the rare round that somebody misses.
    assert!((11.7..12.0).contains(&total(&rows, "mean_points")));
    for (column, sum) in [("first", 1.0), ("top", 3.0), ("place_7", 1.0)] {
        assert!((total(&rows, column) - sum).abs() < 1e-9, "{column}");
    }
}

#[test]
fn the_next_opponent_narrows_as_results_come_in() {
    let desk = club();
    let opponents =
        |extra: &[&str]| desk.csv(&[&["simulate", "club.trf", "--sims", "500", "--opponents", "Ada"], extra].concat());
    chess(&desk, "pair club.trf --save");
    let open = opponents(&[]);
    assert!(open.len() > 1 && (total(&open, "probability") - 1.0).abs() < 1e-9);
    let forced = opponents(&["--force", "Ada>Di", "--force", "Bo>Ed", "--force", "Cy=Flo"]);
    chess(&desk, "result club.trf Ada=won Bo=won Cy=drew");
    assert_eq!(forced, opponents(&[]));
    assert_eq!((forced.len(), &*forced[0]["opponent"], &*forced[0]["as_black"]), (1, "Gus", "1"));
}

#[test]
fn winning_out_takes_every_point() {
    let rows = club().csv(&["simulate", "club.trf", "--sims", "200", "--force", "Flo wins out"]);
    assert_eq!((&*rows[0]["name"], number(&rows[0], "mean_points")), ("Flo", 4.0));
    assert!(number(&rows[0], "mean_points_unforced") < 3.0);
}

#[test]
fn a_withdrawn_player_gains_nothing() {
    let rows = club().csv(&["simulate", "club.trf", "--sims", "200", "--withdrawn", "Ada"]);
    assert_eq!((&*rows[6]["name"], number(&rows[6], "mean_points")), ("Ada", 0.0));
}

#[test]
fn expected_winnings_add_up_to_the_fund_in_either_system() {
    let desk = club();
    desk.write("prizes.toml", "places = [100, 50.01]");
    for file in ["club.trf", "players.csv"] {
        let rows = desk.csv(&["simulate", file, "--sims", "300", "--prizes", "prizes.toml"]);
        assert!((total(&rows, "winnings") - 150.01).abs() < 1e-9, "{file}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn a_real_event_is_forecast_from_its_last_round_but_one() {
    let file = reference("chess/real/british_ch_2026_after_r8.trf");
    let rows = Desk::new().csv(&["simulate", &file, "--rounds", "9", "--sims", "2000"]);
    assert!((total(&rows, "first") - 1.0).abs() < 1e-9);
    assert!(rows.iter().all(|row| (0.0..=1.0).contains(&(number(row, "mean_points") - number(row, "points")))));
}

/// Plays two rounds in which White wins, with `absent` out of those that are listed.
fn after_two_rounds(absent: &str, rounds: &str) -> Desk {
    let desk = club();
    chess(&desk, &format!("bye club.trf {absent} --round {rounds} --points zero"));
    for _ in 0..2 {
        chess(&desk, "pair club.trf --save");
        chess(&desk, "result club.trf 1=1-0 2=1-0 3=1-0");
    }
    desk
}

#[test]
fn a_player_who_has_plainly_left_is_withdrawn_and_named() {
    let desk = after_two_rounds("Bo", "2,3");
    let gain = |flags: &[&str]| {
        let (csv, notes) =
            desk.run_with_notes(&[&["simulate", "club.trf", "--sims", "2000", "--format", "csv"], flags].concat());
        let row = records(&csv).into_iter().find(|row| row["name"] == "Bo").unwrap();
        (number(&row, "mean_points") - number(&row, "points"), notes)
    };
    chess(&desk, "pair club.trf --save");
    chess(&desk, "result club.trf 1=1-0 2=1-0 3=1-0");
    let (points, notes) = gain(&[]);
    assert!(points == 0.0 && notes.contains("taken as withdrawn") && notes.contains("Bo (2)"), "{notes}");
    assert!(notes.contains("numbers for open events"), "{notes}");
    assert!(gain(&["--playing", "Bo"]).0 > 0.3);
}

#[test]
fn one_missed_round_makes_a_withdrawal_likely() {
    let rows = after_two_rounds("Bo", "2").csv(&["simulate", "club.trf", "--sims", "2000"]);
    let row = rows.iter().find(|row| row["name"] == "Bo").unwrap();
    assert!((0.03..0.3).contains(&(number(row, "mean_points") - number(row, "points"))), "{row:?}");
    assert_eq!(row["points_p10"], row["points"]);
}

#[test]
fn sharing_first_on_points_counts_whatever_the_tie_breaks_say() {
    let desk = Desk::new();
    desk.write(
        "games.csv",
        "round,white,black,result\n1,A,B,1-0\n1,C,D,0-1\n2,B,C,1-0\n2,D,A,1/2\n3,C,A,1-0\n3,B,D,1-0\n",
    );
    let line = |row: &Record| ["name", "first_or_shared", "points_p10", "points_p90"].map(|key| &*row[key]).join(" ");
    let rows = desk.csv(&["simulate", "games.csv", "--after-round", "2", "--force", "A=C", "--force", "B=D"]);
    let mut lines: Vec<_> = rows.iter().map(line).collect();
    lines.sort();
    assert_eq!(lines, ["A 1 2 2", "B 0 1.5 1.5", "C 0 0.5 0.5", "D 1 2 2"]);
    assert!((total(&rows, "first") - 1.0).abs() < 1e-9);
}

#[test]
fn a_swiss_of_unknown_length_is_never_won() {
    let desk = after_two_rounds("Bo", "2");
    let lines: Vec<_> =
        desk.read("club.trf").lines().filter(|line| !line.starts_with("142")).map(String::from).collect();
    desk.write("open.trf", lines.join("\n"));
    assert!(desk.fail(&["simulate", "open.trf"]).contains("--rounds"));
    assert!(!desk.run(&["standings", "open.trf"]).contains("is first"));
    let (earlier, notes) =
        desk.run_with_notes(&["simulate", "open.trf", "--after-round", "1", "--force", "Ada wins out"]);
    assert!(notes.contains("--rounds") && !earlier.contains(" 100%") && !earlier.contains(" 0%"), "{earlier}");
}

/// The real events in two halves, and a profile whose open and fast numbers start from the elite ones.
fn real_events(desk: &Desk) -> [Vec<String>; 2] {
    let folder = std::fs::read_dir(reference("chess/events")).unwrap();
    let mut files: Vec<_> = folder.map(|file| file.unwrap().path().display().to_string()).collect();
    files.retain(|file| file.ends_with(".trf"));
    files.sort();
    let elite = desk.run(&["profile", "chess"]).split("[chess.open]").next().unwrap().to_owned();
    let unfitted = |kind| {
        format!(
            "[chess.{kind}]\nwhite_edge = 41\nform = 50\nunrated_form = 250\nunrated_start = 0\n\
             draws = {{ level = 1.0, per_100 = 0.21, pivot = 2600 }}\nabsence = {{ leave_ahead = 0.02, leave_behind = 0.02, \
             leave_after_forfeit = 0.5, leave_after_absence = 0.5, forfeit = 0.02, half_bye = 0.02 }}\n"
        )
    };
    desk.write("start.toml", elite.clone() + &unfitted("open") + &unfitted("fast")).write("elite.toml", elite);
    [0, 1].map(|half| files.iter().skip(half).step_by(2).cloned().collect())
}

#[test]
#[ignore = "needs the reference data"]
fn numbers_fitted_on_some_real_events_forecast_the_others_better() {
    let desk = Desk::new();
    let halves = real_events(&desk);
    let (mut games, mut points) = (Vec::new(), Vec::new());
    for (fitted, scored) in [(0, 1), (1, 0)] {
        let with = |half: usize, line: &'static str| {
            line.split(' ').chain(halves[half].iter().map(String::as_str)).collect::<Vec<_>>()
        };
        desk.run(&with(fitted, "fit --profile start.toml --output fitted.toml"));
        games.push(desk.csv(&with(scored, "backtest --profile fitted.toml --against elite.toml --sims 1")));
        points.push(
            desk.csv(&with(scored, "backtest --profile fitted.toml --against elite.toml --after-round 3 --sims 200")),
        );
    }
    // Over both halves, so that every event is scored once, by numbers that never saw it. Fitted first, then elite.
    let pooled = |halves: &[Vec<crate::support::Record>], column: &str, weight: &str, power: i32| {
        [0, 1].map(|model| {
            let rows = || halves.iter().map(|half| &half[model]);
            let sum: f64 = rows().map(|row| number(row, column).powi(power) * number(row, weight)).sum();
            (sum / rows().map(|row| number(row, weight)).sum::<f64>()).powf(1.0 / f64::from(power))
        })
    };
    let (loss, error) = (pooled(&games, "log_loss", "games", 1), pooled(&points, "points_rmse", "players", 2));
    assert!(loss[0] < loss[1] - 0.02 && error[0] < 0.92 * error[1], "{loss:?} {error:?}");
    assert!((0.74..0.86).contains(&pooled(&points, "coverage", "players", 1)[0]), "{points:?}");
}
