//! A job's replies, which go to the page as they come: a line of JSON for each, with one field that says what it is.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::Mutex;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use aggro_runner::host::{Cancel, Host, Progress};
use hyper::body::{Body, Bytes, Frame};
use serde::Serialize;
use serde_json::json;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

const TELL_PROGRESS_EVERY: Duration = Duration::from_millis(150);

/// The job's end.
#[derive(Clone)]
pub(crate) struct Replies {
    sender: UnboundedSender<Bytes>,
    cancel: Cancel,
}

/// The connection's end. The connection drops it when the page stops listening, and that cancels the job.
pub(crate) struct ReplyStream {
    receiver: UnboundedReceiver<Bytes>,
    cancel: Cancel,
}

pub(crate) fn channel() -> (Replies, ReplyStream) {
    let ((sender, receiver), cancel) = (unbounded_channel(), Cancel::default());
    (Replies { sender, cancel: cancel.clone() }, ReplyStream { receiver, cancel })
}

impl Replies {
    /// `kind` is `progress` or `part` while the job goes on, and `result` or `refusal` at its end.
    pub(crate) fn send(&self, kind: &str, value: &impl Serialize) {
        let value = serde_json::to_string(value).unwrap_or_else(|_| "null".to_owned());
        // If nobody listens any more, the job has been cancelled.
        self.sender.send(format!("{{\"{kind}\":{value}}}\n").into()).ok();
    }

    /// For a job that plays one run.
    pub(crate) fn host(&self) -> Host {
        let mut host = Host::default();
        host.cancel = self.cancel.clone();
        host
    }

    /// For a job that plays many. It gets threads of its own, so that no other job can keep it waiting.
    pub(crate) fn busy_host(&self) -> Host {
        let mut host = self.host();
        host.set_thread_count(std::thread::available_parallelism().map_or(1, usize::from));
        host.progress = Box::new(Reporter { replies: self.clone(), stage: Mutex::default() });
        host
    }
}

impl Body for ReplyStream {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.receiver.poll_recv(context).map(|line| line.map(|line| Ok(Frame::data(line))))
    }
}

impl Drop for ReplyStream {
    fn drop(&mut self) {
        self.cancel.request();
    }
}

struct Reporter {
    replies: Replies,
    stage: Mutex<Stage>,
}

#[derive(Default)]
struct Stage {
    /// What is counted, if that is not runs.
    steps: Option<String>,
    done: u64,
    total: Option<u64>,
    told_at: Option<Instant>,
}

impl Reporter {
    fn update(&self, change: impl FnOnce(&mut Stage)) {
        let Ok(mut stage) = self.stage.lock() else { return };
        change(&mut stage);
        if stage.told_at.is_none_or(|told_at| told_at.elapsed() >= TELL_PROGRESS_EVERY) {
            stage.told_at = Some(Instant::now());
            let what = stage.steps.as_deref().unwrap_or("runs");
            self.replies.send("progress", &json!({"done": stage.done, "total": stage.total, "what": what}));
        }
    }
}

impl Progress for Reporter {
    fn begin(&self, total: Option<u64>) {
        self.update(|stage| *stage = Stage { total, ..Stage::default() });
    }

    fn begin_steps(&self, total: u64, what: &str) {
        self.update(|stage| *stage = Stage { total: Some(total), steps: Some(what.to_owned()), ..Stage::default() });
    }

    fn step(&self) {
        self.update(|stage| stage.done += 1);
    }

    fn advance(&self, runs: u64) {
        self.update(|stage| stage.done += if stage.steps.is_none() { runs } else { 0 });
    }
}
