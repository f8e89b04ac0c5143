//! The URLs of servers and proxies.

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};

#[derive(Clone)]
pub struct Url {
    pub is_secure: bool,
    /// An IPv6 address has no brackets.
    pub host: String,
    port: Option<u16>,
    userinfo: Option<String>,
    path: String,
    /// With its `?`, or empty.
    query: String,
}

impl Url {
    /// With no scheme, a URL is `http`.
    pub fn parse(text: &[u8]) -> Result<Self> {
        ensure!(!text.iter().any(|&byte| byte <= b' '), "the URL has a space or a control character");
        let text = escape(text);
        let (scheme, rest) = split_scheme(&text).unwrap_or(("http", &text));
        let is_secure = match &*scheme.to_lowercase() {
            "http" => false,
            "https" => true,
            _ => bail!("the protocol '{scheme}' is not supported"),
        };
        let (authority, rest) = cut_before(rest, &['/', '?']);
        let (userinfo, server) = authority.rsplit_once('@').map_or((None, authority), |(a, b)| (Some(a.into()), b));
        let (host, port) = server.rsplit_once(':').filter(|(_, port)| !port.ends_with(']')).unwrap_or((server, ""));
        let port = (!port.is_empty()).then(|| port.parse().with_context(|| format!("invalid port '{port}'")));
        ensure!(!host.is_empty(), "the URL has no host");
        let (host, (path, query)) = (host.trim_matches(['[', ']']).into(), cut_before(rest, &['?']));
        Ok(Self { is_secure, host, port: port.transpose()?, userinfo, path: without_dots(path), query: query.into() })
    }

    /// Where a `Location` header leads from here.
    pub fn join(&self, location: &[u8]) -> Result<Self> {
        let location = escape(location);
        let (path, query) = cut_before(&location, &['?']);
        if split_scheme(&location).is_some() {
            return Self::parse(location.as_bytes());
        } else if path.starts_with("//") {
            return Self::parse(format!("{}:{location}", self.scheme()).as_bytes());
        }
        let path = match self.path.rsplit_once('/') {
            _ if path.is_empty() => self.path.clone(),
            Some((folder, _)) if !path.starts_with('/') => without_dots(&format!("{folder}/{path}")),
            _ => without_dots(path),
        };
        let query = if location.is_empty() { &self.query } else { query };
        Ok(Self { path, query: query.into(), ..self.clone() })
    }

    pub fn scheme(&self) -> &'static str {
        if self.is_secure { "https" } else { "http" }
    }

    pub fn port(&self) -> u16 {
        self.port.unwrap_or(self.usual_port())
    }

    fn usual_port(&self) -> u16 {
        if self.is_secure { 443 } else { 80 }
    }

    pub fn or_port(self, port: u16) -> Self {
        Self { port: self.port.or(Some(port)), ..self }
    }

    pub fn has_origin_of(&self, other: &Self) -> bool {
        self.is_secure == other.is_secure && self.host.eq_ignore_ascii_case(&other.host) && self.port() == other.port()
    }

    pub fn host_and_port(&self) -> String {
        format!("{}:{}", self.bracketed_host(), self.port())
    }

    /// The value of the `Host` header.
    pub fn authority(&self) -> String {
        if self.port() == self.usual_port() { self.bracketed_host() } else { self.host_and_port() }
    }

    fn bracketed_host(&self) -> String {
        if self.host.contains(':') { format!("[{}]", self.host) } else { self.host.clone() }
    }

    pub fn path_and_query(&self) -> String {
        format!("{}{}", self.path, self.query)
    }

    /// The value of the `Authorization` header for the user and password in the URL.
    pub fn login(&self) -> Option<String> {
        let userinfo = self.userinfo.as_ref()?;
        let (user, password) = userinfo.split_once(':').unwrap_or((userinfo, ""));
        Some(format!("Basic {}", BASE64_STANDARD.encode(unescape(&format!("{user}:{password}")))))
    }
}

fn split_scheme(text: &str) -> Option<(&str, &str)> {
    text.split_once("://").filter(|(scheme, _)| !scheme.contains(['/', '?']))
}

fn cut_before<'a>(text: &'a str, marks: &[char]) -> (&'a str, &'a str) {
    text.split_at(text.find(marks).unwrap_or(text.len()))
}

/// Drops the fragment, and percent-encodes what cannot be in a request line.
fn escape(text: &[u8]) -> String {
    let spell = |&byte: &u8| if byte.is_ascii_graphic() { char::from(byte).into() } else { format!("%{byte:02x}") };
    text.iter().take_while(|&&byte| byte != b'#').map(spell).collect()
}

fn unescape(text: &str) -> Vec<u8> {
    let mut pieces = text.split('%');
    let mut bytes: Vec<u8> = pieces.next().unwrap_or_default().into();
    for piece in pieces {
        let decoded = piece.split_at_checked(2).and_then(|(code, rest)| Some((hex::decode(code).ok()?, rest)));
        let (first, rest) = decoded.unwrap_or((b"%".into(), piece));
        bytes.extend(first.iter().chain(rest.as_bytes()));
    }
    bytes
}

/// Resolves `.` and `..` in a path that is empty or starts with a slash.
fn without_dots(path: &str) -> String {
    let mut kept = Vec::new();
    for segment in path.split('/').skip(1) {
        match segment {
            "." => {}
            ".." => _ = kept.pop(),
            _ => kept.push(segment),
        }
    }
    if path.ends_with("/.") || path.ends_with("/..") {
        kept.push("");
    }
    format!("/{}", kept.join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled(url: &Url) -> String {
        format!("{}://{}{}", url.scheme(), url.authority(), url.path_and_query())
    }

    #[test]
    fn a_location_is_resolved_against_its_url() {
        let base = Url::parse(b"https://a:443/b/c/d?q#f").unwrap();
        for (location, wanted) in [
            ("g", "https://a/b/c/g"),
            ("../g/.", "https://a/b/g/"),
            ("../../../g?x/../y", "https://a/g?x/../y"),
            ("?y", "https://a/b/c/d?y"),
            ("#s", "https://a/b/c/d?q"),
            ("//[::1]:8", "https://[::1]:8/"),
            ("HTTP://[::1]?to=http://b", "http://[::1]/?to=http://b"),
            ("/é ?to=http://b", "https://a/%c3%a9%20?to=http://b"),
        ] {
            assert_eq!(spelled(&base.join(location.as_bytes()).unwrap()), wanted);
        }
        assert!(base.join(b"file:///save").is_err());
    }

    #[test]
    fn an_origin_is_a_scheme_a_host_and_a_port() {
        let url = |text: &str| Url::parse(text.as_bytes()).unwrap();
        assert!(url("https://me@A/x").has_origin_of(&url("https://a:443")));
        for other in ["http://a:443", "https://a:444", "https://b", "https://a@b"] {
            assert!(!url("https://a").has_origin_of(&url(other)), "{other}");
        }
    }
}
