//! Downloading the NFL's games.

use std::path::PathBuf;
use std::time::Duration;

use etcetera::BaseStrategy;
use ureq::tls::{RootCerts, TlsConfig};

use super::answer::Answer;
use crate::input::Source;
use crate::input::date::DateOrder;
use crate::model::{Error, ErrorKind, Notes, Remedy, Result, dated, limits};
use crate::profile::Profile;
use crate::read::games;
use crate::results::Download;
use crate::store;

const FILE: &str = "games.csv";
const NFLVERSE: &str = "https://github.com/nflverse/nflverse-data/releases/download/schedules/games.csv";

/// Where the NFL's games come from, and where they go.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct DownloadOptions {
    /// By default nflverse's `games.csv`.
    pub url: String,
    /// For the whole download; by default a minute.
    pub timeout: Duration,
    /// By default the file in the user's cache folder that [`Games::latest`](crate::Games::latest) reads.
    pub path: Option<PathBuf>,
    /// Settles dates such as 01/02/2025.
    pub date_order: Option<DateOrder>,
}

impl Default for DownloadOptions {
    fn default() -> Self {
        Self { url: NFLVERSE.into(), timeout: Duration::from_secs(60), path: None, date_order: None }
    }
}

fn cached_path() -> Result<PathBuf> {
    let folders =
        etcetera::choose_base_strategy().map_err(|cause| Error::caused(ErrorKind::Io, "find a cache folder", cause))?;
    Ok(folders.cache_dir().join("elocast").join(FILE))
}

impl DownloadOptions {
    /// The games that an earlier download saved, if there are any.
    pub fn old_copy(&self) -> Option<PathBuf> {
        self.path.clone().or_else(|| cached_path().ok()).filter(|path| path.is_file())
    }
}

fn fetch(options: &DownloadOptions) -> Result<Vec<u8>> {
    // The system's certificates, so that an office proxy that the machine trusts is trusted here too.
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build();
    let agent = ureq::Agent::config_builder().timeout_global(Some(options.timeout)).tls_config(tls).build().new_agent();
    let reply = agent.get(&options.url).call();
    let bytes = reply.and_then(|mut reply| reply.body_mut().with_config().limit(limits::FILE_BYTES).read_to_vec());
    bytes.map_err(|cause| {
        let is_late = matches!(cause, ureq::Error::Timeout(_));
        let error = Error::caused(ErrorKind::Network, "download", cause).in_file(&options.url);
        let late = |_: &str| format!("timed out after {} s", options.timeout.as_secs_f64());
        if is_late { error.reworded(late).remedy(Remedy::Timeout) } else { error }
    })
}

/// Downloads the NFL's games. The old copy is replaced only once the new one has been read without a fault.
pub fn download_games(profile: &Profile, options: &DownloadOptions) -> Result<Answer<Download>> {
    let (path, mut notes) = (options.path.clone().map_or_else(cached_path, Ok)?, Notes::default());
    let source = Source::bytes(&options.url, fetch(options)?).date_order(options.date_order);
    let all = games::open(&source, profile, None, &mut notes)?;
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder).map_err(|cause| store::failure(folder, "create", cause))?;
    }
    store::replace(&path, &source.read(limits::FILE_BYTES)?)?;
    notes.info(format!("wrote {}", path.display()));
    let (first_season, last_season) = (dated(all.games[0].season), dated(all.last_season()));
    Ok(Answer::new(
        Download { path, games: all.games.len(), first_season, last_season, last_played_week: all.last_played_week() },
        &notes,
    ))
}
