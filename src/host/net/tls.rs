//! TLS over a connection.

use std::io::{Read, Write};

use anyhow::Result;

pub trait Stream: Read + Write {}
impl<T: Read + Write> Stream for T {}

/// Shakes hands with a server that must prove to be `host`.
#[cfg(not(web))]
pub fn secure(mut stream: Box<dyn Stream>, host: &str) -> Result<Box<dyn Stream>> {
    let mut tls = rustls::ClientConnection::new(super::trust::config()?, host.to_owned().try_into()?)?;
    anyhow::Context::with_context(tls.complete_io(&mut stream), || format!("TLS with {host} failed"))?;
    Ok(Box::new(rustls::StreamOwned::new(tls, stream)))
}

/// A page gets no connection to begin with.
#[cfg(web)]
pub fn secure(_: Box<dyn Stream>, host: &str) -> Result<Box<dyn Stream>> {
    anyhow::bail!("a browser gives games no TLS with {host}")
}
