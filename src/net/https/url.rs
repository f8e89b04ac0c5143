//! The URLs of servers and proxies.

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::{CONTROLS, percent_decode_str, percent_encode};
use url::Position;

#[derive(Clone)]
pub struct Url(url::Url);

impl Url {
    /// With no scheme, a URL is `http`.
    pub fn parse(text: &[u8]) -> Result<Self> {
        ensure!(!text.iter().any(|&byte| byte <= b' '), "the URL has a space or a control character");
        let text = percent_encode(text, CONTROLS).to_string();
        let has_scheme = text.split_once("://").is_some_and(|(scheme, _)| !scheme.contains(['/', '?']));
        Self::checked(if has_scheme { text.parse()? } else { format!("http://{text}").parse()? })
    }

    /// Where a `Location` header leads from here.
    pub fn join(&self, location: &[u8]) -> Result<Self> {
        Self::checked(self.0.join(&percent_encode(location, CONTROLS).to_string())?)
    }

    fn checked(url: url::Url) -> Result<Self> {
        ensure!(matches!(url.scheme(), "http" | "https"), "the protocol '{}' is not supported", url.scheme());
        Ok(Self(url))
    }

    pub fn is_secure(&self) -> bool {
        self.0.scheme() == "https"
    }

    /// An IPv6 address has no brackets.
    pub fn host(&self) -> &str {
        self.0.host_str().unwrap_or_default().trim_matches(['[', ']'])
    }

    pub fn port(&self) -> u16 {
        self.0.port_or_known_default().unwrap_or_default()
    }

    pub fn has_origin_of(&self, other: &Self) -> bool {
        self.0.origin() == other.0.origin()
    }

    pub fn host_and_port(&self) -> String {
        format!("{}:{}", self.0.host_str().unwrap_or_default(), self.port())
    }

    /// The value of the `Host` header.
    pub fn authority(&self) -> String {
        self.0[Position::BeforeHost..Position::AfterPort].into()
    }

    pub fn path_and_query(&self) -> String {
        self.0[Position::BeforePath..Position::AfterQuery].into()
    }

    /// The value of the `Authorization` header for the user and password in the URL.
    pub fn login(&self) -> Option<String> {
        let pair = format!("{}:{}", self.0.username(), self.0.password().unwrap_or_default());
        (pair != ":").then(|| format!("Basic {}", BASE64_STANDARD.encode(Vec::from_iter(percent_decode_str(&pair)))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_location_leads_only_to_the_web() {
        let base = Url::parse(b"https://a:443/b/c/d?q#f").unwrap();
        let joined = base.join("//[::1]:8/é ?x#y".as_bytes()).unwrap();
        assert_eq!(
            (joined.host(), &*joined.authority(), &*joined.path_and_query()),
            ("::1", "[::1]:8", "/%C3%A9%20?x")
        );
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
