//! Serves the page and one trace to this machine's browser. No request changes or runs anything.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use constant_time_eq::constant_time_eq;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use tiny_http::{Header, Method, Request, Response, StatusCode};

use super::site::Site;
use crate::failure::Failure;

/// A browser keeps a page's settings by its port, so this one is tried first.
const USUAL_PORT: u16 = 7425;

const HEADERS: [(&str, &str); 5] = [
    ("Cache-Control", "no-store"),
    ("Content-Security-Policy", "frame-ancestors 'none'"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Referrer-Policy", "no-referrer"),
    ("X-Content-Type-Options", "nosniff"),
];

pub struct Server {
    /// Of the page, with the token.
    pub address: String,
    thread: JoinHandle<()>,
}

impl Server {
    pub fn start(trace: &Path, port: Option<u16>) -> Result<Self, Failure> {
        let site = Site::find()?;
        let failed =
            |error: &dyn std::fmt::Display| Failure::new(format_args!("cannot serve the page: {error}"));
        let listener = listen(port).map_err(|error| failed(&error))?;
        let socket = listener.local_addr().map_err(|error| failed(&error))?;
        let token = new_token().map_err(|error| failed(&error))?;
        let requests = tiny_http::Server::from_listener(listener, None).map_err(|error| failed(&error))?;
        let name = trace.file_name().unwrap_or_default().to_string_lossy();
        let address =
            format!("http://{socket}/{token}/?trace={}", utf8_percent_encode(&name, NON_ALPHANUMERIC));
        let routes = Arc::new(Routes { site, trace: trace.to_owned(), socket, token });
        let thread = thread::spawn(move || {
            for request in requests.incoming_requests() {
                // One tab that loads a long trace must not hold up another.
                let routes = routes.clone();
                thread::spawn(move || routes.answer(request));
            }
        });
        Ok(Self { address, thread })
    }

    /// Serves until the process is ended.
    pub fn wait(self) {
        self.thread.join().ok();
    }
}

fn listen(port: Option<u16>) -> io::Result<TcpListener> {
    let on = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    port.map_or_else(|| on(USUAL_PORT).or_else(|_| on(0)), on)
}

fn new_token() -> Result<String, getrandom::Error> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

struct Routes {
    site: Site,
    trace: PathBuf,
    socket: SocketAddr,
    token: String,
}

type Reply<'a> = Response<Box<dyn Read + 'a>>;

impl Routes {
    fn answer(&self, request: Request) {
        let reply = self.reply(&request);
        // A tab may be closed at any moment.
        request.respond(reply).ok();
    }

    fn reply(&self, request: &Request) -> Reply<'_> {
        let Some(asked) = self.after_token(request.url()).filter(|_| self.is_own_host(request)) else {
            return refusal(403, "Open the whole address that tickscope printed. It is new at each start.");
        };
        if !matches!(request.method(), Method::Get | Method::Head) {
            return refusal(405, "This server only gives files.");
        }
        match asked.split_once('?').unwrap_or((asked, "")) {
            ("trace", query) => self.trace_from(query),
            (name, _) => match self.site.file(name) {
                Some((media_type, bytes)) => reply(200, media_type, bytes),
                None => refusal(404, "This server has only the page and one trace."),
            },
        }
    }

    fn after_token<'a>(&self, url: &'a str) -> Option<&'a str> {
        let (token, rest) = url.strip_prefix('/')?.split_once('/')?;
        constant_time_eq(token.as_bytes(), self.token.as_bytes()).then_some(rest)
    }

    /// Another site can point a name of its own at this machine, but cannot hide that name.
    fn is_own_host(&self, request: &Request) -> bool {
        let own = [self.socket.to_string(), format!("localhost:{}", self.socket.port())];
        let host = request.headers().iter().find(|header| header.field.equiv("Host"));
        host.is_some_and(|host| own.iter().any(|own| own.eq_ignore_ascii_case(host.value.as_str())))
    }

    fn trace_from(&self, query: &str) -> Reply<'_> {
        let Some(start) = query.strip_prefix("from=").and_then(|start| start.parse().ok()) else {
            return refusal(400, "Ask for trace?from=BYTE.");
        };
        match rest_of(&self.trace, start) {
            Ok(rest) => reply(200, "application/octet-stream", rest),
            // The game has yet to make it, or is about to make it anew.
            Err(error) if error.kind() == io::ErrorKind::NotFound => reply(200, "text/plain", io::empty()),
            Err(_) => refusal(500, "The trace cannot be read."),
        }
    }
}

/// Up to the file's present end, or a game that writes fast would keep the answer from ever ending.
fn rest_of(path: &Path, start: u64) -> io::Result<impl Read + use<>> {
    let mut file = File::open(path)?;
    let size = file.metadata()?.len();
    file.seek(SeekFrom::Start(start.min(size)))?;
    Ok(file.take(size.saturating_sub(start)))
}

/// No length is promised, since a trace can be cut short while it is sent.
fn reply<'a>(status: u16, media_type: &str, body: impl Read + 'a) -> Reply<'a> {
    let headers = HEADERS.into_iter().chain([("Content-Type", media_type)]);
    let headers = headers.filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    Response::new(StatusCode(status), headers.collect(), Box::new(body), None, None)
}

fn refusal(status: u16, reason: &'static str) -> Reply<'static> {
    reply(status, "text/plain; charset=utf-8", reason.as_bytes())
}
