//! Reaching a server: directly or through the proxy that the environment names, with TLS where its URL asks.

use std::io::{BufReader, Write};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{Header, Response, Url, format_head};
use crate::host::net::{self, Stream, secure};

/// How long a server may be silent.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Connection {
    pub stream: Box<dyn Stream>,
    /// What the request line must ask for.
    pub target: String,
    /// For a proxy that reads the request.
    pub proxy_login: Option<String>,
}

impl Connection {
    pub fn open(url: &Url) -> Result<Self> {
        let target = url.path_and_query();
        let Some(proxy) = proxy_for(url)? else { return Ok(Self { stream: dial(url)?, target, proxy_login: None }) };
        let mut stream = dial(&proxy)?;
        if !url.is_secure() {
            let target = format!("http://{}{target}", url.authority());
            return Ok(Self { stream, target, proxy_login: proxy.login() });
        }
        let (server, mut answer) = (url.host_and_port(), Response::default());
        let headers: [Header; 2] = [
            ("Host".into(), server.clone().into()),
            ("Proxy-Authorization".into(), proxy.login().unwrap_or_default().into()),
        ];
        stream.write_all(&format_head("CONNECT", &server, &headers)?)?;
        stream.flush()?;
        // Nothing is read ahead, since in TLS the client speaks first.
        answer.read_head(&mut BufReader::new(&mut stream))?;
        ensure!(answer.status / 100 == 2, "the proxy refused with status {}", answer.status);
        Ok(Self { stream: secure(stream, url.host())?, target, proxy_login: None })
    }
}

fn dial(url: &Url) -> Result<Box<dyn Stream>> {
    let failure = || format!("cannot connect to {}", url.host_and_port());
    let stream = net::connect(url.host(), url.port(), PATIENCE).with_context(failure)?;
    if url.is_secure() { secure(Box::new(stream), url.host()) } else { Ok(Box::new(stream)) }
}

fn proxy_for(url: &Url) -> Result<Option<Url>> {
    let first_set = |names: &[&str]| names.iter().find_map(|name| std::env::var(name).ok().filter(|it| !it.is_empty()));
    if first_set(&["no_proxy", "NO_PROXY"]).is_some_and(|list| is_listed(url.host(), &list)) {
        return Ok(None);
    }
    let own = first_set(if url.is_secure() { &["https_proxy", "HTTPS_PROXY"] } else { &["http_proxy"] });
    let Some(proxy) = own.or_else(|| first_set(&["all_proxy", "ALL_PROXY"])) else { return Ok(None) };
    Url::parse(proxy.as_bytes()).map(Some).context("cannot use the proxy that the environment names")
}

/// Whether `host` is one of the list's domains or lies under one.
fn is_listed(host: &str, list: &str) -> bool {
    let host = format!(".{}", host.to_lowercase());
    let mut domains = list.split([',', ' ']).map(|domain| domain.trim_matches(['.', '[', ']']).to_lowercase());
    domains.any(|domain| domain == "*" || !domain.is_empty() && host.ends_with(&format!(".{domain}")))
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_proxy_matches_whole_labels() {
        let listed = ["a.test", "x.A.test", "ba.test", "::1", "test"].map(|it| super::is_listed(it, ".a.test, ::1,"));
        assert_eq!(listed, [true, true, false, true, false]);
    }
}
