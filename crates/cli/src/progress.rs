//! The progress bar.

use std::sync::{Mutex, MutexGuard, PoisonError};

use aggro_runner::host::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Drawn on stderr if that is a terminal, and wiped when its work ends.
#[derive(Default)]
pub(crate) struct Bar(Mutex<Option<ProgressBar>>);

impl Bar {
    fn current(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Progress for Bar {
    fn begin(&self, total_runs: Option<u64>) {
        let (bar, template) = match total_runs {
            Some(total) => (ProgressBar::new(total), "{wide_bar} {human_pos} of {human_len} runs, {eta} left"),
            None => (ProgressBar::no_length(), "{spinner} {human_pos} runs in {elapsed}"),
        };
        let style = ProgressStyle::with_template(template).expect("both templates are valid");
        *self.current() = Some(bar.with_style(style).with_finish(ProgressFinish::AndClear));
    }

    fn advance(&self, runs: u64) {
        if let Some(bar) = &*self.current() {
            bar.inc(runs);
        }
    }

    fn end(&self) {
        *self.current() = None;
    }
}
