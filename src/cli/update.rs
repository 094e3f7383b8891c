//! `update`: downloads the NFL's games.

use std::path::PathBuf;
use std::time::Duration;

use etcetera::BaseStrategy;

use crate::cli::args::Global;
use crate::cli::console::Console;
use crate::model::{Error, Notes, Result, dated, limits};
use crate::read::games::{self, Hints};
use crate::report::{Answer, Style, Table};
use crate::store;

const FILE: &str = "games.csv";
const NFLVERSE: &str = "https://github.com/nflverse/nflverse-data/releases/download/schedules/games.csv";

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Download the NFL's latest games, for commands that are given no file
    #[command(after_help = "Examples:
  elocast update
  elocast update --timeout 300

The old copy is replaced only once the new one has been read without a fault.")]
    Update {
        /// Where to download from
        #[arg(long, default_value = NFLVERSE)]
        url: String,
        /// Give up after this long
        #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u16).range(1..))]
        timeout: u16,
    },
}

pub fn run(Command::Update { url, timeout }: Command, global: &Global, console: &mut Console) -> Result<()> {
    console.check_output()?;
    let folder = cache_folder()?;
    let path = folder.join(FILE);
    let fetched =
        download(&url, timeout).and_then(|bytes| Ok((census(&bytes, &url, global, &mut console.notes)?, bytes)));
    let (answer, bytes) = fetched.map_err(|error| {
        if path.is_file() {
            console.notes.info(format!("the old copy, {}, is unchanged", path.display()));
        }
        error.in_file(&url)
    })?;
    std::fs::create_dir_all(&folder).map_err(|cause| store::failure(&folder, "create", &cause))?;
    console.save(&path, &bytes)?;
    console.emit(&answer)
}

/// The downloaded games, if there are any.
pub fn downloaded() -> Option<PathBuf> {
    cache_folder().ok().map(|folder| folder.join(FILE)).filter(|path| path.is_file())
}

fn cache_folder() -> Result<PathBuf> {
    let folders = etcetera::choose_base_strategy().map_err(|cause| Error::new(format!("no cache folder: {cause}")))?;
    Ok(folders.cache_dir().join("elocast"))
}

fn download(url: &str, timeout: u16) -> Result<Vec<u8>> {
    // This fails only if the program has chosen a provider already, and that one will do.
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, which a public file does not need")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let agent =
        ureq::Agent::config_builder().timeout_global(Some(Duration::from_secs(timeout.into()))).build().new_agent();
    let bytes = agent
        .get(url)
        .call()
        .and_then(|mut reply| reply.body_mut().with_config().limit(limits::FILE_BYTES).read_to_vec());
    bytes.map_err(|cause| match cause {
        ureq::Error::Timeout(_) => Error::new(format!("timed out after {timeout} s; --timeout allows longer")),
        cause => Error::new(format!("cannot download: {cause}")),
    })
}

/// What the download holds, if it is a sound file of NFL games.
fn census(bytes: &[u8], url: &str, global: &Global, notes: &mut Notes) -> Result<Answer> {
    let hints = Hints { date_order: global.date_order, season: None };
    let schedules = [games::from_bytes(bytes, url, &global.profile_or("nfl")?, hints, notes)?];
    let table = Table::of(&schedules)
        .column("games", "Games", Style::Right, |all| all.games.len())
        .column("first_season", "From", Style::Right, |all| dated(all.games[0].season))
        .column("last_season", "To", Style::Right, |all| dated(all.last_season()))
        .column("last_week", "Results to week", Style::Right, |all| all.last_played_week());
    Ok(Answer::new("Downloaded NFL games", table.finish()))
}
