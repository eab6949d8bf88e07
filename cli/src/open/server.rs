//! Serves the page and one trace to this machine's browser. No request changes or runs anything.

use std::io::{self, SeekFrom};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use axum::Router;
use axum::body::Body;
use axum::extract::State;
use axum::http::request::Parts;
use axum::http::{Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use constant_time_eq::constant_time_eq;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use tokio::fs::File;
use tokio::io::{AsyncReadExt, AsyncSeekExt};
use tokio_util::io::ReaderStream;

use super::site::Site;
use crate::failure::Failure;

/// A browser keeps a page's settings by its port, so this one is tried first.
const USUAL_PORT: u16 = 7425;

const PIECE_BYTES: usize = 1 << 18;

const HEADERS: [(&str, &str); 5] = [
    ("Cache-Control", "no-store"),
    // The page frames its own sandbox for Python.
    ("Content-Security-Policy", "frame-ancestors 'self'"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Referrer-Policy", "no-referrer"),
    ("X-Content-Type-Options", "nosniff"),
];

pub struct Server {
    /// Of the page, with the token.
    pub address: String,
    thread: JoinHandle<io::Result<()>>,
}

impl Server {
    pub fn start(trace: &Path, port: Option<u16>) -> Result<Self, Failure> {
        let site = Site::find()?;
        let failed =
            |error: &dyn std::fmt::Display| Failure::new(format_args!("cannot serve the page: {error}"));
        let listener = listen(port).map_err(|error| failed(&error))?;
        let socket = listener.local_addr().map_err(|error| failed(&error))?;
        let token = new_token().map_err(|error| failed(&error))?;
        let name = trace.file_name().unwrap_or_default().to_string_lossy();
        let address =
            format!("http://{socket}/{token}/?trace={}", utf8_percent_encode(&name, NON_ALPHANUMERIC));
        let routes = Routes { site, trace: trace.to_owned(), socket, token };
        let thread = serve(listener, routes).map_err(|error| failed(&error))?;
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

fn serve(listener: TcpListener, routes: Routes) -> io::Result<JoinHandle<io::Result<()>>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    let router = Router::new().fallback(answer).with_state(Arc::new(routes));
    Ok(thread::spawn(move || runtime.block_on(axum::serve(listener, router).into_future())))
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

async fn answer(State(routes): State<Arc<Routes>>, request: Parts) -> impl IntoResponse {
    (HEADERS, routes.reply(&request).await)
}

impl Routes {
    async fn reply(&self, request: &Parts) -> Response {
        let Some(name) = self.after_token(request.uri.path()).filter(|_| self.is_own_host(request)) else {
            let reason = "Open the whole address that tickscope printed. It is new at each start.";
            return (StatusCode::FORBIDDEN, reason).into_response();
        };
        if !matches!(request.method, Method::GET | Method::HEAD) {
            return (StatusCode::METHOD_NOT_ALLOWED, "This server only gives files.").into_response();
        }
        if name == "trace" {
            return self.trace_from(request.uri.query().unwrap_or_default()).await;
        }
        match self.site.file(name) {
            Some((media_type, bytes)) => {
                ([(header::CONTENT_TYPE, media_type)], bytes.to_vec()).into_response()
            }
            None => (StatusCode::NOT_FOUND, "This server has only the page and one trace.").into_response(),
        }
    }

    fn after_token<'a>(&self, path: &'a str) -> Option<&'a str> {
        let (token, rest) = path.strip_prefix('/')?.split_once('/')?;
        constant_time_eq(token.as_bytes(), self.token.as_bytes()).then_some(rest)
    }

    /// Another site can point a name of its own at this machine, but cannot hide that name.
    fn is_own_host(&self, request: &Parts) -> bool {
        let own = [self.socket.to_string(), format!("localhost:{}", self.socket.port())];
        let host = request.headers.get(header::HOST).and_then(|host| host.to_str().ok());
        host.is_some_and(|host| own.iter().any(|own| own.eq_ignore_ascii_case(host)))
    }

    async fn trace_from(&self, query: &str) -> Response {
        let Some(start) = query.strip_prefix("from=").and_then(|start| start.parse().ok()) else {
            return (StatusCode::BAD_REQUEST, "Ask for trace?from=BYTE.").into_response();
        };
        let rest = match rest_of(&self.trace, start).await {
            Ok(rest) => rest,
            // The game has yet to make it, or is about to make it anew.
            Err(error) if error.kind() == io::ErrorKind::NotFound => Body::empty(),
            Err(_) => {
                return (StatusCode::INTERNAL_SERVER_ERROR, "The trace cannot be read.").into_response();
            }
        };
        ([(header::CONTENT_TYPE, "application/octet-stream")], rest).into_response()
    }
}

/// Up to the file's present end, or a game that writes fast would keep the answer from ever ending.
/// No length is promised, since a trace can be cut short while it is sent.
async fn rest_of(path: &Path, start: u64) -> io::Result<Body> {
    let mut file = File::open(path).await?;
    let size = file.metadata().await?.len();
    file.seek(SeekFrom::Start(start.min(size))).await?;
    let rest = file.take(size.saturating_sub(start));
    Ok(Body::from_stream(ReaderStream::with_capacity(rest, PIECE_BYTES)))
}
