//! From HTTP to a [`Visit`], and from a [`Reply`] back.

use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::Response;

use super::fields::{Fields, Visit};
use super::reply::Reply;
use super::safety::{Audience, UPLOAD_BYTES};
use crate::{Error, ErrorKind, Result};

/// Requests that are worked on at once. The rest wait their turn.
const WORKERS: usize = 16;

/// A browser that has given up on a request hangs up. That drops this, which stops the request's simulation.
struct StopOnDrop(Arc<AtomicBool>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

async fn answer(request: Request, audience: Audience, reply: impl FnOnce(&Visit) -> Reply + Send + 'static) -> Reply {
    let (head, body) = request.into_parts();
    if let Some((status, why)) = audience.refusal(&head.method, &head.headers) {
        return Reply::words(status, why);
    }
    let is_change = head.method == Method::POST;
    let Ok(body) = to_bytes(body, if is_change { UPLOAD_BYTES } else { 0 }).await else {
        return Reply::words(
            StatusCode::PAYLOAD_TOO_LARGE,
            &format!("That is larger than the limit of {} MiB.", UPLOAD_BYTES >> 20),
        );
    };
    let is_form = head
        .headers
        .get(header::CONTENT_TYPE)
        .is_some_and(|kind| kind.as_bytes().starts_with(b"application/x-www-form"));
    let fields = Fields::parse(&[head.uri.query().unwrap_or_default().as_bytes(), if is_form { &body } else { &[] }]);
    let stop = StopOnDrop(Arc::default());
    let visit = Visit { is_change, path: head.uri.path().to_owned(), fields, body: body.into(), stop: stop.0.clone() };
    let reply = tokio::task::spawn_blocking(move || reply(&visit)).await;
    let reply = reply
        .unwrap_or_else(|_| Reply::words(StatusCode::INTERNAL_SERVER_ERROR, "elocast has met a fault of its own."));
    let is_known = head
        .headers
        .get(header::IF_NONE_MATCH)
        .is_some_and(|tag| Some(tag.as_bytes()) == reply.tag.as_deref().map(str::as_bytes));
    if is_known { Reply { status: StatusCode::NOT_MODIFIED, body: Default::default(), ..reply } } else { reply }
}

fn response(reply: Reply) -> Response {
    let mut response = Response::new(Body::from(reply.body));
    *response.status_mut() = reply.status;
    let attachment = reply.file_name.map(|name| format!("attachment; filename=\"{name}\""));
    for (name, value) in [
        (header::CONTENT_TYPE, Some(reply.kind)),
        (header::CONTENT_SECURITY_POLICY, Some(reply.policy)),
        (header::X_CONTENT_TYPE_OPTIONS, Some("nosniff")),
        (header::REFERRER_POLICY, Some("same-origin")),
        (header::CACHE_CONTROL, Some(if reply.tag.is_some() { "no-cache" } else { "no-store" })),
        (header::ETAG, reply.tag.as_deref()),
        (header::CONTENT_DISPOSITION, attachment.as_deref()),
    ] {
        response
            .headers_mut()
            .extend(value.and_then(|value| HeaderValue::from_str(value).ok()).map(|value| (name, value)));
    }
    response
}

/// Answers requests on the calling thread's own runtime, for good.
pub fn serve(
    listener: TcpListener,
    audience: Audience,
    reply: impl Fn(&Visit) -> Reply + Send + Sync + 'static,
) -> Result<()> {
    let reply = Arc::new(reply);
    let router = Router::new()
        .fallback(move |request| async move { response(answer(request, audience, move |visit| reply(visit)).await) });
    let run = || {
        listener.set_nonblocking(true)?;
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(WORKERS).build()?;
        runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
    };
    run().map_err(|cause| Error::caused(ErrorKind::Io, "serve", cause))
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::sync::mpsc;
    use std::time::Duration;

    use super::*;

    #[test]
    fn hanging_up_stops_the_work() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (mut browser, (tell, told)) =
            (std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap(), mpsc::channel());
        let work = move |visit: &Visit| {
            tell.send(visit.stop.load(Ordering::Relaxed)).unwrap();
            while !visit.stop.load(Ordering::Relaxed) {
                std::thread::sleep(Duration::from_millis(1));
            }
            tell.send(true).unwrap();
            Reply::words(StatusCode::OK, "")
        };
        std::thread::spawn(move || serve(listener, Audience::Desk, work));
        browser.write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
        assert_eq!(told.recv(), Ok(false));
        drop(browser);
        assert_eq!(told.recv_timeout(Duration::from_secs(60)), Ok(true));
    }
}
