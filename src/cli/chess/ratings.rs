//! `chess expected` and `chess ratings`.

use std::path::Path;

use super::source::EventArgs;
use crate::chess::expected::{Unplayed, expectations};
use crate::chess::ratings::{club, fide, uscf};
use crate::cli::args::Global;
use crate::cli::console::{Console, extension};
use crate::model::names::quoted;
use crate::model::{Error, Result};
use crate::read::toml;
use crate::report::chess as report;

#[derive(Debug, clap::Args)]
pub struct ExpectedArgs {
    #[command(flatten)]
    event: EventArgs,
    /// What byes and forfeits count for
    #[arg(long, value_enum, ignore_case = true, default_value = "exclude")]
    unplayed: Unplayed,
}

pub fn expected(args: &ExpectedArgs, global: &Global, console: &mut Console) -> Result<()> {
    console.check_output()?;
    let event = args.event.load(global, &mut console.notes)?;
    match event.players().iter().filter(|player| player.rating.is_none()).count() {
        0 => {}
        all if all == event.players().len() => {
            return Err(Error::new("no player has a rating; give them with --players"));
        }
        some => console.notes.info(format!("games against players without a rating ({some}) predict nothing")),
    }
    console.emit(&report::expected::answer(&event, &expectations(&event, args.unplayed)))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Performance {
    /// Average opposition plus FIDE's difference for the score
    Table,
    /// Average opposition plus 400 x (wins - losses) / games
    Linear,
}

#[derive(Debug, clap::Args)]
pub struct RatingsArgs {
    #[command(flatten)]
    event: EventArgs,
    /// fide, uscf, club or a club's .toml file [default: uscf for a US Chess crosstable, else fide]
    #[arg(long, value_name = "NAME|FILE")]
    rules: Option<String>,
    /// FIDE and club: the K of every player who has none of their own in --players
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=400))]
    k: Option<u16>,
    /// US Chess: 10 from 2025, 12 from February 2023, 14 from 2017 [default: 10]
    #[arg(long, value_name = "B", value_parser = clap::value_parser!(u16).range(..=1000))]
    bonus_threshold: Option<u16>,
    /// US Chess: the event is rated as both Quick and Regular
    #[arg(long)]
    dual_rated: bool,
    /// The year of the event, for rules that go by age [default: the file's]
    #[arg(long, value_parser = clap::value_parser!(i16).range(1000..=9999))]
    year: Option<i16>,
    /// The rule for performance ratings
    #[arg(long, value_enum, ignore_case = true, value_name = "RULE", default_value = "table")]
    performance: Performance,
}

pub fn ratings(args: &RatingsArgs, global: &Global, console: &mut Console) -> Result<()> {
    console.check_output()?;
    let mut event = args.event.load(global, &mut console.notes)?;
    let from_us_chess = event.players().iter().any(|player| player.published.is_some());
    let rules = args.rules.as_deref().unwrap_or(if from_us_chess { "uscf" } else { "fide" });
    let is_uscf = rules.eq_ignore_ascii_case("uscf");
    if is_uscf && args.k.is_some() {
        return Err(Error::new("--k does not apply to US Chess rules, which work K out from the number of games"));
    }
    if !is_uscf && (args.dual_rated || args.bonus_threshold.is_some()) {
        return Err(Error::new("--bonus-threshold and --dual-rated need --rules uscf"));
    }
    event.settings.year = args.year.or(event.settings.year);
    if event.settings.year.is_none() && event.players().iter().any(|player| player.birth_year.is_some()) {
        console.notes.warn("the file has no date, so ages are not used; pass --year");
    }
    for id in event.ids() {
        let player = event.player_mut(id);
        player.k = player.k.or(args.k);
    }
    let (changes, name) = match rules.to_lowercase().as_str() {
        "fide" => {
            if event.players().iter().any(|player| player.k.is_none()) {
                console
                    .notes
                    .info("K follows from what the file shows; give each player's own in a k column of --players");
            }
            (fide::rate(&event), "FIDE")
        }
        "uscf" => {
            let bonus_threshold = args.bonus_threshold.map_or(uscf::BONUS_THRESHOLD, f64::from);
            (uscf::rate(&event, uscf::Rules { bonus_threshold, dual_rated: args.dual_rated }), "US Chess")
        }
        "club" => (club::Rules::parse(club::USUAL)?.rate(&event), "club"),
        _ if extension(Path::new(rules)) == "toml" => (toml::club_rules(Path::new(rules))?.rate(&event), "club"),
        _ => return Err(Error::new(format!("no rules {}: give fide, uscf, club or a .toml file", quoted(rules)))),
    };
    console.emit(&report::ratings::answer(&event, &changes, name, args.performance == Performance::Linear))
}
