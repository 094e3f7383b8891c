//! Playoff odds from your own game model: here, power ratings in points that move with each simulated result.

use std::collections::HashMap;

use elocast::{GameModel, GameToPlay, Games, Profile, Simulation};

#[derive(Clone)]
struct Power(HashMap<String, f64>);

impl Power {
    fn margin(&self, game: &GameToPlay) -> f64 {
        self.0[game.home_team] - self.0[game.away_team] + if game.is_neutral { 0.0 } else { 2.0 }
    }
}

impl GameModel for Power {
    fn home_prob(&self, game: &GameToPlay) -> Option<f64> {
        Some(1.0 / (1.0 + (-self.margin(game) / 7.0).exp()))
    }

    fn learn(&mut self, game: &GameToPlay, result: i32) {
        let step = 0.05 * (f64::from(result) - self.margin(game));
        for (team, step) in [(game.home_team, step), (game.away_team, -step)] {
            self.0.get_mut(team).into_iter().for_each(|rating| *rating += step);
        }
    }
}

fn main() -> elocast::Result<()> {
    let games = Games::bundled(&Profile::built_in("nfl")?)?.after_week(9);
    let ratings = games.team_ratings()?.value.teams.into_iter();
    let power = Power(ratings.map(|row| (row.team, (row.rating - 1500.0) / 25.0)).collect());
    print!("{}", games.game_model(power)?.playoff_odds(&Simulation::new(10_000))?.to_table());
    Ok(())
}
