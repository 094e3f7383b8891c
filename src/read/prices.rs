//! A bookmaker's prices for futures and win totals.

use std::collections::HashMap;

use crate::input::row::{Column, Names, Row};
use crate::input::sheet::Sheet;
use crate::input::{Source, value};
use crate::model::names::{key, quoted};
use crate::model::{Error, Notes, Price, Result, Roster};
use crate::nfl::goal::Goal;
use crate::nfl::prices::{Bet, Offer};

const TEAM: Names = &["team", "name", "selection"];
const MARKET: Names = &["market", "goal", "bet", "future", "type"];
const FOR: Names = &["odds", "price", "yes", "yes odds", "moneyline", "american odds", "decimal odds"];
const AGAINST: Names = &["no", "no odds"];
const TOTAL: Names = &["total", "win total", "line", "wins", "over/under", "o/u"];
const OVER: Names = &["over", "over odds", "over price"];
const UNDER: Names = &["under", "under odds", "under price"];
/// What each market is called, in a cell or as a heading.
const MARKETS: [(Goal, Names); 6] = [
    (Goal::Champion, &["champion", "super bowl", "super bowl winner", "sb", "title"]),
    (Goal::ConferenceTitle, &["conference_title", "conference winner", "conference", "afc", "nfc"]),
    (Goal::Division, &["division winner", "division"]),
    (Goal::Playoffs, &["playoffs", "make playoffs", "to make the playoffs"]),
    (Goal::TopSeed, &["top_seed", "1 seed", "no. 1 seed"]),
    (Goal::FirstPick, &["first_pick", "no. 1 pick"]),
];
/// The price on each side of a win total that is listed without any.
const DEFAULT_PRICE: f64 = -110.0;

fn goal(text: &str) -> Result<Option<Goal>> {
    let is_among = |names: Names| names.iter().any(|name| key(name) == key(text));
    match MARKETS.iter().find(|(_, names)| is_among(names)) {
        None if is_among(TOTAL) || key(text) == "wintotals" => Ok(None),
        None => Err(Error::new(format!(
            "{} is not champion, conference_title, division, playoffs, top_seed, first_pick or wins",
            quoted(text)
        ))),
        Some(&(goal, _)) => Ok(Some(goal)),
    }
}

/// Whether a cell can only be a decimal price. A spreadsheet drops the plus from +650, so one such as 650 is American
/// unless another cell is like this.
fn is_decimal(text: &str) -> bool {
    !text.starts_with('+') && value::number(text).is_ok_and(|number| number > 1.0 && number < 100.0)
}

fn price(text: &str, in_decimals: bool) -> Result<Price> {
    let price = match text.split_once('/') {
        _ if ["even", "evens", "ev", "evs"].contains(&key(text).as_str()) => Some(Price(2.0)),
        Some((won, staked)) => Some(Price(1.0 + value::number(won.trim())? / value::number(staked.trim())?)),
        None if in_decimals && (text.starts_with('+') || value::number(text)? < 0.0) => {
            return Err(Error::new(format!(
                "{} is an American price, but others in the file are decimal",
                quoted(text)
            )));
        }
        None if in_decimals => Some(Price(value::number(text)?)),
        None => Price::from_american(value::number(text)?),
    };
    let price = price.filter(|price| price.0 > 1.0 && price.0.is_finite());
    price.ok_or_else(|| Error::new(format!("{} is not a price such as +650, -120, 7.5 or 13/2", quoted(text))))
}

/// Where a file keeps its prices: in a row for each bet, or in a column for each market.
struct Layout {
    market: Option<Column>,
    sides: [Option<Column>; 2],
    total: Option<Column>,
    total_sides: [Option<Column>; 2],
    by_goal: Vec<(Goal, Column)>,
    in_decimals: bool,
}

impl Layout {
    fn new(sheet: &Sheet) -> Result<Self> {
        let (sides, total_sides) =
            ([sheet.column(FOR)?, sheet.column(AGAINST)?], [sheet.column(OVER)?, sheet.column(UNDER)?]);
        let mut by_goal = Vec::new();
        for (goal, names) in MARKETS {
            // A column such as "division" may only say which one the team is in.
            let has_prices = |(_, places): (_, Vec<usize>)| {
                sheet.values(places[0]).any(|cell| price(cell, is_decimal(cell)).is_ok())
            };
            if sheet.places(names).is_some_and(has_prices) {
                by_goal.push((goal, sheet.require(names)?));
            }
        }
        let columns = sides.iter().chain(&total_sides).flatten().chain(by_goal.iter().map(|(_, column)| column));
        let in_decimals = columns.flat_map(|column| sheet.values(column.index)).any(is_decimal);
        Ok(Self {
            market: sheet.column(MARKET)?,
            sides,
            total: sheet.column(TOTAL)?,
            total_sides,
            by_goal,
            in_decimals,
        })
    }

    fn bets(&self, row: &Row, notes: &mut Notes) -> Result<Vec<(Bet, Price, Option<Price>)>> {
        let price = |column: Option<Column>| row.optional(column, |text| price(text, self.in_decimals));
        let (market, mut bets) = (row.optional(self.market, goal)?, Vec::new());
        let (mut sides, total) = (
            [price(self.sides[0])?, price(self.sides[1])?],
            row.optional(self.total, |text| value::within(text, 0.0, 32.0))?,
        );
        if let Some(total) = total {
            let mut prices = [price(self.total_sides[0])?, price(self.total_sides[1])?];
            if prices == [None; 2] && market == Some(None) {
                prices = std::mem::take(&mut sides);
            } else if prices == [None; 2] {
                notes.info(format!("a win total with no prices is taken as {DEFAULT_PRICE} on each side"));
                prices = [Price::from_american(DEFAULT_PRICE); 2];
            }
            bets.push((
                Bet::Over(total),
                prices[0].ok_or_else(|| Error::new("the total has no price for the over"))?,
                prices[1],
            ));
        }
        if let [Some(yes), no] = sides {
            if self.market.is_none() {
                notes.info("the prices name no market, so they are taken as the Super Bowl winner's");
            }
            let goal = self.market.map_or(Some(Goal::Champion), |_| market.flatten());
            bets.push((
                Bet::Reaches(goal.ok_or_else(|| Error::new("this price needs a market, or a total of wins"))?),
                yes,
                no,
            ));
        }
        for &(goal, column) in &self.by_goal {
            bets.extend(price(Some(column))?.map(|price| (Bet::Reaches(goal), price, None)));
        }
        Ok(bets)
    }
}

pub fn open(source: &Source, roster: &Roster, notes: &mut Notes) -> Result<Vec<Offer>> {
    source.table(&[TEAM], &["odds", "price"], notes, |sheet, notes| {
        let (teams, layout) = (sheet.require(TEAM)?, Layout::new(sheet)?);
        let (mut offers, mut lines) = (Vec::new(), HashMap::new());
        sheet.each(|row| {
            let team = row.required(teams, |name| roster.find(name))?.index();
            for (bet, price, against) in layout.bets(row, notes)? {
                if let Some(earlier) = lines.insert((team, format!("{bet:?}")), row.line) {
                    return Err(Error::new(format!("line {earlier} has a price for the same bet")));
                }
                offers.push(Offer { team, bet, price, against });
            }
            Ok(())
        })?;
        if offers.is_empty() {
            let layouts =
                "team,market,odds; or team,total,over,under; or team and a column for each market, such as champion";
            return Err(Error::at(sheet.header.line, format!("there are no prices; the columns are {layouts}")));
        }
        Ok(offers)
    })
}
