//! `entry view`: the viewer, served on loopback over the native core.

mod calls;
mod guard;

use std::{
    convert::Infallible,
    net::{Ipv4Addr, TcpListener},
    sync::Arc,
    time::Duration,
};

use entry_core::{Code, Error, Result, limits, ops, to_json};
use entry_store::{Memory, Store, Watch, io_error};
use http_body_util::{BodyExt, Full, Limited};
use hyper::{
    Method, Request, Response, StatusCode,
    body::{Bytes, Incoming},
    header::{self, HeaderValue},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::sync::watch;

use self::guard::{Admission, Guard};
use crate::{
    args::{Global, View},
    session::{self, Session},
};

/// Made by `bindings-wasm/build`.
const PAGE: &str = include_str!("../../assets/viewer.html");
/// Claims and horizons end with no change to any file, so the page asks again after this long.
const LONGEST_WAIT: Duration = Duration::from_secs(30);
const JSON: &str = "application/json";
const TEXT: &str = "text/plain; charset=utf-8";

struct Server {
    /// The project is looked for on every call, since it may get its journal later.
    global: Global,
    name: String,
    guard: Guard,
    memory: Memory,
    /// Counts the changes to the files.
    changes: watch::Receiver<u64>,
}

type Reply = Response<Full<Bytes>>;

fn reply(status: StatusCode, kind: &'static str, body: impl Into<Bytes>) -> Reply {
    let mut reply = Response::new(Full::new(body.into()));
    *reply.status_mut() = status;
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // The address holds the token.
        (header::REFERRER_POLICY, "same-origin"),
        (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
    ];
    reply.headers_mut().extend(headers.map(|(name, text)| (name, HeaderValue::from_static(text))));
    reply
}

impl Server {
    async fn respond(self: Arc<Self>, request: Request<Incoming>) -> Reply {
        let (head, body) = request.into_parts();
        let route = match self.guard.admit(&head) {
            Admission::To(route) => route,
            Admission::Refused(cause) => return reply(StatusCode::FORBIDDEN, TEXT, cause),
            Admission::Ticket => {
                let mut reply = reply(StatusCode::SEE_OTHER, TEXT, "");
                let address = HeaderValue::from_str(&self.guard.address()).ok();
                reply.headers_mut().extend(address.map(|address| (header::LOCATION, address)));
                return reply;
            }
        };
        let answer = match (&head.method, route.split_once('/')) {
            (&Method::GET, None) if route.is_empty() => {
                return reply(StatusCode::OK, "text/html; charset=utf-8", PAGE);
            }
            (&Method::GET, Some(("changes", seen))) => self.next_change(seen.parse().ok()).await,
            (&Method::POST, Some(("call", name))) => self.call(name.to_owned(), body).await,
            _ => return reply(StatusCode::NOT_FOUND, TEXT, "There is no such page.\n"),
        };
        // The core's refusal is an answer, which the page shows.
        reply(StatusCode::OK, JSON, answer.unwrap_or_else(|error| error.to_json_answer()))
    }

    async fn next_change(&self, seen: Option<u64>) -> Result<String> {
        let mut changes = self.changes.clone();
        let changed = changes.wait_for(|count| Some(*count) != seen);
        drop(tokio::time::timeout(LONGEST_WAIT, changed).await);
        to_json(&serde_json::json!({ "name": self.name, "changes": *self.changes.borrow() }))
    }

    async fn call(&self, name: String, body: Incoming) -> Result<String> {
        let body = Limited::new(body, limits::VALUE.bytes).collect().await;
        let body = body.map_err(|cause| Error::new(Code::TooLarge, cause.to_string()))?.to_bytes();
        let (global, memory) = (self.global.clone(), self.memory.clone());
        tokio::task::spawn_blocking(move || {
            calls::answer(&global.store()?.with_memory(&memory), &name, &body)
        })
        .await
        .map_err(|cause| Error::new(Code::Io, cause.to_string()))?
    }

    async fn accept(self: Arc<Self>, listener: TcpListener) -> std::io::Result<u8> {
        listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(listener)?;
        loop {
            let Ok((stream, _)) = listener.accept().await else {
                // Out of file descriptors, most likely, until a connection ends.
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            let _ = stream.set_nodelay(true);
            let server = self.clone();
            let service = service_fn(move |request| {
                let reply = server.clone().respond(request);
                async { Ok::<_, Infallible>(reply.await) }
            });
            let mut http = http1::Builder::new();
            tokio::spawn(
                http.timer(TokioTimer::new()).serve_connection(TokioIo::new(stream), service),
            );
        }
    }
}

/// Watches what the answers depend on, and says whether that has grown.
fn cover(watch: &mut Watch, store: &Store) -> Result<bool> {
    watch.cover(store, &ops::watched_paths(store)?)
}

fn count_changes(session: &Session) -> Result<watch::Receiver<u64>> {
    let mut watch = Watch::new()?;
    cover(&mut watch, &session.store)?;
    let (global, (counter, changes)) = (session.global.clone(), watch::channel(0));
    std::thread::spawn(move || {
        loop {
            watch.wait();
            counter.send_modify(|count| *count += 1);
            // A new folder may have been filled before it was watched.
            if global.store().and_then(|store| cover(&mut watch, &store)).unwrap_or(false) {
                counter.send_modify(|count| *count += 1);
            }
        }
    });
    Ok(changes)
}

pub fn serve(session: Session, View { port, no_open }: View) -> Result<u8> {
    let wanted = format!("port {}", port.unwrap_or(0));
    let failed = |cause| io_error("listen on", &wanted, &cause);
    let changes = count_changes(&session)?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port.unwrap_or(0))).map_err(failed)?;
    let guard = Guard::new(listener.local_addr().map_err(failed)?.port())?;
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;

    let line = match session.global.json {
        true => to_json(&serde_json::json!({ "address": guard.address() }))?,
        false => format!("The viewer is at {}\nCtrl-C stops it.", guard.address()),
    };
    session::print((line + "\n").as_bytes())?;
    if !no_open && open::that_detached(guard.ticket()?).is_err() {
        session.warn("no browser could be started; open that address in one");
    }
    let name = session.store.root().file_name().unwrap_or_default().to_string_lossy().into_owned();
    let server = Arc::new(Server {
        global: session.global,
        name,
        guard,
        memory: Memory::default(),
        changes,
    });
    runtime.block_on(server.accept(listener)).map_err(failed)
}
