//! One team's playoff odds, with and without a what-if.

use elocast::{Games, Profile, Simulation};

fn main() -> elocast::Result<()> {
    let games = Games::bundled(&Profile::built_in("nfl")?)?.season(2019).after_week(12);
    let plain = Simulation::new(50_000);
    for (case, simulation) in [("as things stand", plain.clone()), ("if they beat Cleveland", plain.force("PIT>CLE")?)]
    {
        let odds = games.playoff_odds(&simulation)?;
        let steelers = odds.team("PIT").expect("an NFL team");
        println!("Pittsburgh, {case}: {:.0}%", 100.0 * steelers.playoffs.value());
    }
    Ok(())
}
