//! What `https` takes from the environment: certificates and proxies. Every server is on loopback.
#![cfg(target_os = "linux")]

use std::io::{self, BufRead, BufReader, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::thread::{self, JoinHandle};

use crate::common::{Outcome, Process, Sandbox};

const CONF: &str = "function love.conf(t) t.modules.graphics, t.modules.window = false, false end";
const GAME: &str = r#"
local status, _, _, problem = require("https").request(arg[2])
print(status, problem)
if arg[3] then
  local _, code, headers, line = require("socket.http").request(arg[2])
  print(code, headers["content-type"], line)
end
love.event.quit()
"#;
const TRUSTED: &str = "200\tnil\n";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new(&[("main.lua", GAME), ("conf.lua", CONF)]);
    std::fs::create_dir(sandbox.path("trusted")).unwrap();
    sandbox
}

/// Makes `NAME.pem` and `NAME.key` for an address. Without `more`, that is a self-signed authority.
fn certify(sandbox: &Sandbox, name: &str, address: &str, more: &str) {
    let key = format!("-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout {name}.key");
    let line = format!("req -x509 {key} -out {name}.pem -subj /CN={name} -addext subjectAltName=IP:{address} {more}");
    Outcome::of(sandbox.program("openssl").args(line.split_whitespace())).success();
}

struct TlsServer {
    _process: Process,
    url: String,
}

impl TlsServer {
    fn start(sandbox: &Sandbox, name: &str) -> Self {
        let line = format!("s_server -accept 127.0.0.1:0 -www -cert {name}.pem -key {name}.key");
        let process = Process::start(sandbox.program("openssl").args(line.split(' ')));
        let url = process.find_line("its address", |line| line.starts_with("ACCEPT ")).replace("ACCEPT ", "https://");
        Self { _process: process, url }
    }
}

fn request(sandbox: &Sandbox, arguments: &[&str], environment: &[(&str, &str)]) -> String {
    let mut command = sandbox.command();
    for name in ["ssl_cert_file", "ssl_cert_dir", "http_proxy", "https_proxy", "all_proxy", "no_proxy"] {
        command.env_remove(name).env_remove(name.to_uppercase());
    }
    Outcome::of(command.args(["--headless", "game"]).args(arguments).envs(environment.iter().copied())).success()
}

#[test]
fn https_trusts_the_certificates_that_the_environment_names() {
    let sandbox = sandbox();
    certify(&sandbox, "studio", "127.0.0.9", "");
    certify(&sandbox, "server", "127.0.0.1", "-CA studio.pem -CAkey studio.key -addext basicConstraints=CA:FALSE");
    let server = TlsServer::start(&sandbox, "server");
    assert!(request(&sandbox, &[&server.url], &[]).starts_with("0\t"));
    let both = request(&sandbox, &[&server.url, "with socket.http"], &[("SSL_CERT_FILE", "studio.pem")]);
    assert_eq!(both, format!("{TRUSTED}200\ttext/html\tHTTP/1.0 200 ok\n"));
    assert!(request(&sandbox, &[&server.url], &[("SSL_CERT_DIR", "trusted")]).contains("found no certificates"));
    sandbox.write("trusted/studio.pem", sandbox.read("studio.pem"));
    assert_eq!(request(&sandbox, &[&server.url], &[("SSL_CERT_DIR", "trusted")]), TRUSTED);
}

#[test]
fn https_trusts_a_self_signed_server_only_if_it_is_listed_and_has_the_name() {
    let sandbox = sandbox();
    certify(&sandbox, "own", "127.0.0.1", "");
    certify(&sandbox, "other", "127.0.0.9", "");
    let (own, other) = (TlsServer::start(&sandbox, "own"), TlsServer::start(&sandbox, "other"));
    assert_eq!(request(&sandbox, &[&own.url], &[("SSL_CERT_FILE", "own.pem")]), TRUSTED);
    assert!(request(&sandbox, &[&own.url], &[("SSL_CERT_FILE", "other.pem")]).contains("invalid peer certificate"));
    assert!(request(&sandbox, &[&other.url], &[("SSL_CERT_FILE", "other.pem")]).contains("not valid for name"));
}

/// A proxy for one request, which it tunnels or answers itself. Returns its URL, then the request's head.
fn proxy() -> (String, JoinHandle<Vec<String>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://me:secret@{}", listener.local_addr().unwrap());
    let serve = move || {
        let client = listener.accept().unwrap().0;
        let lines = BufReader::new(&client).lines().map(Result::unwrap);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        (&client).write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
        if let ["CONNECT", address, _] = head[0].split(' ').collect::<Vec<_>>()[..] {
            let server = TcpStream::connect(address).unwrap();
            thread::scope(|scope| {
                scope.spawn(|| {
                    _ = io::copy(&mut &client, &mut &server);
                    _ = server.shutdown(Shutdown::Write);
                });
                _ = io::copy(&mut &server, &mut &client);
                _ = client.shutdown(Shutdown::Write);
            });
        }
        head
    };
    (url, thread::spawn(serve))
}

#[test]
fn https_goes_through_the_proxy_that_the_environment_names() {
    let sandbox = sandbox();
    certify(&sandbox, "own", "127.0.0.1", "");
    let (server, trust) = (TlsServer::start(&sandbox, "own"), ("SSL_CERT_FILE", "own.pem"));
    let plain = server.url.replace("https", "http");
    for (variable, url, start) in [
        ("https_proxy", &server.url, server.url.replace("https://", "CONNECT ")),
        ("http_proxy", &plain, format!("GET {plain}/")),
    ] {
        let (proxy, head) = proxy();
        assert_eq!(request(&sandbox, &[url], &[trust, (variable, &proxy)]), TRUSTED);
        let head = head.join().unwrap();
        assert_eq!(head[0], format!("{start} HTTP/1.1"));
        assert!(head.contains(&"Proxy-Authorization: Basic bWU6c2VjcmV0".into()), "{head:?}");
    }
    let unusable = ("all_proxy", "socks5://127.0.0.1");
    assert!(request(&sandbox, &[&server.url], &[trust, unusable]).contains("cannot use the proxy"));
    assert_eq!(request(&sandbox, &[&server.url], &[trust, unusable, ("no_proxy", "127.0.0.1")]), TRUSTED);
}
