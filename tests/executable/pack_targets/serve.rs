//! `runtime serve`, as a browser sees it.

use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::time::Duration;

use super::*;
use crate::common::{Process, wait_until};

const PATIENCE: Duration = Duration::from_secs(120);

struct Server {
    #[cfg_attr(not(unix), expect(dead_code, reason = "dropping it ends the server"))]
    process: Process,
    address: SocketAddr,
}

impl Server {
    fn start(studio: &Studio, arguments: &[&str]) -> Self {
        let process =
            Process::start(studio.program(studio.executable()).args(["serve", "--port", "0"]).args(arguments));
        let line = process.line().unwrap();
        Self { process, address: line.split_once("http://").unwrap().1.trim_end_matches('/').parse().unwrap() }
    }

    fn send(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    /// The status and the body.
    fn ask(&self, request: &str) -> (u16, Vec<u8>) {
        let mut answer = Vec::new();
        self.send(request).read_to_end(&mut answer).unwrap();
        let body = answer.split_off(memchr::memmem::find(&answer, b"\r\n\r\n").unwrap() + 4);
        (str::from_utf8(&answer[9..12]).unwrap().parse().unwrap(), body)
    }

    fn request(&self, path: &str) -> String {
        format!("GET {path} HTTP/1.1\r\nHost: {}\r\n\r\n", self.address)
    }

    fn get(&self, path: &str) -> (u16, Vec<u8>) {
        self.ask(&self.request(path))
    }

    fn page(&self) -> String {
        String::from_utf8(self.get("/").1).unwrap()
    }

    /// Empty while the game cannot be packed.
    fn game(&self) -> Files {
        let (status, archive) = self.get("/game.love?v=1");
        if status == 200 { unzip(&archive).0 } else { Files::new() }
    }
}

#[test]
fn it_serves_the_site_and_nothing_else() {
    let studio = Studio::with_web("");
    studio.write("secret.txt", "secret");
    studio.write("game/.env", "secret");
    let server = Server::start(&studio, &["game"]);
    assert!(server.address.ip().is_loopback());
    // A browser opens connections that it never uses.
    let _idle = server.send("");
    assert!(server.page().contains("<script src=\"runtime.js?v="));
    assert_eq!(names(&server.game()), "conf.lua, icon.png, main.lua");
    assert_eq!(server.get("/runtime.wasm"), (200, fs::read(studio.player("web/runtime.wasm")).unwrap()));
    for path in ["/main.lua", "/.env", "/../secret.txt", "/%2e%2e/secret.txt", "/..\\secret.txt", "//secret.txt"] {
        assert_eq!(server.get(path).0, 404, "{path}");
    }
    assert_eq!(names(&studio.tree(".")), "game/.env, game/conf.lua, game/icon.png, game/main.lua, secret.txt");
}

#[test]
fn it_answers_only_a_get_that_names_this_machine() {
    let studio = Studio::with_web("");
    let server = Server::start(&studio, &["game"]);
    for (request, status) in [
        ("GET / HTTP/1.1\r\nhost: LOCALHOST:9", 200),
        ("GET / HTTP/1.1\r\nHost: [::1]", 200),
        ("GET / HTTP/1.1\r\nHost: example.com", 403),
        ("GET / HTTP/1.1\r\nHost: localhost.example.com:80", 403),
        ("GET / HTTP/1.0", 403),
        ("PUT / HTTP/1.1\r\nHost: localhost", 405),
        ("what?", 400),
    ] {
        assert_eq!(server.ask(&format!("{request}\r\n\r\n")).0, status, "{request}");
    }
    assert_eq!(server.ask("HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n"), (200, Vec::new()));
}

#[test]
fn a_save_gives_the_page_a_new_version() {
    let studio = Studio::with_web("");
    let server = Server::start(&studio, &["game"]);
    let lines = BufReader::new(server.send(&server.request("/versions"))).lines().map(Result::unwrap);
    let mut versions = lines.filter_map(|line| Some(format!("data-version=\"{}\"", line.strip_prefix("data: ")?)));
    let first = versions.next().unwrap();
    assert!(server.page().contains(&first));
    studio.write("game/레벨 1.txt", "");
    let second = versions.next().unwrap();
    assert!(second != first && server.page().contains(&second));
    assert!(server.game().contains_key("레벨 1.txt"));

    fs::remove_file(studio.path("game/레벨 1.txt")).unwrap();
    assert_eq!(versions.next().unwrap(), first);
    studio.write("game/.packignore", "icon.png");
    wait_until("the new rule", || names(&server.game()) == "conf.lua, main.lua");
}

#[test]
fn a_broken_conf_is_shown_until_the_next_save() {
    let studio = Studio::with_web("error('<oops>')");
    let server = Server::start(&studio, &["game"]);
    let page = server.page();
    assert!(page.contains("conf.lua:2: &#60;oops&#62;") && page.contains("reload.js"), "{page}");
    assert_eq!((server.get("/").0, server.get("/reload.js").0), (500, 200));
    studio.configure("t.window.title = 'Mended'");
    wait_until("the mended game", || server.page().contains("<title>Mended</title>"));
}

#[test]
fn an_archive_and_a_page_are_watched_too() {
    let studio = Studio::with_web("");
    studio.run(&["pack", "game", "-o", "moon.love"]).success();
    studio.write("page.html", "<script src='runtime.js'></script>");
    let server = Server::start(&studio, &["moon.love", "--page", "page.html"]);
    studio.write("page.html", "<h1>Mine</h1><script src='runtime.js'></script>");
    wait_until("the new page", || server.page().starts_with("<h1>Mine</h1>"));
    studio.write("game/update.txt", "");
    studio.run(&["pack", "game", "-o", "moon.love"]).success();
    wait_until("the new archive", || server.game().contains_key("update.txt"));
}

#[test]
fn what_keeps_it_from_starting_is_named() {
    let studio = Studio::with_web("");
    let serve = |arguments: &[&str]| Outcome::of(studio.program(studio.executable()).arg("serve").args(arguments));
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    serve(&["game", "--port", &port]).fails_with(&format!("Cannot listen on port {port}: "));
    serve(&["absent"]).fails_with("There is no game at 'absent'");
    serve(&["game", "--page", "absent.html"]).fails_with("Cannot use the page 'absent.html'");
    fs::remove_dir_all(studio.player("web")).unwrap();
    serve(&["game"]).fails_with("There is no player for the web");
}

#[test]
#[cfg(unix)]
fn ctrl_c_ends_it() {
    let studio = Studio::with_web("");
    let server = Server::start(&studio, &["game"]);
    server.process.signal("INT");
    assert_eq!(server.process.finish().code, Some(0));
}
