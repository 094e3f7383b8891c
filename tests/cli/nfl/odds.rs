//! `simulate`, what-ifs and `rooting`.

use super::{desk_with, seasons, team, words};
use crate::support::{Desk, number};

#[test]
fn the_bundled_season_is_forecast_from_its_middle() {
    let (table, notes) = Desk::new().run_with_notes(&words("simulate --sims 2000 --detail"));
    assert!(table.starts_with("2019 playoff odds after week 9") && notes.contains("bundled"), "{table}");
    assert!(table.lines().all(|line| line.chars().count() <= 80) && !table.contains('\x1b'), "{table}");
}

#[test]
fn the_odds_add_up_at_every_stage() {
    for week in [0, 9, 17, 18, 20, 21] {
        let rows = Desk::new().csv(&words(&format!("simulate --season 2019 --after-week {week} --sims 3001")));
        let total = |column: &str| rows.iter().map(|row| number(row, column)).sum::<f64>();
        let sums = [
            ("playoffs", 12),
            ("division", 8),
            ("top_seed", 2),
            ("seed_6", 2),
            ("conference_title", 2),
            ("champion", 1),
        ];
        for (column, sum) in sums.into_iter().chain([("first_pick", 1), ("mean_draft_rank", 528)]) {
            assert!((total(column) - f64::from(sum)).abs() < 1e-9, "{column} after week {week}");
        }
        assert!((total("mean_wins") + total("mean_ties") / 2.0 - 256.0).abs() < 1e-9);
        assert!(week > 0 || (0.0025..0.0036).contains(&(total("mean_ties") / 512.0)), "{}", total("mean_ties"));
    }
}

#[test]
fn threads_row_order_and_later_results_change_nothing() {
    let command = "simulate games.csv --after-week 12 --sims 5000 --format csv --threads";
    let run = |desk: Desk, threads: &str| desk.run(&words(&format!("{command} {threads}")));
    let clean = run(desk_with(|_| ()), "1");
    assert_eq!(clean, run(desk_with(|rows| rows.reverse()), "3"));
    let other_future = desk_with(|rows| {
        rows.iter_mut()
            .filter(|row| row[0] == "2019" && row[2].parse::<u8>().unwrap() > 12)
            .for_each(|row| row.swap(5, 7));
    });
    assert_eq!(clean, run(other_future, "2"));
    assert_ne!(clean, run(desk_with(|_| ()), "1 --seed 2"));
}

#[test]
fn played_playoff_games_stand_in_a_half_played_round() {
    // Tennessee has won at Baltimore; the other three divisional games are open.
    let desk = desk_with(|rows| {
        rows.retain(|row| row[0] != "2019" || !["CON", "SB"].contains(&row[1].as_str()));
        for row in rows.iter_mut().filter(|row| row[0] == "2019" && row[1] == "DIV" && row[6] != "BAL") {
            (row[5], row[7]) = Default::default();
        }
    });
    let rows = desk.csv(&words("simulate games.csv --sims 4000"));
    let alive: Vec<_> =
        rows.iter().filter(|row| number(row, "champion") > 0.0).map(|row| row["team"].as_str()).collect();
    assert_eq!(alive, ["HOU", "TEN", "KC", "GB", "MIN", "SF", "SEA"]);
    let forced = desk.csv(&words("simulate games.csv --sims 4000 --force HOU>KC"));
    assert_eq!(number(team(&forced, "KC"), "conference_title"), 0.0);
    assert!(desk.fail(&words("simulate games.csv --force HOU=KC")).contains("cannot end level"));
}

#[test]
fn playoff_rows_that_contradict_the_seeds_are_named() {
    let desk = desk_with(|rows| {
        rows.iter_mut().filter(|row| row[1] == "WC" && row[4] == "TEN").for_each(|row| row[4] = "PIT".into())
    });
    let message = desk.fail(&words("standings games.csv"));
    assert!(message.contains("games.csv, line ") && message.contains("PIT at NE contradicts the seeds"), "{message}");
}

#[test]
fn forcing_every_game_gives_the_standings_that_follow() {
    let last_week = seasons().1.into_iter().filter(|row| row[0] == "2019" && row[2] == "17");
    let sign = |row: &[String]| if row[5].parse::<u8>().unwrap() > row[7].parse().unwrap() { '>' } else { '<' };
    let forces: String = last_week.map(|row| format!(" --force {}{}{}", row[4], sign(&row), row[6])).collect();
    let desk = Desk::new();
    let odds = desk.csv(&words(&format!("simulate --after-week 16 --sims 500{forces}")));
    for line in desk.csv(&words("standings --season 2019")) {
        let row = team(&odds, &line["team"]);
        assert_eq!(number(row, "mean_wins"), number(&line, "wins"));
        let column = if line["seed"].is_empty() { "playoffs".into() } else { format!("seed_{}", line["seed"]) };
        assert_eq!(number(row, &column), f64::from(!line["seed"].is_empty()), "{line:?}");
    }
}

#[test]
fn what_ifs_show_the_unforced_odds_and_ask_for_the_week() {
    let desk = Desk::new();
    let plain = desk.csv(&words("simulate --sims 2000"));
    let forced = desk.csv(&["simulate", "--sims", "2000", "--force", "jets wins out", "--force", "KC=LV"]);
    assert_eq!(team(&forced, "NYJ")["mean_wins"], "9");
    assert!(number(team(&forced, "KC"), "mean_ties") >= 1.0);
    assert_eq!(team(&forced, "KC")["playoffs_unforced"], team(&plain, "KC")["playoffs"]);
    assert!(desk.fail(&words("simulate --force SF>SEA")).contains("weeks 10 and 17"));
}

#[test]
fn next_weeks_win_rates_are_the_chances_on_the_pick_sheet() {
    for profile in ["nfl", "nfl-538"] {
        let desk = Desk::new();
        let picks = desk.csv(&["picks", "--profile", profile]);
        let games = desk.csv(&words(&format!("rooting --team KC --sims 100000 --profile {profile}")));
        assert_eq!((games.len(), picks.len()), (13, 13));
        for game in games {
            let pick =
                picks.iter().find(|pick| [&pick["pick"], &pick["opponent"]].contains(&&game["home_team"])).unwrap();
            let home = if pick["pick"] == game["home_team"] {
                number(pick, "win_prob")
            } else {
                1.0 - number(pick, "win_prob")
            };
            assert!((number(&game, "home_win_rate") - home).abs() < 0.006, "{game:?} against {home}");
        }
    }
}

#[test]
fn the_rooting_guide_agrees_with_forced_runs() {
    let desk = Desk::new();
    let guide = desk.csv(&words("rooting --team steelers --sims 100000"));
    assert_eq!((guide[0]["root_for"].as_str(), guide[guide.len() - 1]["within_noise"].as_str()), ("PIT", "1"));
    for game in &guide[..2] {
        for (sign, column) in [('>', "if_home_wins"), ('<', "if_away_wins")] {
            let force = format!("{}{sign}{}@10", game["home_team"], game["away_team"]);
            let odds = desk.csv(&["simulate", "--sims", "50000", "--force", &force]);
            assert!((number(team(&odds, "PIT"), "playoffs") - number(game, column)).abs() < 0.012, "{force}");
        }
    }
}
