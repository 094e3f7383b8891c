//! The confidence sheet most likely to win a pool of 20, with one pick already made.

use elocast::options::{PickOptions, PoolOptions};
use elocast::{Games, Profile, Simulation};

fn main() -> elocast::Result<()> {
    let games = Games::bundled(&Profile::built_in("nfl")?)?.season(2019).after_week(12);
    let mut options = PickOptions::default();
    options.locks.push("KC=16".parse()?);
    options.pool = Some(PoolOptions::new(20));
    for pick in &games.pick_sheet(&options, &Simulation::new(20_000))?.picks {
        println!("{:>2}  {} over {}", pick.points, pick.pick, pick.opponent);
    }
    Ok(())
}
