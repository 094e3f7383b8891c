//! Picks that know the pool's sheets, its season, the news and its spreads.

use super::board::invented_sheets;
use super::{desk, listed, words};
use crate::support::{Desk, number};

const PICKS: &str = "picks games.csv --profile nfl-classic";

#[test]
fn the_last_pick_goes_against_the_one_rival_who_is_ahead() {
    let desk = desk();
    desk.write(
        "sheets.csv",
        "Name,NYJ @ KC,BUF @ DEN,DAL @ PHI\nMe,KC (1),BUF (2),PHI (3)\nBen,NYJ (1),BUF (2),PHI (3)\n",
    );
    let rows = desk.csv(&words(&format!("{PICKS} --sheets sheets.csv --entry me --prob PHI=70%")));
    assert_eq!(listed(&rows, "pick points first_place plain_first_place"), "DAL 3 0.3 0; BUF 2 0.3 0; KC 1 0.3 0");
}

#[test]
fn a_saved_sheet_locks_its_picks_or_only_the_played_ones() {
    let desk = desk();
    desk.write("mine.csv", "pick,points\nNYJ,3\nDEN,2\nDAL,1\n");
    let sheet = |more: &str| {
        listed(&desk.csv(&words(&format!("{PICKS} --locks mine.csv --prob PHI=0.9 {more}"))), "pick points")
    };
    assert_eq!([sheet(""), sheet("--reopen")], ["NYJ 3; DEN 2; DAL 1", "NYJ 3; DEN 2; PHI 1"]);
}

#[test]
fn public_news_gives_no_private_edge() {
    let chance = |flag: &str| {
        let rows = Desk::new().csv(&words(&format!("picks --pool-size 10 --sims 20000 {flag} CIN=95%")));
        number(&rows[0], "plain_first_place")
    };
    assert!(chance("--prob") > 3.0 * chance("--news"));
}

#[test]
fn the_season_is_played_safe_when_ahead_and_boldly_when_behind() {
    let desk = Desk::new();
    let play = |own: u32| {
        let others: String = (0..9).map(|rival| format!("R{rival},{}\n", 1_000 - 4 * rival)).collect();
        desk.write("totals.csv", format!("entry,points\nMe,{own}\n{others}"));
        let rows = desk.csv(&words("picks --after-week 15 --totals totals.csv --entry me --sims 40000"));
        let switched = rows.iter().filter(|row| row["pick"] != row["plain_pick"]).count();
        (switched, ["first_place", "plain_first_place", "weekly_first_place"].map(|column| number(&rows[0], column)))
    };
    let ((ahead, [safe, _, reckless]), (behind, [best, plain, weekly])) = (play(1_025), play(965));
    assert!(
        ahead == 0 && safe > reckless + 0.05 && behind > 0 && best > 1.5 * plain && best > weekly,
        "{best} {plain} {weekly}"
    );
}

#[test]
fn earlier_sheets_give_the_crowd_the_values_and_the_totals() {
    let desk = Desk::new();
    desk.write("sheets.csv", invented_sheets(&desk, 15..=16, 6));
    let (shown, notes) =
        desk.run_with_notes(&words("picks --after-week 16 --sheets sheets.csv --entry E1 --goal season --sims 5000"));
    let board = desk.csv(&words("pool --season 2019 --sheets sheets.csv"));
    let total = |is_own: bool| {
        board
            .iter()
            .filter(|row| (row["entry"] == "E1") == is_own)
            .map(|row| number(row, "season_points"))
            .fold(0.0, f64::max)
    };
    assert!(
        notes.contains("from 12 earlier sheets")
            && shown.contains(&format!("You are {} points", (total(false) - total(true)).abs())),
        "{shown}"
    );
}

#[test]
fn a_stale_line_is_the_edge_and_a_push_is_scored_by_the_rules() {
    let desk = desk();
    desk.write("lines.csv", "Team;Spread\nKC;-20\nJets;+10,5\nSF;PK\n");
    let rows = desk.csv(&words(&format!("{PICKS} --week 1 --spreads lines.csv --ties half")));
    assert_eq!(
        listed(&rows, "pick spread points result scored"),
        "DEN 20 3 pushed 1.5; NYJ 10.5 2 won 2; SF 0 1 pushed 0.5"
    );
    assert!(number(&rows[0], "cover_prob") > 0.9 && number(&rows[0], "push_prob") > 0.0 && rows[1]["push_prob"] == "0");
    desk.write("sheets.csv", "entry,pick\nAda,KC\nAda,BUF\nBen,KC\nBen,NYJ\n");
    assert_eq!(
        listed(&desk.csv(&words("pool games.csv --week 1 --sheets sheets.csv --spreads lines.csv")), "entry points"),
        "Ben 1; Ada 0"
    );
    let message = desk
        .write("lines.csv", "team,spread\nKC,-3\nDEN,-3\n")
        .fail(&words(&format!("{PICKS} --week 1 --spreads lines.csv")));
    assert!(message.contains("lines.csv, line 3") && message.contains("opposite"), "{message}");
}

#[test]
fn playoff_games_that_the_results_pair_can_be_picked() {
    let desk = Desk::new();
    let games = std::fs::read_to_string(crate::support::bundled("data/nfl-2016-2019.csv")).unwrap();
    desk.write(
        "games.csv",
        games.lines().filter(|row| !row.starts_with("2019") || row.contains("REG")).collect::<Vec<_>>().join("\n"),
    );
    assert!(desk.run(&words("picks games.csv")).starts_with("Picks for 2019 wild-card round"));
}
