//! Ctrl-C.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use aggro_present::Status;
use aggro_runner::host::Cancel;

/// Clones share their state.
#[derive(Clone, Default)]
pub(crate) struct Interrupt {
    pub(crate) cancel: Cancel,
    /// Whether the command looks at `cancel`, and reports on what it has finished.
    is_heeded: Arc<AtomicBool>,
    owes_document: Arc<Mutex<bool>>,
}

impl Interrupt {
    /// The first Ctrl-C cancels a command that heeds it. Any other ends the process, which leaves no file half written,
    /// and prints a JSON document first if one is owed.
    pub(crate) fn catch(wants_json: bool) -> Self {
        let interrupt = Self { owes_document: Arc::new(wants_json.into()), ..Self::default() };
        let shared = interrupt.clone();
        ctrlc::set_handler(move || shared.handle()).ok();
        interrupt
    }

    pub(crate) fn heed(&self) {
        self.is_heeded.store(true, Ordering::Relaxed);
    }

    /// Whether the JSON document has yet to be printed. Whoever prints it holds this lock meanwhile, so that there is
    /// exactly one, and it is whole.
    pub(crate) fn owes_document(&self) -> MutexGuard<'_, bool> {
        self.owes_document.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn handle(&self) {
        if !self.cancel.request() && self.is_heeded.load(Ordering::Relaxed) {
            return;
        }
        let owes_document = self.owes_document();
        if *owes_document {
            let document = aggro_present::json_document(Status::Interrupted, Default::default(), &[]);
            writeln!(std::io::stdout(), "{document:#}").ok();
        }
        std::process::exit(Status::Interrupted as i32);
    }
}
