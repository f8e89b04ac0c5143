//! Blocking HTTP and HTTPS requests, by curl's rules.
//!
//! The Rust clients give header names only in lower case, and games index them in the server's. So this puts httparse and
//! rustls together itself.

mod connection;
mod response;
mod url;

use std::io::{BufReader, BufWriter, Write};

use anyhow::{Result, bail, ensure};

use self::url::Url;
use connection::Connection;
pub use response::Response;

const MAX_REDIRECTS: usize = 30;

/// A header's name, in its sender's case, and its value.
pub type Header = (String, Vec<u8>);

pub struct Request<'a> {
    pub url: &'a [u8],
    pub method: String,
    /// One with no value is left out, even if it is sent by default.
    pub headers: Vec<Header>,
    pub body: &'a [u8],
}

/// Follows redirects. `response` gets the headers of every answer, and keeps what came before an error.
pub fn fetch(mut request: Request, response: &mut Response) -> Result<()> {
    let first = Url::parse(request.url)?;
    let mut url = first.clone();
    for _ in 0..=MAX_REDIRECTS {
        let (mut connection, earlier) = (request.send(&url, url.has_origin_of(&first))?, response.headers.len());
        response.read_head(&mut connection)?;
        let location = find(&response.headers[earlier..], "location").filter(|location| !location.is_empty());
        let Some(location) = location.filter(|_| (300..400).contains(&response.status) && response.status != 304)
        else {
            return response.read_body(&mut connection, &request.method);
        };
        url = url.join(location)?;
        if matches!((response.status, &*request.method), (301 | 302, "POST") | (303, _)) && request.method != "HEAD" {
            (request.method, request.body) = ("GET".into(), b"");
        }
    }
    bail!("more than {MAX_REDIRECTS} redirects")
}

/// Makes one request, and leaves a redirect to the caller.
pub fn exchange(request: Request, response: &mut Response) -> Result<()> {
    let mut connection = request.send(&Url::parse(request.url)?, true)?;
    response.read_head(&mut connection)?;
    response.read_body(&mut connection, &request.method)
}

/// The value of the last header of this name.
pub fn find<'a>(headers: &'a [Header], name: &str) -> Option<&'a [u8]> {
    headers.iter().rfind(|header| header.0.eq_ignore_ascii_case(name)).map(|header| &*header.1)
}

impl Request<'_> {
    /// `is_trusted` says whether `url` is on the server that the credentials were meant for.
    fn send(&self, url: &Url, is_trusted: bool) -> Result<BufReader<Box<dyn crate::host::net::Stream>>> {
        let is_any = |name: &str, names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        let mut given = self.headers.clone();
        given.retain(|(name, _)| !is_any(name, &["content-length", "transfer-encoding"]));
        given.retain(|(name, _)| is_trusted || !is_any(name, &["authorization", "cookie", "host"]));

        let body = if matches!(&*self.method, "GET" | "HEAD") { b"" } else { self.body };
        let has_length = !body.is_empty() || matches!(&*self.method, "POST" | "PUT" | "PATCH");
        let Connection { mut stream, target, proxy_login } = Connection::open(url)?;
        let defaults = [
            ("Host", Some(url.authority())),
            ("Authorization", url.login()),
            ("Proxy-Authorization", proxy_login),
            ("Accept", Some("*/*".into())),
            ("Content-Length", has_length.then(|| body.len().to_string())),
        ];
        let defaults = defaults.into_iter().filter(|(name, _)| find(&given, name).is_none());
        let defaults: Vec<Header> = defaults.filter_map(|(name, value)| Some((name.into(), value?.into()))).collect();
        let head = format_head(&self.method, &target, defaults.iter().chain(&given))?;

        // A server may refuse a body and close before it has it all. Reading then finds its answer, or the failure.
        let mut writer = BufWriter::new(&mut stream);
        _ = writer.write_all(&head).and_then(|()| writer.write_all(body)).and_then(|()| writer.flush());
        drop(writer.into_parts());
        Ok(BufReader::new(stream))
    }
}

fn format_head<'a>(method: &str, target: &str, headers: impl IntoIterator<Item = &'a Header>) -> Result<Vec<u8>> {
    let is_word = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic());
    ensure!(is_word(method), "invalid method {method:?}");
    let mut head = format!("{method} {target} HTTP/1.1\r\n").into_bytes();
    for (name, value) in headers {
        let value = value.trim_ascii();
        ensure!(is_word(name) && !value.iter().any(|byte| b"\r\n\0".contains(byte)), "invalid header {name:?}");
        if !value.is_empty() {
            head.extend([name.as_bytes(), b": ", value, b"\r\n"].concat());
        }
    }
    head.extend(b"\r\n");
    Ok(head)
}
