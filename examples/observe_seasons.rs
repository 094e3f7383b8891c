//! Answers a question that no table does, by looking at every simulated season.

use elocast::results::Exit;
use elocast::{Games, Profile, Simulation};

const SEASONS: u64 = 50_000;

fn main() -> elocast::Result<()> {
    let games = Games::bundled(&Profile::built_in("nfl")?)?.season(2019).after_week(9);
    let mut count = 0;
    games.playoff_odds_observed(&Simulation::new(SEASONS), |batch| {
        let teams = batch.runs.iter().flat_map(|season| &season.teams);
        count += teams.filter(|team| team.exit == Exit::Champion && team.seed > Some(4)).count();
    })?;
    println!("A wild card wins the Super Bowl in {count} of {SEASONS} seasons.");
    Ok(())
}
