//! Proofs and paths, held against the standings of seasons played to the end.

use rand::RngExt;

use super::paths::Condition;
use super::*;
use crate::model::{Notes, Schedule, Score};
use crate::nfl::standings::Standings;
use crate::profile::Profile;
use crate::read::games;

const GOALS: [Goal; 3] = [Goal::Playoffs, Goal::Division, Goal::TopSeed];

fn profile() -> Profile {
    Profile::built_in("nfl-538").unwrap()
}

/// A season with `weeks_left` of its regular weeks unplayed.
fn season(all: &Schedule, year: i32, weeks_left: u16) -> Season {
    let rules = profile().nfl;
    let weeks = u16::from(rules.eras.of(year).unwrap().weeks);
    Season::new(all.as_of(Some(year), Some(weeks - weeks_left)).unwrap(), &rules, 1).unwrap()
}

fn outcomes(season: &Season) -> Vec<Option<Outcome>> {
    season.regular().map(|game| game.score.map(Score::outcome)).collect()
}

/// `season` finished at random, with many ties.
fn ending(season: &Season, seed: u64) -> Season {
    let (mut schedule, mut stream) = (season.schedule.clone(), crate::sim::stream(seed, 0));
    schedule.games.retain(|game| game.season == season.schedule.last_season());
    for game in &mut schedule.games {
        game.score.get_or_insert_with(|| Score::new(7 * stream.random_range(0..5), 7 * stream.random_range(0..5)));
    }
    Season::new(schedule, &season.rules, seed).unwrap()
}

/// Checks all that is said of `before` against each ending, and returns how many claims were proved.
fn check(before: &Season, endings: impl IntoIterator<Item = Season>) -> usize {
    let known = outcomes(before);
    let proofs = prove(before, &known).map(|proof| [proof.playoffs, proof.division, proof.top_seed]);
    let league = League::new(before, &known);
    let races = paths::all(&league);
    let proved = proofs.iter().flatten().flatten().count();
    assert!(!league.is_last_week() || proved + races.len() == TEAMS * GOALS.len());
    for ending in endings {
        let standings = Standings::new(&ending);
        let reached = |team: usize, goal: Goal| standings.lines[team].seed.is_some_and(|seed| goal.by_seed(seed - 1));
        let context = |team, goal| format!("{} {} {goal:?}", before.schedule.last_season(), before.name(team));
        for (team, proof) in proofs.iter().enumerate() {
            for (goal, claim) in GOALS.into_iter().zip(proof) {
                assert!(claim.is_none_or(|claim| claim == reached(team, goal)), "{}", context(team, goal));
            }
        }
        let results: Vec<_> =
            outcomes(&ending).into_iter().zip(&known).filter(|pair| pair.1.is_none()).map(|pair| pair.0).collect();
        for race in &races {
            let happened = |ways: &[Condition]| ways.iter().any(|way| way.meets(Condition::of(&results)));
            if happened(&race.sure) || !race.hanging.iter().any(|hanging| happened(&hanging.when)) {
                assert_eq!(happened(&race.sure), reached(race.team, race.goal), "{}", context(race.team, race.goal));
            }
        }
    }
    proved
}

#[test]
fn no_ending_contradicts_a_proof_or_a_path() {
    let all = games::bundled(&profile()).unwrap();
    for (year, weeks_left) in [(2016, 1), (2017, 1), (2018, 1), (2019, 1), (2017, 2), (2019, 3)] {
        let before = season(&all, year, weeks_left);
        assert!(check(&before, (0..150).map(|seed| ending(&before, seed))) > 40);
    }
    assert_eq!(check(&season(&all, 2019, 12), []), 0);
}

#[test]
fn the_last_week_of_2019_is_put_in_words() {
    let before = season(&games::bundled(&profile()).unwrap(), 2019, 1);
    let lines: Vec<_> = paths(&before, &outcomes(&before)).into_iter().map(|path| path.text).collect();
    for line in [
        "PHI: wins its division with a win or tie, or with a Dallas loss or tie.",
        "DAL: in with a win and a Philadelphia loss.",
    ] {
        assert!(lines.iter().any(|found| found == line), "{line} is not in {lines:#?}");
    }
    // Oakland needed four results and then the strength-of-victory tiebreak over Pittsburgh.
    assert!(
        lines.iter().any(|line| line.starts_with("LV: its playoff place goes to strength of victory")),
        "{lines:#?}"
    );
}

#[test]
fn a_tie_that_only_points_can_break_is_never_proved() {
    let mut schedule = season(&games::bundled(&profile()).unwrap(), 2019, 1).schedule;
    schedule.games.iter_mut().filter_map(|game| game.score.as_mut()).for_each(|score| score.away = score.home);
    let before = Season::new(schedule, &profile().nfl, 1).unwrap();
    let all_tied = vec![Some(Outcome::Draw); before.regular().count()];
    assert_eq!(prove(&before, &all_tied), [Proof::default(); TEAMS]);
    assert!(paths(&before, &all_tied).iter().all(|path| path.text.contains("goes to the points steps")));
}

#[test]
#[ignore = "needs the reference data"]
fn what_happened_satisfies_what_was_said_from_2002_to_2025() {
    let file = crate::testing::reference("nfl/games.csv");
    let all =
        games::open(&crate::input::Source::file(file), &profile(), Default::default(), &mut Notes::default()).unwrap();
    for year in 2002..=2025 {
        for weeks_left in 1..=6 {
            let before = season(&all, year, weeks_left);
            let invented = (0..if weeks_left == 1 { 300 } else { 20 }).map(|seed| ending(&before, seed));
            let proved = check(&before, invented.chain([season(&all, year, 0)]));
            assert!(weeks_left > 1 || proved > 60, "{year}");
        }
    }
}
