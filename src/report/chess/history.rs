//! A replayed history of games.

use crate::chess::history::{Rated, Step};
use crate::chess::log::{Log, Moment};
use crate::report::{Answer, Style, Table};

pub fn ratings(log: &Log, players: &[Rated]) -> Answer {
    let rows: Vec<_> = (1usize..).zip(players).collect();
    let table = Table::of(&rows)
        .column("rank", "#", Style::Right, |&(rank, _)| rank)
        .column("name", "Name", Style::Text, |(_, player)| log.text(player.name))
        .column("rating", "Rating", Style::Fixed(0), |(_, player)| player.rating)
        .column("change", "Change", Style::Signed(0), |(_, player)| player.rating - player.start)
        .column("games", "Games", Style::Right, |(_, player)| player.games)
        .finish();
    Answer::new(format!("Ratings after {} games", players.iter().map(|player| player.games).sum::<usize>() / 2), table)
}

pub fn games(log: &Log, steps: &[Step]) -> Answer {
    let date = |Moment(year, month, day, _)| (day > 0).then(|| format!("{year}-{month:02}-{day:02}"));
    let table = Table::of(steps)
        .data("date", |step| step.game.moment.and_then(date))
        .column("round", "Rd", Style::Right, |step| step.game.round)
        .column("white", "White", Style::Text, |step| log.text(step.game.players[0]))
        .column("black", "Black", Style::Text, |step| log.text(step.game.players[1]))
        .data("white_rating", |step| step.ratings[0])
        .data("black_rating", |step| step.ratings[1])
        .data("white_prob", |step| step.chances.expected())
        .column("white_win", "1-0", Style::Odds, |step| step.chances.win)
        .column("draw", "Draw", Style::Odds, |step| step.chances.draw)
        .column("black_win", "0-1", Style::Odds, |step| step.chances.loss)
        .column("result", "Result", Style::Right, |step| super::result(step.outcome))
        .column("white_change", "+/-", Style::Signed(1), |step| step.gain)
        .finish();
    Answer::new("Each game, with its odds beforehand", table)
}
