//! What a command is given by whoever runs it. Nothing here is global, so one process can run and cancel many commands.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use aggro_data::files::{Disk, Files};
use aggro_sim::ground::{DistanceFields, FieldCache, Ground, Map};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// For the distance fields of all threads together. Later runs mostly walk where earlier ones did.
const FIELD_BYTES: usize = 64 << 20;

pub struct Host {
    /// Where scenarios and their data are read from.
    pub files: Arc<dyn Files>,
    pub cancel: Cancel,
    pub progress: Box<dyn Progress>,
    /// With `None`, runs use the rayon pool that the caller is in, which by default has a thread for each core.
    threads: Option<ThreadPool>,
    /// By the number of each thread: the distance fields of the map that it played on last.
    fields: Mutex<BTreeMap<Option<usize>, MapFields>>,
}

struct MapFields {
    map: Arc<Map>,
    cache: FieldCache,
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
            fields: Mutex::default(),
        }
    }

    pub fn set_thread_count(&mut self, count: usize) {
        // No result depends on the threads, so if the system will not start these, the usual pool does as well.
        self.threads = ThreadPoolBuilder::new().num_threads(count).build().ok();
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_requested()
    }

    /// Shows progress toward `total` runs until the result is dropped. A search does not know its total.
    pub(crate) fn show_progress(&self, total: Option<u64>) -> impl Drop {
        struct Showing<'a>(&'a dyn Progress);

        impl Drop for Showing<'_> {
            fn drop(&mut self) {
                self.0.end();
            }
        }

        self.progress.begin(total);
        Showing(&*self.progress)
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads.as_ref().map_or_else(rayon::current_num_threads, ThreadPool::current_num_threads)
    }

    /// Does `work` so that its parallel iterators use this host's threads.
    pub(crate) fn on_threads<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.threads {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Lends `play` the distance fields that this thread's earlier runs on this ground have worked out.
    pub(crate) fn lend_fields<T>(&self, ground: &Ground, play: impl FnOnce(DistanceFields) -> T) -> T {
        let Ground::Map(map) = ground else { return play(DistanceFields::default()) };
        let thread = rayon::current_thread_index();
        let kept = self.kept_fields().remove(&thread).filter(|kept| Arc::ptr_eq(&kept.map, map));
        let cache = kept.map_or_else(|| FieldCache::within(FIELD_BYTES / self.thread_count()), |kept| kept.cache);
        let fields = DistanceFields::from(cache);
        let result = play(fields.clone());
        self.kept_fields().insert(thread, MapFields { map: map.clone(), cache: fields.take_cache() });
        result
    }

    fn kept_fields(&self) -> MutexGuard<'_, BTreeMap<Option<usize>, MapFields>> {
        self.fields.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A switch that stops a command once the runs in hand are done. A clone works the same switch, from any thread.
#[derive(Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Returns whether the command had been cancelled before.
    pub fn request(&self) -> bool {
        self.0.swap(true, Ordering::Relaxed)
    }

    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Is told how a command's runs are getting on. A command may begin and end several stretches of work, one at a time.
pub trait Progress: Send + Sync {
    fn begin(&self, _total_runs: Option<u64>) {}

    /// So many more runs have finished.
    fn advance(&self, _runs: u64) {}

    fn end(&self) {}
}

impl Progress for () {}
