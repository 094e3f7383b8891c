use super::{PLAYERS, boards, chess, club, trf, words};
use crate::support::Desk;

#[test]
fn a_list_is_paired_top_half_against_bottom_half_and_nothing_is_saved() {
    let desk = club();
    assert_eq!(boards(&desk, "pair players.csv"), "1-4 5-2 3-6 7-0");
    assert_eq!(boards(&desk, "pair players.csv --initial-colour black"), "4-1 2-5 6-3 7-0");
    assert_eq!(boards(&desk, "pair players.csv --rounds 4 --baku"), "1-3 4-2 5-6 7-0");
    assert_eq!(desk.read("players.csv"), PLAYERS);
    assert!(desk.fail(&words("pair players.csv --save")).contains("not a TRF"));
    assert!(desk.fail(&words("pair players.csv --output club.trf")).contains("will not replace it"));
    chess(&desk, "pair players.csv --rounds 4 --output new.trf");
    assert_eq!(boards(&desk, "result new.trf"), "1-4 5-2 3-6 7-0");
}

#[test]
fn an_event_runs_from_a_list_to_its_end() {
    let desk = club();
    chess(&desk, "pair club.trf --save");
    assert!(desk.read("club.trf").contains("0000 - U"));
    assert!(desk.fail(&words("pair club.trf --save")).contains("round 1 has no result for Ada - Di and 2 more"));
    chess(&desk, "result club.trf 1=1-0 Bo=won 3=½-½");
    chess(&desk, "bye club.trf Cy");
    chess(&desk, "withdraw club.trf 5");
    assert_eq!(boards(&desk, "pair club.trf --save"), "7-1 2-6 4-0");
    chess(&desk, "result club.trf 1=1/2 2=-+");
    chess(&desk, "enter club.trf Hal --rating 1950 --missed half");
    for _ in 3..=4 {
        let round = boards(&desk, "pair club.trf --save");
        assert!(round.contains('8') && !round.contains('5'), "{round}");
        chess(&desk, "result club.trf 1=1-0 2=0-1 3=draw");
    }
    assert!(desk.fail(&words("pair club.trf")).contains("no round 5"));
    assert!(!desk.run(&["--dutch", "club.trf", "-c"]).contains("Checker"));
}

#[test]
fn a_late_entry_ranks_by_rating() {
    let desk = club();
    chess(&desk, "enter club.trf Hal --rating 2200");
    assert_eq!(boards(&desk, "pair club.trf"), "1-5 6-2 3-7 8-4");
    assert!(desk.read("club.trf").contains("062 8\r\n"));
    assert!(desk.fail(&words("enter club.trf HAL")).contains("already number 1"));
}

#[test]
fn results_can_be_corrected_and_a_round_taken_back() {
    let desk = club();
    chess(&desk, "bye club.trf Gus");
    let unpaired = desk.read("club.trf");
    chess(&desk, "pair club.trf --save");
    chess(&desk, "result club.trf 1=1-0");
    assert!(desk.run_with_notes(&words("result club.trf Di=won")).1.contains("board 1 of round 1 was 1-0"));
    assert_eq!(desk.csv(&words("result club.trf"))[0]["result"], "0-1");
    assert!(desk.fail(&words("unpair club.trf")).contains("has results"));
    chess(&desk, "result club.trf 1=none");
    chess(&desk, "unpair club.trf");
    assert_eq!(desk.read("club.trf"), unpaired);
}

#[test]
fn a_mistake_in_any_result_saves_none() {
    let desk = club();
    chess(&desk, "pair club.trf --save");
    let before = desk.read("club.trf");
    for (typed, cause) in [
        ("9=1-0", "boards 1 to 3"),
        ("2=2-0", "the result is not"),
        ("Bo=1-0", "Bo has Black"),
        ("2=won", "a number is a board"),
        ("Gus=won", "no game in round 1"),
        ("Di=won", "two results"),
    ] {
        assert!(desk.fail(&words(&format!("result club.trf 1=1-0 {typed}"))).contains(cause), "{typed}");
    }
    assert!(desk.fail(&words("bye club.trf Ada --round 1")).contains("already paired"));
    assert_eq!(desk.read("club.trf"), before);
}

