//! A chess event's page.

mod trends;

pub use trends::rating_chart;

use super::grid::Grid;
use super::page::{Body, Card, Choice, Chooser, Figure, Layout, Page, Section, fill};
use super::spark::Spark;
use super::{movement, numbers, odds, remarks, texts};
use crate::chess::expected::{Expectation, Unplayed, expectations};
use crate::chess::forecast::{Field, Odds};
use crate::chess::openings::Opening;
use crate::chess::ranking::Standings;
use crate::chess::swiss::Lineup;
use crate::chess::{Event, PlayerId, System};
use crate::profile::Profile;
use crate::report::chess::odds::chance;
use crate::report::chess::{self, stage};
use crate::report::{Answer, Style, Table, pairing, thousands};

/// The places that get a column of odds each.
const PLACES: usize = 10;
/// An opening played fewer times says too little to list.
const FEWEST_GAMES: usize = 3;

/// The round that is played next.
pub struct NextRound {
    pub lineup: Lineup,
    pub field: Field,
}

/// Everything that the page shows. What the file does not allow is empty or `None`.
pub struct Report<'a> {
    pub event: &'a Event,
    pub profile: &'a Profile,
    pub standings: Standings,
    pub next_round: Option<NextRound>,
    pub odds: Option<Odds>,
    /// The forecast after each round before the latest, from round 0.
    pub earlier_odds: Vec<Odds>,
    /// The places that count as the top.
    pub top: usize,
    pub openings: Vec<Opening>,
    pub prizes: Option<Answer>,
    pub notes: Vec<String>,
    /// The player followed when the page opens.
    pub followed: Option<PlayerId>,
}

fn key(event: &Event, player: PlayerId) -> String {
    event.player(player).start_no.to_string()
}

fn whole_width(grid: Grid) -> [Card; 1] {
    [Card::new("", Body::Grid(grid))]
}

