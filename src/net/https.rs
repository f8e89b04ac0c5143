//! Blocking HTTP and HTTPS requests.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::Result;
use ureq::Agent;
use ureq::http::{Request, Response};
use ureq::tls::TlsConfig;

use crate::buffer::MAX_SIZE;

/// How long a server may be silent.
const PATIENCE: Duration = Duration::from_secs(60);

static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    #[allow(
        deprecated,
        reason = "ring lacks post-quantum key exchange, but builds quickly and needs only a C compiler"
    )]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    Agent::config_builder()
        .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build())
        .http_status_as_error(false)
        .timeout_connect(Some(PATIENCE))
        .timeout_per_read(Some(PATIENCE))
        .timeout_per_write(Some(PATIENCE))
        .build()
        .into()
});

/// Follows redirects, and checks certificates against Mozilla's roots.
pub fn fetch(request: Request<Option<&[u8]>>) -> Result<Response<Vec<u8>>> {
    let response = match *request.body() {
        Some(body) => AGENT.run(request.map(|_| body)),
        None => AGENT.run(request.map(drop)),
    };
    let (head, mut body) = response?.into_parts();
    Ok(Response::from_parts(head, body.with_config().limit(MAX_SIZE as u64).read_to_vec()?))
}
