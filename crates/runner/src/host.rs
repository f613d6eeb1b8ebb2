//! The environment of a command: its file system, threads, cancellation and progress display. Nothing here is global,
//! so one process can run and cancel many commands.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use aggro_data::files::{Disk, Files};
use aggro_sim::ground::{DistanceFields, Ground};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::field_store::FieldStore;

pub struct Host {
    /// Where scenarios and their data are read from.
    pub files: Arc<dyn Files>,
    pub cancel: Cancel,
    pub progress: Box<dyn Progress>,
    /// With `None`, runs use the rayon pool that the caller is in, which by default has a thread for each core.
    threads: Option<ThreadPool>,
    fields: FieldStore,
}

/// Reads the disk, uses every core, and tells nobody of its progress.
impl Default for Host {
    fn default() -> Self {
        Self::reading(Disk)
    }
}

impl Host {
    pub fn reading(files: impl Files + 'static) -> Self {
        Self {
            files: Arc::new(files),
            cancel: Cancel::default(),
            progress: Box::new(()),
            threads: None,
            fields: FieldStore::default(),
        }
    }

    pub fn set_thread_count(&mut self, count: usize) {
        // If the system refuses to start these threads, the global pool is used. No result depends on the count.
        self.threads = ThreadPoolBuilder::new().num_threads(count).build().ok();
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_requested()
    }

    /// Shows progress toward `total` runs until the returned guard is dropped. `total` is `None` for `tune`, which
    /// cannot know it in advance.
    pub fn show_progress(&self, total: Option<u64>) -> impl Drop {
        self.progress.begin(total);
        Showing(&*self.progress)
    }

    /// As [`Self::show_progress`], for work that is counted in other steps than runs. `what` says what they are.
    pub fn show_steps(&self, total: u64, what: &str) -> impl Drop {
        self.progress.begin_steps(total, what);
        Showing(&*self.progress)
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads.as_ref().map_or_else(rayon::current_num_threads, ThreadPool::current_num_threads)
    }

    /// Calls `work` for each number, on this host's threads. It is not generic, because each copy of rayon's machinery
    /// adds half a second to the build.
    pub(crate) fn in_parallel(&self, numbers: Range<u64>, work: &(dyn Fn(u64) + Sync)) {
        let work = || numbers.into_par_iter().for_each(work);
        match &self.threads {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Lends `play` the distance fields that earlier runs on this ground have worked out.
    pub(crate) fn lend_fields<T>(&self, ground: &Ground, play: impl FnOnce(DistanceFields) -> T) -> T {
        self.fields.lend(ground, self.thread_count(), play)
    }
}

struct Showing<'a>(&'a dyn Progress);

impl Drop for Showing<'_> {
    fn drop(&mut self) {
        self.0.end();
    }
}

/// A cancellation flag, which stops a command within a few ticks of each run in progress. Clones share the flag, and
/// any thread may set it.
#[derive(Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Cancels the command, and returns whether it was cancelled already.
    pub fn request(&self) -> bool {
        self.0.swap(true, Ordering::Relaxed)
    }

    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Receives the progress of a command. A command may call `begin` and `end` several times, but never nested.
pub trait Progress: Send + Sync {
    fn begin(&self, _total_runs: Option<u64>) {}

    /// In place of `begin`. Only `step` then says how far the work has come.
    fn begin_steps(&self, _total: u64, _what: &str) {}

    fn step(&self) {}

    /// Reports that `runs` more runs have finished.
    fn advance(&self, _runs: u64) {}

    /// Reports how far a run that is taking long has come, in seconds of the fight.
    fn reach(&self, _seconds: u64, _length: u64) {}

    fn end(&self) {}
}

impl Progress for () {}
