use super::{chess, club};
use crate::support::{Desk, Record, number, reference};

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
    for (column, sum) in [("mean_points", 12.0), ("first", 1.0), ("top", 3.0), ("place_7", 1.0)] {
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
