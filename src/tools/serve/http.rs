//! Answers a browser. Every answer comes from memory, so no address leads to a file on the disk.

use std::io::{self, Read, Write};
use std::sync::Arc;
use std::time::Duration;

use super::edition::Latest;
use crate::host::net::Loopback;
use crate::host::{thread, time};
use crate::tools::pack::PAGE_FILE;

const PATIENCE: Duration = Duration::from_secs(30);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);
/// Cookies of other programs on this machine come along, and can be large.
const MAX_REQUEST_BYTES: usize = 64 << 10;
const MAX_HEADERS: usize = 100;
/// Where `assets/web/reload.js` hears of each new version.
const VERSIONS: &str = "versions";
const TEXT: &str = "text/plain; charset=utf-8";

struct Request {
    method: String,
    /// Without its first slash and its query.
    path: String,
    host: String,
}

/// Each connection has a thread, since a browser holds some open without a word.
pub fn serve(listener: &Loopback, latest: &Arc<Latest>) {
    loop {
        let latest = latest.clone();
        // A browser may hang up at any time, which is no error of ours.
        let start = |mut stream| thread::spawn("request", move || answer(&mut stream, &latest).ok());
        if let Err(error) = listener.accept(PATIENCE).and_then(start) {
            eprintln!("warning: a connection has failed: {error}");
            time::sleep(PAUSE_AFTER_FAILURE);
        }
    }
}

fn answer(stream: &mut (impl Read + Write), latest: &Latest) -> io::Result<()> {
    let Some(request) = read_request(stream)? else {
        return send(stream, "400 Bad Request", TEXT, b"This is not an HTTP request.\n", true);
    };
    let has_body = request.method != "HEAD";
    let mut refuse = |status, why: &str| send(stream, status, TEXT, why.as_bytes(), has_body);
    if !is_this_machine(&request.host) {
        return refuse("403 Forbidden", "Open this as localhost or 127.0.0.1.\n");
    }
    if has_body && request.method != "GET" {
        return refuse("405 Method Not Allowed", "Only GET and HEAD are served.\n");
    }
    if has_body && request.path == VERSIONS {
        return send_versions(stream, latest);
    }
    let (edition, name) = (latest.get(), if request.path.is_empty() { PAGE_FILE } else { &request.path });
    let Some(file) = edition.files.get(name) else {
        return refuse("404 Not Found", "The game's site has no such file.\n");
    };
    let status = if edition.problem.is_some() && name == PAGE_FILE { "500 Internal Server Error" } else { "200 OK" };
    send(stream, status, media_type(name), file, has_body)
}

/// `None` for one that is malformed or too long.
fn read_request(stream: &mut impl Read) -> io::Result<Option<Request>> {
    let (mut bytes, mut length) = (vec![0; MAX_REQUEST_BYTES], 0);
    while let count @ 1.. = stream.read(&mut bytes[length..])? {
        length += count;
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&bytes[..length]) {
            Ok(httparse::Status::Partial) if length < MAX_REQUEST_BYTES => continue,
            Ok(httparse::Status::Complete(_)) => {}
            _ => break,
        }
        let host = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case("host"));
        let host = String::from_utf8_lossy(host.map_or(&[], |header| header.value)).to_lowercase();
        let path = request.path.and_then(|target| target.strip_prefix('/')?.split('?').next());
        return Ok(request.method.zip(path).map(|(method, path)| Request {
            method: method.into(),
            path: path.into(),
            host,
        }));
    }
    Ok(None)
}

/// Another site could point its own name at this machine, and then read the game. Any port will do, as in a tunnel.
fn is_this_machine(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["localhost", "127.0.0.1", "[::1]"].contains(&name)
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        // The page names its own encoding.
        Some("html") => "text/html",
        Some("js") => "text/javascript; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("png") => "image/png",
        Some("txt") => TEXT,
        _ => "application/octet-stream",
    }
}

fn head(status: &str, media_type: &str) -> String {
    format!(
        "HTTP/1.1 {status}\r\nContent-Type: {media_type}\r\nAllow: GET, HEAD\r\nCache-Control: no-store\r\n\
         Cross-Origin-Resource-Policy: same-origin\r\nX-Content-Type-Options: nosniff\r\nConnection: close\r\n"
    )
}

fn send(stream: &mut impl Write, status: &str, media_type: &str, body: &[u8], has_body: bool) -> io::Result<()> {
    stream.write_all(format!("{}Content-Length: {}\r\n\r\n", head(status, media_type), body.len()).as_bytes())?;
    stream.write_all(if has_body { body } else { &[] })
}

/// Server-sent events. The version is repeated now and then, which shows when the page has gone.
fn send_versions(stream: &mut impl Write, latest: &Latest) -> io::Result<()> {
    stream.write_all(format!("{}\r\nretry: 1000\n", head("200 OK", "text/event-stream")).as_bytes())?;
    let mut version = latest.get().version;
    loop {
        stream.write_all(format!("data: {version}\n\n").as_bytes())?;
        version = latest.next_version(version, PATIENCE);
    }
}