#[test]
fn saving_keeps_the_other_lines_and_the_line_ends() {
    let desk = Desk::new();
    let header =
        "092 Individual: Swiss\n### a comment\n102 Müller\nXXR 3\nXXC black1\nXYZ unknown\n\nXXZ 5\n240 H 002 0001";
    desk.write("e.trf", (trf(header, &[""; 5]) + "013 A team\n").replace('\n', "\r"));
    assert_eq!(boards(&desk, "pair e.trf --save --rounds 4"), "3-1 2-4");
    let saved = desk.read("e.trf");
    let kept = "### a comment\r102 Müller\rXXR 4\rXXC black1\rXYZ unknown\r\r### round 1: XXZ 5\r240 H 002 0001\r";
    assert!(saved.contains(kept) && saved.ends_with("\r013 A team\r") && !saved.contains('\n'), "{saved:?}");
    chess(&desk, "result e.trf 1=1-0 2=1-0");
    assert_eq!(boards(&desk, "pair e.trf"), "3-2 4-5");
}

#[test]
fn byes_beyond_the_next_round_are_kept_in_records_of_their_own() {
    let desk = club();
    let fresh = desk.read("club.trf");
    chess(&desk, "withdraw club.trf Bo --from 2");
    chess(&desk, "bye club.trf Di --round 3");
    let saved = desk.read("club.trf");
    let records: Vec<_> = saved.lines().filter(|line| line.starts_with("240")).collect();
    assert_eq!(records, ["240 Z 002 0002", "240 Z 003 0002", "240 Z 004 0002", "240 H 003 0004"]);
    assert!(!saved.contains("0000"), "{saved}");
    chess(&desk, "withdraw club.trf Bo --cancel");
    chess(&desk, "bye club.trf Di --round 3 --cancel");
    assert_eq!(desk.read("club.trf"), fresh);
}

#[test]
fn results_entered_at_the_same_time_are_all_kept() {
    let desk = Desk::new();
    desk.write("e.trf", trf("142 5", &[""; 12]));
    chess(&desk, "pair e.trf --save");
    let enter = |board| {
        let mut command = desk.command(&words(&format!("result e.trf {board}=1-0")));
        command.stdout(std::process::Stdio::null()).spawn().unwrap()
    };
    let running: Vec<_> = (1..=6).map(enter).collect();
    assert!(running.into_iter().all(|mut child| child.wait().unwrap().success()));
    assert!(chess(&desk, "result e.trf").contains("Round 1 is complete"));
}

#[test]
fn the_explanation_names_brackets_floaters_and_colours() {
    let desk = Desk::new();
    desk.write("e.trf", trf("142 4", &["4 w 1", "5 b 1", "6 w 1", "1 b 0", "2 w 0", "3 b 0"]));
    let text = chess(&desk, "pair e.trf --explain");
    for part in ["Bracket of 1.0 points", "Player 3 (3) floats down", "Moved down: Player 3", "Each gets the colour"] {
        assert!(text.contains(part), "{part} in {text}");
    }
    assert!(text.lines().all(|line| line.chars().count() <= 80));
    assert_eq!(desk.csv(&words("pair e.trf --explain"))[1]["floater_no"], "3");
}

#[test]
fn no_legal_pairing_exits_with_one() {
    let desk = Desk::new();
    desk.write("e.trf", trf("142 3", &["2 w 1", "1 b 0"]));
    assert!(desk.fail(&words("pair e.trf")).contains("no legal pairing"));
    assert_eq!(desk.command(&words("pair e.trf")).output().unwrap().status.code(), Some(1));
}
