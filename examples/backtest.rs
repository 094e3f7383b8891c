//! Scores the default NFL model beside FiveThirtyEight's Elo.

use elocast::options::{BacktestOptions, PastGamesOptions};
use elocast::{PastGames, Profile, Simulation, Source};

fn main() -> elocast::Result<()> {
    let games = Source::bytes("the bundled seasons", include_bytes!("../data/nfl-2016-2019.csv"));
    let mut seasons = PastGamesOptions::default();
    seasons.from = Some(2018);
    let past = PastGames::read(&[games], &Profile::built_in("nfl")?, &seasons)?;

    let mut options = BacktestOptions::default();
    options.against.push(Profile::built_in("nfl-538")?);
    for score in &past.backtest(&options, &Simulation::default())?.models {
        println!("{:<8} Brier {:.4}", score.model, score.games.brier);
    }
    Ok(())
}
