//! The web app. It reads a request, calls the library's use cases and lays out a screen; it has no rules of its own.

mod advice;
mod desk;
mod fields;
mod form;
mod hall;
mod home;
mod http;
mod nfl;
mod reply;
mod routes;
mod safety;
mod screen;
mod shelf;

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use crate::api::options::GamesOptions;
use crate::{Error, ErrorKind, Profile, Result, Simulation, Source};
use safety::Audience;
use shelf::Shelf;

/// What the app serves, and to whom.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ServerOptions {
    /// Chess events, and at most one file of games. With none it has the NFL's games and the sample club.
    pub files: Vec<Source>,
    /// For the files of its sport; the others have the built-in ones.
    pub profile: Option<Profile>,
    /// How the games are read.
    pub games: GamesOptions,
    /// Its seed and threads serve every forecast.
    pub simulation: Simulation,
    /// Where new events are saved; by default the current folder.
    pub folder: PathBuf,
    /// On loopback. 0 is any that is free; `None` is 8640, or any other if that is taken.
    pub port: Option<u16>,
    /// Where the players' read-only pages are served, if anywhere.
    pub hall: Option<SocketAddr>,
}

impl Default for ServerOptions {
    fn default() -> Self {
        Self {
            files: Vec::new(),
            profile: None,
            games: GamesOptions::default(),
            simulation: Simulation::default(),
            folder: PathBuf::new(),
            port: None,
            hall: None,
        }
    }
}

/// The web app, with its files read and its ports open.
///
/// ```no_run
/// let server = elocast::Server::bind(elocast::ServerOptions::default())?;
/// println!("{}", server.url());
/// server.run()?;
/// # Ok::<(), elocast::Error>(())
/// ```
pub struct Server {
    shelf: Arc<Shelf>,
    desk: (TcpListener, SocketAddr),
    hall: Option<(TcpListener, SocketAddr)>,
}

const DEFAULT_PORT: u16 = 8640;

fn listen(address: SocketAddr) -> Result<(TcpListener, SocketAddr)> {
    let bound = TcpListener::bind(address).and_then(|listener| listener.local_addr().map(|own| (listener, own)));
    bound.map_err(|cause| Error::caused(ErrorKind::Io, &format!("listen on {address}"), cause))
}

impl Server {
    /// Reads the files, so that a fault in one is found now, and opens the ports.
    pub fn bind(options: ServerOptions) -> Result<Self> {
        let on_loopback = |port| listen((Ipv4Addr::LOCALHOST, port).into());
        let desk = options.port.map_or_else(|| on_loopback(DEFAULT_PORT).or_else(|_| on_loopback(0)), on_loopback)?;
        let hall = options.hall.map(listen).transpose()?;
        let hall_urls = hall.iter().flat_map(|(_, address)| hall::urls(*address)).collect();
        Ok(Self { shelf: Arc::new(Shelf::new(options, hall_urls)?), desk, hall })
    }

    /// Where to point a browser on this computer.
    pub fn url(&self) -> String {
        format!("http://{}/", self.desk.1)
    }

    /// Where players' phones find the hall: an address for each of this computer's networks.
    pub fn hall_urls(&self) -> &[String] {
        &self.shelf.hall_urls
    }

    /// Serves until the process ends. A change is on disk before it is confirmed, so it may end at any moment.
    pub fn run(self) -> Result<()> {
        let Self { shelf, desk, hall } = self;
        if let Some((listener, _)) = hall {
            // The hall has threads of its own, so that no crowd of phones can hold up the desk.
            let pages = hall::Pages::kept_current(&shelf);
            std::thread::spawn(move || http::serve(listener, Audience::Hall, move |visit| pages.reply(visit)));
        }
        http::serve(desk.0, Audience::Desk, move |visit| routes::reply(&shelf, visit))
    }
}
