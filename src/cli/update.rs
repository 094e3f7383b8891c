//! `update`.

use std::time::Duration;

use super::console::Console;
use super::flags::Global;
use crate::options::DownloadOptions;
use crate::{Result, download_games};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Download the NFL's latest games, for commands that are given no file
    #[command(after_help = "Examples:
  elocast update
  elocast update --timeout 300

The old copy is replaced only once the new one has been read without a fault, and has all its results.")]
    Update {
        /// Where to download from
        #[arg(long, default_value_t = DownloadOptions::default().url)]
        url: String,
        /// Give up after this long
        #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u16).range(1..))]
        timeout: u16,
        /// Take the download even if it lacks results that the old copy has
        #[arg(long)]
        force: bool,
    },
}

pub fn run(Command::Update { url, timeout, force }: Command, global: &Global, console: &mut Console) -> Result<()> {
    console.check_output()?;
    let options = DownloadOptions {
        url,
        timeout: Duration::from_secs(timeout.into()),
        path: None,
        date_order: global.date_order,
        accepts_losses: force,
    };
    let download = download_games(&global.profile_or("nfl")?, &options).inspect_err(|_| {
        if let Some(path) = options.old_copy() {
            console.info(format!("the old copy, {}, is unchanged", path.display()));
        }
    })?;
    console.emit(&download)
}
