//! An event as a table that reads back as the same games.

use super::result;
use crate::chess::{Bye, Entry, Event, Player, PlayerId, Verdict};
use crate::model::Outcome;
use crate::report::{Cell, Table};

struct Row<'a> {
    round: usize,
    white: &'a Player,
    /// Or the name of the bye.
    black: Result<&'a Player, &'static str>,
    result: String,
    has_colours: bool,
}

fn rating(player: &Player) -> Cell {
    match (player.rating, player.rated_games) {
        (Some(rating), Some(games)) => format!("{rating}P{games}").into(),
        (rating, _) => rating.into(),
    }
}

fn bye(event: &Event, id: PlayerId, round: usize) -> Option<Row<'_>> {
    let Entry::Bye(bye) = event.entry(id, round) else { return None };
    let (name, outcome) = match bye {
        Bye::Allocated => ("bye", Outcome::Win),
        Bye::Full => ("full-point bye", Outcome::Win),
        Bye::Half => ("half-point bye", Outcome::Draw),
        Bye::Zero => ("zero-point bye", Outcome::Loss),
    };
    Some(Row { round, white: event.player(id), black: Err(name), result: result(outcome).into(), has_colours: true })
}

/// A game log or, before the first pairing, a list of players.
pub fn table(event: &Event) -> Table {
    if event.rounds_paired() == 0 {
        return Table::of(event.players())
            .data("start_no", |player| player.start_no)
            .data("name", |player| player.name.as_str())
            .data("rating", rating)
            .finish();
    }
    let games = event.games().map(|game| {
        let result = match (game.verdict, event.entry(game.black, game.round).verdict()) {
            (Verdict::Played(outcome), _) => result(outcome).into(),
            (Verdict::Unrated(outcome), _) => format!("{} unrated", result(outcome)),
            (Verdict::Pending, _) => "*".into(),
            (Verdict::ForfeitWin, _) => "1-0 forfeit".into(),
            (Verdict::ForfeitLoss, Some(Verdict::ForfeitWin)) => "0-1 forfeit".into(),
            (Verdict::ForfeitLoss, _) => "0-0 forfeit".into(),
        };
        let (white, black) = (event.player(game.white), Ok(event.player(game.black)));
        Row { round: game.round, white, black, result, has_colours: game.has_colours }
    });
    let byes = event.ids().flat_map(|id| (1..=event.card(id).len()).filter_map(move |round| bye(event, id, round)));
    let mut rows: Vec<_> = games.chain(byes).collect();
    rows.sort_by_key(|row| row.round);
    let mut table = Table::of(&rows)
        .data("round", |row| row.round)
        .data("white", |row| row.white.name.as_str())
        .data("black", |row| row.black.map_or_else(|bye| bye, |player| player.name.as_str()))
        .data("result", |row| row.result.as_str())
        .data("white_rating", |row| rating(row.white))
        .data("black_rating", |row| row.black.ok().map(rating))
        .data("white_no", |row| row.white.start_no)
        .data("black_no", |row| row.black.ok().map(|player| player.start_no));
    if rows.iter().any(|row| !row.has_colours) {
        table = table.data("colours_known", |row| if row.has_colours { "yes" } else { "no" });
    }
    table.finish()
}
