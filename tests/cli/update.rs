//! `update`, against a server on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;

use crate::support::Desk;

const GAMES: &str = "season,week,home_team,away_team,home_score,away_score\n2030,1,KC,BUF,27,20\n2030,2,BUF,KC,,\n";
const CACHED: &str = "cache/elocast/games.csv";

/// Serves one connection for each reply, and returns the address. An empty reply is never sent.
fn serve(replies: Vec<String>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/games.csv", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for reply in replies {
            let (mut socket, _) = listener.accept().unwrap();
            BufReader::new(&socket).lines().find(|line| line.as_ref().unwrap().is_empty());
            socket.write_all(reply.as_bytes()).unwrap();
            if reply.is_empty() {
                let _ = socket.read(&mut [0]);
            }
        }
    });
    url
}

fn reply(status: &str, body: &str) -> String {
    format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

/// Whether it succeeded, and its notes.
fn update(desk: &Desk, replies: Vec<String>, timeout: &str) -> (bool, String) {
    let mut command = desk.command(&["update", "--url", &serve(replies), "--timeout", timeout]);
    let output = command.env("NO_PROXY", "127.0.0.1").env("no_proxy", "127.0.0.1").output().unwrap();
    (output.status.success(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_download_follows_a_redirect_and_becomes_the_default_file() {
    let desk = Desk::new();
    let (done, notes) =
        update(&desk, vec![reply("302 Found\r\nLocation: /moved.csv", ""), reply("200 OK", GAMES)], "60");
    assert!(done, "{notes}");
    assert_eq!(desk.read(CACHED), GAMES);
    assert!(desk.run(&["picks"]).contains("2030 week 2"));
}

#[test]
fn a_bad_download_leaves_the_old_copy() {
    let desk = Desk::new();
    assert!(update(&desk, vec![reply("200 OK", GAMES)], "60").0);
    let cut_short = reply("200 OK", GAMES).replace("2030,2,BUF,KC,,\n", "");
    for (reply, timeout, cause) in [
        (reply("404 Not Found", ""), "60", "404"),
        (reply("200 OK", "<html>Sign in</html>"), "60", "web page"),
        (reply("206 Partial Content", GAMES), "60", "206"),
        (reply("200 OK", &GAMES.replace("27,20", ",")), "60", "lacks 1 results"),
        (reply("200 OK", &GAMES.replace("27", "many")), "60", "line 2"),
        (cut_short, "60", "cannot download"),
        (String::new(), "1", "timed out"),
    ] {
        let (done, notes) = update(&desk, vec![reply], timeout);
        assert!(!done && notes.contains(cause) && notes.contains("unchanged"), "{notes}");
        assert_eq!(desk.read(CACHED), GAMES);
    }
}

#[test]
fn the_user_may_insist_on_a_download_that_has_lost_results() {
    let (desk, less) = (Desk::new(), GAMES.replace("2030,1,KC,BUF,27,20\n", ""));
    assert!(update(&desk, vec![reply("200 OK", GAMES)], "60").0);
    let mut command = desk.command(&["update", "--force", "--url", &serve(vec![reply("200 OK", &less)])]);
    assert!(command.env("NO_PROXY", "127.0.0.1").env("no_proxy", "127.0.0.1").output().unwrap().status.success());
    assert_eq!(desk.read(CACHED), less);
}
