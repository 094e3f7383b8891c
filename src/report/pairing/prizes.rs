//! Who won which prizes.

use std::collections::HashMap;

use crate::chess::Event;
use crate::chess::prizes::{Award, Fund, Money, Payout, Prize, Ties};
use crate::chess::ranking::Standings;
use crate::report::chess::stage;
use crate::report::{Answer, Style, Table};

fn ordinal(place: usize) -> String {
    let ending = match (place % 100, place % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{place}{ending}")
}

/// Such as "1st-3rd + Under 1800 1st".
fn label(prizes: &[Prize]) -> String {
    let mut prizes: Vec<_> = prizes.iter().collect();
    prizes.sort_by_key(|prize| (&prize.band, prize.place));
    let run = |run: &[&Prize]| {
        let band = run[0].band.as_ref().map_or_else(String::new, |band| format!("{band} "));
        let last = run[1..].last().map_or_else(String::new, |last| format!("-{}", ordinal(last.place)));
        format!("{band}{}{last}", ordinal(run[0].place))
    };
    prizes.chunk_by(|a, b| a.band == b.band).map(run).collect::<Vec<_>>().join(" + ")
}

fn total(prizes: &[Prize]) -> Money {
    prizes.iter().map(|prize| prize.amount).sum()
}

/// The winners in the order of the standings, then how pools were shared and what was not awarded.
pub fn prizes(event: &Event, standings: &Standings, fund: &Fund, payout: &Payout) -> Answer {
    let shares =
        payout.awards.iter().flat_map(|award| award.shares.iter().map(move |&(id, share)| (id, (share, award))));
    let won: HashMap<usize, (Money, &Award)> = shares.collect();
    let rows: Vec<_> = standings.rows.iter().filter_map(|row| Some((row, *won.get(&row.player.index())?))).collect();
    let table = Table::of(&rows)
        .column("rank", "Rank", Style::Right, |(row, _)| row.rank)
        .data("start_no", |(row, _)| event.player(row.player).start_no)
        .column("name", "Name", Style::Text, |(row, _)| event.player(row.player).name.as_str())
        .column("rating", "Rating", Style::Right, |(row, _)| event.player(row.player).rating)
        .column("points", "Pts", Style::Fixed(1), |(row, _)| row.points.value())
        .column("amount", "Amount", Style::Fixed(2), |(_, (share, _))| share.units())
        .data("cents", |(_, (share, _))| share.cents)
        .column("prize", "Prize", Style::Text, |(_, (_, award))| label(&award.prizes))
        .data("shared_by", |(_, (_, award))| award.shares.len());
    let mut answer = Answer::new(event.title(&format!("prizes {}", stage(event))), table.finish());
    for award in payout.awards.iter().filter(|award| award.shares.len() > 1) {
        let (players, pool) = (award.shares.len(), total(&award.prizes));
        answer = answer.remark(format!("{players} players share {pool}: {}.", label(&award.prizes)));
    }
    for prize in &payout.unawarded {
        answer = answer.remark(format!("Not awarded: {} ({}).", label(std::slice::from_ref(prize)), prize.amount));
    }
    let paid: Money = payout.awards.iter().map(|award| total(&award.prizes)).sum();
    let ties = match fund.ties {
        Ties::Share => "Players level on points share",
        Ties::Tiebreak => "The tie-breaks decide",
    };
    answer = answer
        .remark(format!("Paid {paid} of {}. {ties}.", [paid, total(&payout.unawarded)].into_iter().sum::<Money>()));
    if let (part, whole @ 2..) = fund.turnout {
        answer = answer
            .remark(format!("With {} entries, each prize is {part}/{whole} of that listed.", event.players().len()));
    }
    if event.has_every_result() && !event.has_known_length() {
        answer = answer.remark("The number of rounds is not stated: these are the prizes if the event ends here.");
    } else if !event.is_over() {
        answer = answer.remark("The event is not over: these are the prizes if it ended now.");
    }
    answer
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_in_a_pool_are_joined() {
        let prize = |band: Option<&str>, place| Prize { band: band.map(Into::into), place, amount: Money::ZERO };
        let pool = [prize(None, 11), prize(Some("Junior"), 2), prize(None, 12), prize(None, 13)];
        assert_eq!(label(&pool), "11th-13th + Junior 2nd");
        assert_eq!([1, 3, 21, 112].map(ordinal), ["1st", "3rd", "21st", "112th"]);
    }
}
