//! Against published results and FIDE's checker.

use crate::support::{Desk, Record, number, records, reference};

fn real(name: &str) -> String {
    reference(&format!("chess/real/{name}"))
}

fn table(path: &str) -> Vec<Record> {
    records(&std::fs::read_to_string(path).unwrap())
}

/// The starting numbers of the players whose `column` differs between the two tables.
fn differing(ours: &[Record], theirs: &[Record], column: &str) -> Vec<String> {
    assert_eq!(ours.len(), theirs.len());
    let own = |their: &Record| ours.iter().find(|our| our["start_no"] == their["start_no"]).unwrap();
    let differs = |their: &&Record| number(own(their), column) != number(their, column);
    theirs.iter().filter(differs).map(|their| their["start_no"].clone()).collect()
}

#[test]
#[ignore = "needs the reference data"]
fn tiebreaks_match_fides_checker() {
    let (desk, codes) = (Desk::new(), "DE,BH,BH-C1,BH-M1,SB,WIN,WON,BPG,PS,ARO,TPR");
    let all = table(&reference("chess/tiebreaks.csv"));
    let events: Vec<_> = all.chunk_by(|a, b| a["file"] == b["file"]).collect();
    assert_eq!(events.len(), 40);
    for theirs in events {
        let file = reference(&format!("chess/dutch/{}", theirs[0]["file"]));
        let ours = desk.csv(&["standings", &file, "--tiebreaks", codes]);
        for column in codes.split(',').chain(["points"]) {
            assert_eq!(differing(&ours, theirs, column), [""; 0], "{column} in {file}");
        }
    }
}

#[test]
#[ignore = "needs the reference data"]
fn arad_matches_its_published_table() {
    let (desk, file) = (Desk::new(), real("arad_open_2026.trf"));
    let theirs = table(&real("arad_open_2026_published.csv"));
    let ours = desk.csv(&["standings", &file, "--tiebreaks", "APRO,DE,ARO-C1,BH-C1"]);
    for column in ["rank", "points", "APRO", "DE", "ARO-C1"] {
        assert_eq!(differing(&ours, &theirs, column), [""; 0], "{column}");
    }
    assert_eq!(differing(&ours, &theirs, "BH-C1"), ["140"]);
    let older = desk.csv(&["standings", &file, "--tiebreaks", "BH-M1", "--tiebreak-rules", "2024"]);
    assert_eq!(differing(&older, &theirs, "BH-M1"), ["140"]);
}

#[test]
#[ignore = "needs the reference data"]
fn the_us_chess_crosstable_gives_its_known_answers() {
    let (desk, file) = (Desk::new(), real("uscf_tournamentinfo.txt"));
    let rated = desk.csv(&["chess", "ratings", &file, "--bonus-threshold", "12"]);
    let close = |row: &&Record| (number(row, "new_rating").round() - number(row, "published")).abs() <= 1.0;
    assert!(rated.iter().filter(close).count() >= 62);
    let rows = desk.csv(&["chess", "expected", &file, "--unplayed", "half-byes"]);
    let over = [(3, 4.05), (15, 3.13), (10, 3.06), (46, 2.96), (9, 2.71)];
    for (player, difference) in
        over.into_iter().chain([(25, -2.78), (30, -2.52), (42, -2.01), (31, -1.59), (35, -1.46)])
    {
        assert!((number(&rows[player - 1], "difference") - difference).abs() < 0.005, "{player}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn every_real_event_opens_and_converts() {
    let desk = Desk::new();
    let points = |args: &[&str]| desk.csv(args).iter().map(|row| number(row, "points")).collect::<Vec<_>>();
    assert_eq!(points(&["standings", &real("Candidates2013.pgn")]), [8.5, 8.5, 8.0, 8.0, 6.5, 6.5, 6.0, 4.0]);
    assert_eq!(points(&["standings", &real("WijkaanZee2023.pgn")])[..4], [8.5, 8.0, 8.0, 7.5]);
    assert_eq!(points(&["standings", &real("Gibraltar2019.pgn")]).len(), 250);
    let files = std::fs::read_dir(real("")).unwrap().map(|entry| entry.unwrap().path().display().to_string());
    for file in files.filter(|file| !file.ends_with(".csv")) {
        for copy in ["copy.trf", "copy.csv"] {
            desk.run(&["chess", "convert", &file, "--event", "1", "--output", copy]);
            assert_eq!(points(&["standings", copy]), points(&["standings", &file, "--event", "1"]), "{file}");
            std::fs::remove_file(desk.path(copy)).unwrap();
        }
    }
}
