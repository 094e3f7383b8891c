//! Who may ask for what.

use std::net::IpAddr;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, Method, StatusCode};

/// The most that one request may send.
pub const UPLOAD_BYTES: usize = 8 << 20;
pub const MOST_RUNS: u64 = 1_000_000;

/// A page runs only the app's own scripts. Style attributes shade the tables.
pub const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; img-src 'self'; \
    connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
/// A report has its script inside it, so it is cut off from the app's origin.
pub const DOCUMENT_POLICY: &str = "sandbox allow-scripts allow-modals; default-src 'none'; script-src 'unsafe-inline'; \
    style-src 'unsafe-inline'; frame-ancestors 'none'";

#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    /// Whoever sits at this computer.
    Desk,
    /// Anyone on its network.
    Hall,
}

impl Audience {
    /// Another site can point a name of its own at this computer, but it cannot pass for an address.
    fn knows(self, host: &str) -> bool {
        let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
        host.eq_ignore_ascii_case("localhost")
            || address.is_ok_and(|address| address.is_loopback() || self == Self::Hall)
    }

    /// Why a request is refused, if it is.
    pub fn refusal(self, method: &Method, headers: &HeaderMap) -> Option<(StatusCode, &'static str)> {
        let header = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let host = header("host").unwrap_or_default();
        if host.contains('@') || !host.parse::<Authority>().is_ok_and(|authority| self.knows(authority.host())) {
            return Some((StatusCode::FORBIDDEN, "elocast answers only at the address that it printed."));
        }
        let is_reading = [Method::GET, Method::HEAD].contains(method);
        if !is_reading && (self == Self::Hall || method != Method::POST) {
            return Some((StatusCode::METHOD_NOT_ALLOWED, "Nothing can be changed this way."));
        }
        let is_foreign = header("origin").is_some_and(|origin| origin.strip_prefix("http://") != Some(host))
            || header("sec-fetch-site").is_some_and(|site| !["same-origin", "none"].contains(&site));
        let is_link = is_reading && header("sec-fetch-dest") == Some("document");
        (is_foreign && !is_link).then_some((StatusCode::FORBIDDEN, "elocast takes requests only from its own pages."))
    }
}
