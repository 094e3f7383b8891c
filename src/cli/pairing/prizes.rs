//! `chess prizes`, and the prize list that `simulate` shares.

use std::path::{Path, PathBuf};

use crate::chess::Event;
use crate::chess::prizes::{Fund, Ties};
use crate::chess::ranking::Standings;
use crate::cli::args::Global;
use crate::cli::chess::{Ranking, Source};
use crate::cli::console::Console;
use crate::cli::scope::FOR_CHESS;
use crate::model::Result;
use crate::read::toml;
use crate::report::pairing;

/// Flags that name a prize list.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct Prizes {
    /// A TOML list of cash prizes
    #[arg(long, value_name = "FILE", help_heading = FOR_CHESS)]
    prizes: Option<PathBuf>,
    /// How prizes go when players are level on points [default: as the list says, else share]
    #[arg(long, value_enum, ignore_case = true, requires = "prizes", help_heading = FOR_CHESS)]
    ties: Option<Ties>,
}

impl Prizes {
    /// The prize list applied to the event's players, if there is a list.
    pub fn fund(&self, event: &Event) -> Result<Option<Fund>> {
        let open = |path: &Path| {
            let mut list = toml::prize_list(path)?;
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