impl Report<'_> {
    pub fn html(&self) -> String {
        let event = self.event;
        let choice = |id| Choice { key: key(event, id), name: event.player(id).name.clone() };
        let mut choices: Vec<_> = event.ids().map(choice).collect();
        choices.sort_by_cached_key(|choice| crate::model::names::key(&choice.name));
        let standings = chess::standings::answer(event, &self.standings);
        let sections = [
            Some(self.standings(&standings.table)),
            self.next_round.as_ref().map(|next| self.pairings(next)),
            self.open_odds().map(|odds| self.places(odds)),
            self.odds_by_round(),
            self.crosstable(),
            self.ratings_by_round(),
            self.expected(),
            self.openings(),
            self.prizes.as_ref().map(|prizes| self.prizes(prizes)),
        ];
        let name = Some(event.settings.name.as_str()).filter(|name| !name.is_empty());
        fill(&Page {
            kicker: stage(event),
            title: name.unwrap_or("Chess event").to_owned(),
            lede: self.lede(&standings),
            leaders: self.leaders(),
            chooser: Chooser { prompt: "Follow a player", choices, first: self.followed.map(|id| key(event, id)) },
            sections: sections.into_iter().flatten().collect(),
            notes: self.notes.clone(),
        })
    }

    /// The forecast, while games are left to play.
    fn open_odds(&self) -> Option<&Odds> {
        self.odds.as_ref().filter(|_| !self.event.is_over())
    }

    /// Those who may still win, likeliest first.
    fn contenders(&self, odds: &Odds) -> Vec<PlayerId> {
        let mut players = self.standings.order();
        players.retain(|&id| odds.chance(id, 1..=1) > 0.0);
        players.sort_by(|&a, &b| odds.chance(b, 1..=1).total_cmp(&odds.chance(a, 1..=1)));
        players
    }

    fn lede(&self, standings: &Answer) -> String {
        let mut sentences = remarks(standings);
        if let Some(odds) = self.open_odds() {
            let favourite = self.contenders(odds)[0];
            let leader = &self.standings.rows[0];
            let leads_alone = leader.player == favourite && self.standings.rows.iter().skip(1).all(|row| row.rank > 1);
            let who = if leads_alone { "The leader" } else { &self.event.player(favourite).name };
            sentences.push(format!("{who} has the best chance to finish first."));
        }
        sentences.join(" ")
    }

    /// The likeliest winners or, with nothing to forecast, the top of the standings.
    fn leaders(&self) -> Vec<Figure> {
        let label = |id| self.event.player(id).name.clone();
        let Some(now) = self.open_odds() else {
            let rows = self.standings.rows.iter().take(3).filter(|_| self.standings.rounds > 0);
            return rows
                .map(|row| {
                    let [wins, draws, losses] = row.results;
                    let detail = format!("{wins} won, {draws} drawn, {losses} lost");
                    Figure { label: label(row.player), value: row.points.to_string(), detail }
                })
                .collect();
        };
        let since = match self.earlier_odds.len() {
            0 | 1 => "the start".to_owned(),
            rounds => format!("round {}", rounds - 1),
        };
        let figure = |id| {
            let change = |before: &Odds| movement(now.chance(id, 1..=1) - before.chance(id, 1..=1), &since);
            let detail = self.earlier_odds.last().map(change).unwrap_or_default();
            Figure { label: label(id), value: odds(chance(now, id, 1..=1)), detail }
        };
        self.contenders(now).into_iter().filter(|&id| now.chance(id, 1..=1) >= 0.001).take(5).map(figure).collect()
    }

    /// Whose each row of a table is.
    fn ids(&self, table: &Table) -> impl Iterator<Item = PlayerId> {
        numbers(table, "start_no").into_iter().filter_map(|number| self.event.numbered(number as u16))
    }

    /// A table that has a row for each of some players, with their titles after their names.
    fn players(&self, table: &Table) -> Grid {
        let titles = self.ids(table).map(|id| self.event.player(id).title.clone());
        Grid::new(table).keyed(texts(table, "start_no")).asides(titles)
    }

    fn standings(&self, table: &Table) -> Section {
        let points = numbers(table, "points");
        let most = points.iter().copied().fold(0.0, f64::max);
        let bars = points.iter().map(|&points| Spark::length(points, most));
        let grid = self.players(table).charted("Points", bars).minor(&["Games", "%", "W/B", "Points"]);
        let codes: Vec<_> = self.standings.tiebreaks.iter().map(ToString::to_string).collect();
        let order = if codes.is_empty() { String::new() } else { format!(", then {}", codes.join(", ")) };
        let intro = format!("Ranked by points{order}. Sort by any column, or pick a player to follow.");
        Section::new("Standings", "Standings", intro).row(Layout::Stack, whole_width(grid))
    }

    fn pairings(&self, next: &NextRound) -> Section {
        let mut answer = pairing::pairings(self.event, &next.lineup);
        let pairs: Vec<_> = next.lineup.pairs().collect();
        let open =
            |board: usize| next.lineup.boards.get(board).filter(|board| pairing::score(board.verdicts).is_empty());
        let rows: Vec<_> =
            (0..pairs.len()).map(|at| open(at).map(|board| next.field.chances(board.white, board.black))).collect();
        let chances = Table::of(&rows)
            .shown("White wins", Style::Odds, |row| row.map(|chances| chances.win))
            .shown("Draw", Style::Odds, |row| row.map(|chances| chances.draw))
            .shown("Black wins", Style::Odds, |row| row.map(|chances| chances.loss));
        if next.lineup.boards.iter().any(|board| !pairing::score(board.verdicts).is_empty()) {
            answer = pairing::results(self.event, &next.lineup);
        }
        answer.table.columns.retain(|column| column.heading.as_deref() != Some("No"));
        answer.table.columns.extend(chances.finish().columns);
        let keys = |&(white, black): &(PlayerId, Option<PlayerId>)| {
            [white].into_iter().chain(black).map(|id| key(self.event, id)).collect::<Vec<_>>().join(" ")
        };
        let grid = Grid::new(&answer.table).shared(pairs.iter().map(keys)).minor(&["Bd", "Pts"]);
        let intro = if next.lineup.round > self.event.rounds_paired() {
            "Not published yet: these are the pairings that the rules give, and the arbiter's may differ."
        } else {
            "The chances come from the ratings and the games so far."
        };
        let section = Section::new("Pairings", format!("Round {}", next.lineup.round), intro);
        section.row(Layout::Stack, whole_width(grid)).remarks(&answer)
    }

    fn places(&self, odds: &Odds) -> Section {
        let mut table = chess::odds::answer(self.event, odds, None, self.top).table;
        table.columns.retain(|column| column.key.as_deref() != Some("first"));
        let players: Vec<_> = self.ids(&table).collect();
        let places = (1..=PLACES.min(odds.places())).fold(Table::of(&players), |places, place| {
            places.shown(&format!("No. {place}"), Style::Odds, |&id| chance(odds, id, place..=place))
        });
        table.columns.extend(places.finish().columns);
        let intro =
            format!("Expected final points and the chance of each place, from {} simulations.", thousands(odds.runs()));
        let grid = self.players(&table).minor(&["Rating"]);
        Section::new("Odds", "Who will win?", intro).row(Layout::Stack, whole_width(grid))
    }

    fn crosstable(&self) -> Option<Section> {
        let (event, rows) = (self.event, &self.standings.rows);
        let answer = chess::standings::crosstable(event, &self.standings);
        let by_round = event.system() == System::Swiss;
        let score = |row: usize, column: usize| {
            let games = event.card(rows[row].player).iter().enumerate();
            let games = games.filter_map(|(round, entry)| Some((round, entry.played()?)));
            let in_cell = |&(round, (opponent, _)): &(usize, (PlayerId, _))| {
                if by_round { round == column } else { opponent == rows[column].player }
            };
            let scores: Vec<_> = games.filter(in_cell).map(|(_, (_, outcome))| outcome.score()).collect();
            // Squared, so that wins stand out from a field of draws.
            (!scores.is_empty()).then(|| (scores.iter().sum::<f64>() / scores.len() as f64).powi(2))
        };
        let grid = self.players(&answer.table).shaded(if by_round { event.rounds_paired() } else { rows.len() }, score);
        let section = Section::new("Crosstable", "Every result", "").row(Layout::Stack, whole_width(grid));
        (self.standings.rounds > 0).then(|| section.remarks(&answer))
    }

    fn expected(&self) -> Option<Section> {
        let mut rows = expectations(self.event, Unplayed::Exclude);
        rows.retain(|row| row.games > 0 && row.expected.is_some());
        let excess = |row: &Expectation| row.difference().unwrap_or_default();
        rows.sort_by(|a, b| excess(b).total_cmp(&excess(a)));
        let reach = rows.iter().map(|row| excess(row).abs()).reduce(f64::max)?;
        let grid = self
            .players(&chess::expected::answer(self.event, &rows).table)
            .charted("", rows.iter().map(|row| Spark::diverging(excess(row), reach)))
            .minor(&["No", "Rating", "Games"])
            .two_ended();
        let intro = "Points from games played, against what the ratings before the event predicted.";
        let section = Section::new("Expected", "Who beat expectations?", intro);
        Some(section.row(Layout::Stack, whole_width(grid)))
    }

    fn openings(&self) -> Option<Section> {
        let table = chess::openings::answer(&self.openings, FEWEST_GAMES).table;
        let bars = numbers(&table, "low").into_iter().zip(numbers(&table, "high"));
        let grid = Grid::new(&table)
            .charted("White's score, 0 to 100%", bars.map(|(low, high)| Spark::interval(low, high)))
            .minor(&["1-0", "Draw", "0-1", "Low", "High"]);
        let intro = format!(
            "The {} of {} openings that were played {FEWEST_GAMES} times or more. A bar is the 95% interval of White's \
             score, and Vs Elo is that score's lead over what the ratings predicted.",
            table.len(),
            self.openings.len()
        );
        (table.len() > 0).then(|| Section::new("Openings", "Openings", intro).row(Layout::Stack, whole_width(grid)))
    }

    fn prizes(&self, prizes: &Answer) -> Section {
        let intro = if self.open_odds().is_some() { "As they would be paid if the event ended now." } else { "" };
        let grid = self.players(&prizes.table).minor(&["Rating"]);
        Section::new("Prizes", "Prizes", intro).row(Layout::Stack, whole_width(grid)).remarks(prizes)
    }
}
