//! One team's view, standings after chosen results, and the tables behind the odds.

use super::{team, words};
use crate::support::{Desk, Record, number};

fn total(rows: &[Record], value: impl Fn(&Record) -> f64) -> f64 {
    rows.iter().map(value).sum()
}

#[test]
fn a_teams_odds_by_record_add_up_to_its_odds() {
    let desk = Desk::new();
    let run = |more: &str| desk.csv(&words(&format!("simulate --after-week 14 --sims 5000 --team steelers{more}")));
    let (odds, records, games) = (run(""), run(" --show records"), run(" --show schedule"));
    assert_eq!((odds.len(), odds[0]["team"].as_str()), (1, "PIT"));
    assert_eq!(games.iter().map(|game| game["opponent"].as_str()).collect::<Vec<_>>(), ["BUF", "NYJ", "BAL"]);
    for (column, by_record) in [("playoffs", "playoffs"), ("champion", "champion"), ("mean_wins", "wins")] {
        let sum = total(&records, |row| number(row, "chance") * number(row, by_record));
        assert!((sum - number(&odds[0], column)).abs() < 1e-9, "{column}");
    }
    let expected = 8.0 + total(&games, |game| number(game, "win_prob"));
    assert!((expected - number(&odds[0], "mean_wins") - number(&odds[0], "mean_ties") / 2.0).abs() < 1e-9);

    let shown = desk.run(&words("simulate --after-week 14 --sims 5000 --team PIT"));
    let wins_out = shown.lines().find(|line| line.starts_with("3-0")).unwrap();
    assert!(wins_out.contains(" 100% "), "{shown}");
    assert!(
        ["Strength of schedule", "Likeliest seeds", "First playoff game", "Draft slot"]
            .iter()
            .all(|part| shown.contains(part))
    );
    assert!(desk.fail(&words("simulate --show records")).contains("--team"));
    assert!(desk.fail(&words("simulate --team stealers")).contains("Steelers"));
}

#[test]
fn rounds_matchups_and_picks_agree() {
    let desk = Desk::new();
    let (odds, games) =
        (desk.csv(&words("simulate --sims 3000")), desk.csv(&words("simulate --sims 3000 --show matchups")));
    for row in &odds {
        for (round, column) in [("DIV", "reach_divisional"), ("CON", "reach_conference"), ("SB", "conference_title")] {
            let plays = |game: &Record| {
                game["round"] == round && [&game["home_team"], &game["away_team"]].contains(&&row["team"])
            };
            assert!(
                (total(&games, |game| f64::from(plays(game)) * number(game, "chance")) - number(row, column)).abs()
                    < 1e-9
            );
        }
        let mean: f64 = (1..=32).map(|pick| f64::from(pick) * number(row, &format!("pick_{pick}"))).sum();
        assert!((mean - number(row, "mean_draft_rank")).abs() < 1e-9);
    }
}

#[test]
fn chosen_results_give_the_standings_and_bracket_that_follow() {
    let desk = Desk::new();
    let seed = |force: &str, code| {
        team(&desk.csv(&["standings", "--after-week", "16", "--force", force]), code)["seed"].clone()
    };
    assert_eq!(
        [seed("SEA beats SF, GB wins, NO wins", "SEA"), seed("SF-wins", "SF"), seed("TEN-loses,PIT-wins", "PIT")],
        ["3", "1", "6"]
    );

    // The second game is there only because of the first round's results.
    let shown =
        desk.run(&["standings", "--after-week", "17", "--force", "BAL beats BUF; NE>TEN, BUF>HOU, NO wins, SEA wins"]);
    assert!(shown.lines().any(|line| line.split_whitespace().eq(["(5)", "BUF", "(1)", "BAL", "BAL"])), "{shown}");
    assert!(desk.fail(&words("standings --after-week 17 --force BAL>BUF")).contains("matches no game"));

    let rows = desk.csv(&words("standings --season 2019"));
    let record =
        |part: &str| ["wins", "losses"].map(|column| team(&rows, "PHI")[&format!("{part}_{column}")].clone()).join("-");
    assert_eq!([record("div"), record("conf")], ["5-1", "7-5"]);
}

#[test]
fn a_forced_playoff_result_is_proved_and_every_goal_shows() {
    let shown = Desk::new().run(&words("simulate --after-week 17 --sims 500 --force TEN-beats-NE"));
    let patriots: Vec<_> = shown.lines().find(|line| line.starts_with("NE ")).unwrap().split_whitespace().collect();
    assert_eq!(patriots[5..], ["100%", "100%", "0%", "0%", "0%", "0%"], "{shown}");
}

#[test]
fn the_rooting_guide_follows_an_open_goal_and_names_playoff_rounds() {
    let desk = Desk::new();
    let guide = desk.csv(&words("rooting --after-week 15 --team BAL --sims 20000"));
    assert_eq!((guide.len(), guide[0]["goal"].as_str()), (16, "top_seed"));
    let shown = desk.run(&words("rooting --after-week 16 --team DAL --sims 20000"));
    let games: Vec<Vec<_>> =
        shown.lines().filter(|line| line.contains(" at ")).map(|line| line.split_whitespace().collect()).collect();
    assert!(games.len() == 2 && games.iter().all(|game| game[5] == "0%"), "{shown}");
    assert!(desk.run(&words("rooting --after-week 20 --team KC --sims 100")).starts_with("2019 Super Bowl: KC's"));
    assert!(
        desk.run(&words("simulate --after-week 18 --sims 100"))
            .starts_with("2019 playoff odds after the wild-card round")
    );
}

#[test]
fn help_shows_only_the_flags_of_the_sports_served() {
    let desk = Desk::new();
    let [rooting, report] = ["rooting", "report"].map(|command| desk.run(&[command, "--help"]));
    assert!(["chess", "--division", "round", "league"].iter().all(|word| !rooting.contains(word)), "{rooting}");
    assert!(rooting.contains("400000") && rooting.contains("--starter") && rooting.contains("KC-beats-BUF"));
    assert!(!report.contains("--division") && report.contains("--tiebreaks"));
}

#[test]
fn the_first_pick_is_proved_once_the_records_settle_it() -> elocast::Result<()> {
    use elocast::results::Chance::{Estimated, Proved};
    let games = elocast::Games::bundled(&elocast::Profile::built_in("nfl")?)?.season(2019);
    // Cincinnati was 1-13 and then 1-14, with three teams on 3-11 and two of them then on 4-11.
    let first = |week, team| {
        Ok::<_, elocast::Error>(
            games.clone().after_week(week).playoff_odds(&elocast::Simulation::new(100))?.team(team).unwrap().first_pick,
        )
    };
    assert!(matches!(
        [first(15, "CIN")?, first(15, "MIA")?, first(15, "NYJ")?],
        [Estimated(_), Estimated(_), Proved(false)]
    ));
    assert_eq!([first(16, "CIN")?, first(16, "WAS")?], [Proved(true), Proved(false)]);
    Ok(())
}
