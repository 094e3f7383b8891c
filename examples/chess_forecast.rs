//! The standings of a Swiss, and who is likely to win it.

use elocast::options::EventOddsOptions;
use elocast::{ChessEvent, Profile, Simulation};

fn main() -> elocast::Result<()> {
    let event = ChessEvent::from_bytes(include_bytes!("../data/club.trf"), &Profile::built_in("chess")?)?;
    println!("{}", event.ranking()?.to_table());
    let odds = event.odds(&EventOddsOptions::default(), &Simulation::new(10_000))?;
    odds.notes.iter().for_each(|note| eprintln!("{note}"));
    for row in odds.players.iter().take(3) {
        println!("{} wins {:.0}% of the time", row.player.name, 100.0 * row.first.value());
    }
    Ok(())
}
