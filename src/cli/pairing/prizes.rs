//! `chess prizes`, and the prize list that `simulate` shares.

use std::path::{Path, PathBuf};

use crate::chess::Event;
use crate::chess::prizes::{Fund, PrizeList, Ties};
use crate::chess::ranking::Standings;
use crate::cli::args::Global;
use crate::cli::chess::{Ranking, Source};
use crate::cli::console::Console;
use crate::model::Result;
use crate::read::text;
use crate::report::pairing;

/// Flags that name a prize list.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct Prizes {
    /// Chess: a TOML list of cash prizes
    #[arg(long, value_name = "FILE")]
    prizes: Option<PathBuf>,
    /// Chess: how prizes go when players are level on points [default: as the list says, else share]
    #[arg(long, value_enum, ignore_case = true, requires = "prizes")]
    ties: Option<Ties>,
}

impl Prizes {
    /// The prize list applied to the event's players, if there is a list.
    pub fn fund(&self, event: &Event) -> Result<Option<Fund>> {
        let open = |path: &Path| {
            let mut list = PrizeList::parse(&text::toml_file(path)?)?;
            list.ties = self.ties.unwrap_or(list.ties);
            Fund::for_event(&list, event)
        };
        self.prizes.as_deref().map(|path| open(path).map_err(|error| error.in_file(path.display()))).transpose()
    }
}

#[derive(Debug, clap::Args)]
#[command(after_help = "A prize list:
  places = [300, 200, 100]
  [[band]]
  under = 1800
  prizes = [80, 40]

Examples:
  elocast chess prizes open.trf --prizes prizes.toml
  elocast chess prizes open.trf --prizes prizes.toml --ties tiebreak --tiebreaks BH-C1,SB")]
#[command(mut_arg("prizes", |prizes| prizes.required(true)))]
pub struct Args {
    /// The event
    file: PathBuf,
    #[command(flatten)]
    prizes: Prizes,
    /// Pay out as the event stood after this round
    #[arg(long, value_name = "R")]
    after_round: Option<u16>,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    ranking: Ranking,
}

pub fn run(args: &Args, global: &Global, console: &mut Console) -> Result<()> {
    console.check_output()?;
    let event = args.source.open(&args.file, args.after_round, global, &mut console.notes)?;
    let rules = args.ranking.rules(&event, &global.profile_or("chess")?, &mut console.notes)?;
    let fund = args.prizes.fund(&event)?.expect("--prizes is required");
    let standings = Standings::new(&event, &rules);
    console.emit(&pairing::prizes(&event, &standings, &fund, &fund.pay_standings(&standings)))
}
