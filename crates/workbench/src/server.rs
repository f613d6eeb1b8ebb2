//! HTTP: the socket, and which request gets what.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use aggro_runner::halt::Halt;
use aggro_runner::host::Cancel;
use http_body_util::{BodyExt, Either, Full, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, HeaderValue, LOCATION, REFERRER_POLICY,
    X_CONTENT_TYPE_OPTIONS,
};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};

use crate::folder::{Folder, Starter};
use crate::guard::Guard;
use crate::jobs::Jobs;
use crate::page;
use crate::replies::{self, ReplyStream};
use crate::request::Request;

/// For a request's head, and for its body.
const MOST_BYTES: usize = 64 * 1024;
const LOOK_FOR_CTRL_C_EVERY: Duration = Duration::from_millis(100);

type Response = hyper::Response<Either<Full<Bytes>, ReplyStream>>;

pub struct Server {
    listener: TcpListener,
    site: Arc<Site>,
}

struct Site {
    guard: Guard,
    jobs: Jobs,
}

impl Server {
    /// `root` is a scenario or a folder. With a `port` of 0 the system chooses a free one.
    pub fn bind(root: &Path, port: u16, starters: &'static [Starter]) -> Result<Self, Halt> {
        let jobs = Jobs::new(Folder::open(root, starters)?);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(cannot_serve)?;
        let guard = Guard::new(listener.local_addr().map_err(cannot_serve)?);
        let guard = guard.map_err(|error| cannot_serve(io::Error::other(error.to_string())))?;
        Ok(Self { listener, site: Arc::new(Site { guard, jobs }) })
    }

    /// It holds the token.
    pub fn address(&self) -> String {
        self.site.guard.address()
    }

    /// Serves until `stop` is requested. A save that has begun is finished first.
    pub fn serve(self, stop: &Cancel) -> Result<(), Halt> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(cannot_serve)?;
        runtime.block_on(self.accept(stop)).map_err(cannot_serve)
    }

    async fn accept(self, stop: &Cancel) -> io::Result<()> {
        self.listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        while !stop.is_requested() {
            let Ok(accepted) = tokio::time::timeout(LOOK_FOR_CTRL_C_EVERY, listener.accept()).await else { continue };
            // A connection that fails is the client's loss alone. The pause is for when the process is out of handles.
            let Ok((stream, _)) = accepted else {
                tokio::time::sleep(LOOK_FOR_CTRL_C_EVERY).await;
                continue;
            };
            // Small replies would otherwise wait for each other.
            stream.set_nodelay(true).ok();
            let site = self.site.clone();
            let service = service_fn(move |request| respond(site.clone(), request));
            let mut builder = http1::Builder::new();
            tokio::spawn(
                builder
                    .timer(TokioTimer::new())
                    .max_buf_size(MOST_BYTES)
                    .serve_connection(TokioIo::new(stream), service),
            );
        }
        Ok(())
    }
}

fn cannot_serve(error: io::Error) -> Halt {
    let help = "choose another --port, or leave that flag out for any free one";
    Halt::usage(format!("the workbench cannot listen: {}", aggro_data::plain_cause(&error)), help)
}

async fn respond(site: Arc<Site>, request: hyper::Request<Incoming>) -> Result<Response, Infallible> {
    let path = site.guard.admit(&request).map(str::to_owned);
    let mut response = match (request.method(), path.as_deref()) {
        (_, None) => plain(StatusCode::FORBIDDEN, "Open the whole address that `aggro open` printed."),
        (&Method::POST, Some("/api")) => start_job(site.clone(), request.into_body()).await,
        (&Method::GET, Some("")) => {
            let mut response = plain(StatusCode::TEMPORARY_REDIRECT, "");
            response.headers_mut().extend(HeaderValue::try_from(site.guard.address()).ok().map(|to| (LOCATION, to)));
            response
        }
        (&Method::GET, Some(path)) => match path.strip_prefix('/').and_then(|path| page::file(path, &site.guard.token))
        {
            Some((kind, text)) => with_type(kind, Either::Left(text.into())),
            None => plain(StatusCode::NOT_FOUND, "There is no such page."),
        },
        _ => plain(StatusCode::METHOD_NOT_ALLOWED, "The workbench does not take such a request."),
    };
    let headers = [(CACHE_CONTROL, "no-store"), (REFERRER_POLICY, "same-origin"), (X_CONTENT_TYPE_OPTIONS, "nosniff")];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    // The policy holds the token, so a stranger must not be sent it.
    let policy = path.and_then(|_| HeaderValue::try_from(page::policy(&site.guard.token)).ok());
    response.headers_mut().extend(policy.map(|policy| (CONTENT_SECURITY_POLICY, policy)));
    Ok(response)
}

async fn start_job(site: Arc<Site>, body: Incoming) -> Response {
    let is_too_large = body.size_hint().lower() > MOST_BYTES as u64;
    let Some(body) = (if is_too_large { None } else { Limited::new(body, MOST_BYTES).collect().await.ok() }) else {
        return plain(StatusCode::PAYLOAD_TOO_LARGE, "The request is too large.");
    };
    let request: Request = match serde_json::from_slice(&body.to_bytes()) {
        Ok(request) => request,
        Err(error) => return plain(StatusCode::BAD_REQUEST, &format!("The request makes no sense: {error}")),
    };
    if request.file().is_some_and(|file| !site.jobs.folder.holds(file)) {
        return plain(StatusCode::NOT_FOUND, "That is not one of the scenarios that the workbench was opened on.");
    }
    let (replies, stream) = replies::channel();
    tokio::task::spawn_blocking(move || site.jobs.carry_out(request, &replies));
    with_type("application/x-ndjson", Either::Right(stream))
}

fn with_type(kind: &'static str, body: Either<Full<Bytes>, ReplyStream>) -> Response {
    let mut response = Response::new(body);
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    response
}

fn plain(status: StatusCode, text: &str) -> Response {
    let mut response = with_type("text/plain; charset=utf-8", Either::Left(text.to_owned().into()));
    *response.status_mut() = status;
    response
}
