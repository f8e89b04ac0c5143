//! Which servers are trusted: those that the system's certificates vouch for.

use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, anyhow};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{WebPkiServerVerifier, verify_server_name};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};

static CONFIG: LazyLock<Result<Arc<ClientConfig>>> = LazyLock::new(|| {
    #[allow(
        deprecated,
        reason = "ring lacks post-quantum key exchange, but builds quickly and needs only a C compiler"
    )]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    // SSL_CERT_FILE and SSL_CERT_DIR, where set, take the place of the system's store.
    let (trusted, mut roots) = (rustls_native_certs::load_native_certs().certs, RootCertStore::empty());
    roots.add_parsable_certificates(trusted.iter().cloned());
    let chains = WebPkiServerVerifier::builder_with_provider(roots.into(), provider.clone()).build();
    let chains = chains.context("found no certificates in the system's store, SSL_CERT_FILE or SSL_CERT_DIR")?;
    let builder = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
    let verifier = Arc::new(Verifier { chains, trusted });
    Ok(builder.dangerous().with_custom_certificate_verifier(verifier).with_no_client_auth().into())
});

pub fn config() -> Result<Arc<ClientConfig>> {
    CONFIG.as_ref().cloned().map_err(|error| anyhow!("{error}"))
}

/// Also accepts a server whose own certificate is a trusted authority's, as OpenSSL does. `openssl req -x509` makes
/// those, and webpki refuses them.
#[derive(Debug)]
struct Verifier {
    chains: Arc<WebPkiServerVerifier>,
    trusted: Vec<CertificateDer<'static>>,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        own: &CertificateDer,
        intermediates: &[CertificateDer],
        name: &ServerName,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        match self.chains.verify_server_cert(own, intermediates, name, ocsp, now) {
            // webpki checks the dates first, and rustls has no name of its own for this refusal.
            Err(Error::InvalidCertificate(CertificateError::Other(refusal)))
                if format!("{refusal:?}").contains("CaUsedAsEndEntity") && self.trusted.contains(own) =>
            {
                verify_server_name(&ParsedCertificate::try_from(own)?, name).map(|()| ServerCertVerified::assertion())
            }
            verdict => verdict,
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.chains.verify_tls12_signature(message, certificate, signature)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.chains.verify_tls13_signature(message, certificate, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.chains.supported_verify_schemes()
    }
}
