//! `tickscope open`, with a site of two files in place of the page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Child, Command};

use crate::{Folder, Ran, STALE};

struct Serving {
    folder: Folder,
    child: Child,
    host: String,
    token: String,
    query: String,
}

fn open(folder: &Folder, arguments: &str) -> Command {
    folder.write("site/index.html", "<p>page");
    folder.write("site/page.wasm", "code");
    let mut command = folder.tickscope(&format!("open --no-browser {arguments}"));
    command.env("TICKSCOPE_SITE", "site");
    command
}

impl Serving {
    fn new(name: &str) -> Self {
        let folder = Folder::new();
        folder.write(name, STALE);
        let mut child = open(&folder, "--port 0").arg(name).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let parts: Vec<_> = address.strip_prefix("http://").unwrap().split('/').map(str::to_owned).collect();
        let [host, token, query] = parts.try_into().unwrap();
        Self { folder, child, host, token, query }
    }

    /// The whole answer. HTTP/1.0 keeps its body in one piece.
    fn ask(&self, method: &str, path: &str, host: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(stream, "{method} {path} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }

    fn get(&self, name: &str) -> String {
        self.ask("GET", &format!("/{}/{name}", self.token), &self.host)
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

fn status(answer: &str) -> &str {
    answer.split(' ').nth(1).unwrap()
}

fn body(answer: &str) -> &str {
    assert_eq!(status(answer), "200", "{answer}");
    answer.split_once("\r\n\r\n").unwrap().1
}

#[test]
fn it_serves_the_page_on_loopback_under_a_new_token() {
    let serving = Serving::new("판 #1.jsonl");
    assert!(serving.host.starts_with("127.0.0.1:"));
    assert_eq!(serving.query, "?trace=%ED%8C%90%20%231%2Ejsonl");
    assert_eq!(body(&serving.get(&serving.query)), "<p>page");
    assert!(serving.get("page.wasm").contains("content-type: application/wasm"));
    assert_eq!(serving.token.len(), 32);
    assert_ne!(serving.token, Serving::new("a.jsonl").token);
}

#[test]
fn it_gives_the_trace_from_any_byte_as_it_grows_shrinks_and_goes() {
    let serving = Serving::new("live.jsonl");
    assert_eq!(body(&serving.get("trace?from=0")), STALE);
    let rest = format!("trace?from={}", STALE.len());
    assert_eq!(body(&serving.get(&rest)), "");
    serving.folder.write("live.jsonl", format!("{STALE}more"));
    assert_eq!(body(&serving.get(&rest)), "more");
    serving.folder.write("live.jsonl", "new");
    assert_eq!(body(&serving.get(&rest)), "");
    assert_eq!(body(&serving.get(&format!("trace?from={}", u64::MAX))), "");
    std::fs::remove_file(serving.folder.0.path().join("live.jsonl")).unwrap();
    assert_eq!(body(&serving.get("trace?from=0")), "");
    assert_eq!(status(&serving.get("trace?from=-1")), "400");
}

#[test]
fn it_answers_only_to_its_own_host_and_token() {
    let serving = Serving::new("live.jsonl");
    let path = format!("/{}/trace?from=0", serving.token);
    let by_name = serving.host.replace("127.0.0.1", "localhost");
    assert_eq!(body(&serving.ask("GET", &path, &by_name)), STALE);
    for host in [&serving.host.replace("127.0.0.1", "other.test"), "127.0.0.1:1", ""] {
        assert_eq!(status(&serving.ask("GET", &path, host)), "403", "{host}");
    }
    let near_miss = format!("/{}/trace?from=0", &serving.token[..31]);
    for path in ["/", "/index.html", "//trace?from=0", &near_miss] {
        assert_eq!(status(&serving.ask("GET", path, &serving.host)), "403", "{path}");
    }
    assert_eq!(status(&serving.ask("POST", &path, &serving.host)), "405");
}

/// A browser opens several connections at once, and leaves some of them silent.
#[test]
fn idle_connections_hold_up_no_other() {
    let serving = Serving::new("live.jsonl");
    let _idle: Vec<_> = (0..32).map(|_| TcpStream::connect(&serving.host).unwrap()).collect();
    assert_eq!(body(&serving.get("trace?from=0")), STALE);
}

#[test]
fn it_serves_no_other_file() {
    let serving = Serving::new("live.jsonl");
    let absolute = serving.folder.0.path().join("goblin.tick").display().to_string();
    for name in ["goblin.tick", "../goblin.tick", "..%2Fgoblin.tick", "live.jsonl", &absolute] {
        assert_eq!(status(&serving.get(name)), "404", "{name}");
    }
}

#[test]
fn what_it_cannot_show_is_refused_at_once() {
    let folder = Folder::new();
    let refuses = |arguments: &str, pieces| Ran::of(&mut open(&folder, arguments), b"").refuses(pieces);
    refuses("lost.jsonl", &["cannot read lost.jsonl"]);
    refuses("goblin.tick", &["does not look like a trace", "--record"]);
    refuses("-", &["<stdin> is not a file"]);
    refuses("site", &["site is not a file"]);
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    refuses(
        &format!("stale.jsonl --port {}", taken.local_addr().unwrap().port()),
        &["cannot serve the page"],
    );
    folder.write("huge.jsonl", STALE);
    let huge = std::fs::File::options().write(true).open(folder.0.path().join("huge.jsonl"));
    huge.unwrap().set_len(64 << 30).unwrap();
    refuses("huge.jsonl", &["tickscope cut"]);
}

#[test]
fn a_folder_that_is_no_site_says_how_to_get_the_page() {
    let folder = Folder::new();
    Ran::of(open(&folder, "stale.jsonl").env("TICKSCOPE_SITE", "."), b"")
        .refuses(&["has no index.html", "./dev install"]);
}
