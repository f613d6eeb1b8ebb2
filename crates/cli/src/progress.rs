//! The progress bar.

use std::fmt::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use aggro_runner::host::Progress;
use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

/// The bar moves in this many steps for each run, so that it can show how far one long run has come.
const STEPS: u64 = 1000;

/// Drawn on stderr if that is a terminal, and wiped when its work ends.
#[derive(Default)]
pub(crate) struct Bar {
    /// At most one of the two is there at a time.
    of_runs: Mutex<Option<ProgressBar>>,
    of_steps: Mutex<Option<ProgressBar>>,
}

impl Bar {
    fn current(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.of_runs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn steps(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.of_steps.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Progress for Bar {
    fn begin(&self, total_runs: Option<u64>) {
        let (bar, template) = match total_runs {
            Some(total) => (ProgressBar::new(total * STEPS), "{wide_bar} {done} of {all} runs{msg}, {eta} left"),
            None => (ProgressBar::no_length(), "{spinner} {done} runs in {elapsed}{msg}"),
        };
        let runs = |steps: fn(&ProgressState) -> u64| {
            move |state: &ProgressState, text: &mut dyn Write| _ = write!(text, "{}", HumanCount(steps(state) / STEPS))
        };
        let style = ProgressStyle::with_template(template).expect("both templates are valid");
        let style = style.with_key("done", runs(ProgressState::pos)).with_key("all", runs(|it| it.len().unwrap_or(0)));
        *self.current() = Some(bar.with_style(style).with_finish(ProgressFinish::AndClear));
    }

    fn begin_steps(&self, total: u64, what: &str) {
        let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} {msg}, in {elapsed}");
        let bar =
            ProgressBar::new(total).with_style(style.expect("the template is valid")).with_message(what.to_owned());
        // One step may take long, and the clock shows meanwhile that the work goes on.
        bar.enable_steady_tick(Duration::from_millis(250));
        *self.steps() = Some(bar.with_finish(ProgressFinish::AndClear));
    }

    fn step(&self) {
        self.steps().iter().for_each(|bar| bar.inc(1));
    }

    fn advance(&self, runs: u64) {
        let Some(bar) = &*self.current() else { return };
        let part_of_a_run = bar.position() % STEPS;
        if part_of_a_run > 0 {
            bar.set_message("");
        }
        bar.inc(runs * STEPS - part_of_a_run);
    }

    fn reach(&self, seconds: u64, length: u64) {
        let Some(bar) = &*self.current() else { return };
        let part_of_a_run = (seconds * STEPS / length.max(1)).clamp(1, STEPS - 1);
        bar.set_message(format!(", at {} of {} s", HumanCount(seconds), HumanCount(length)));
        bar.inc(part_of_a_run.saturating_sub(bar.position() % STEPS));
    }

    fn end(&self) {
        *self.current() = None;
        *self.steps() = None;
    }
}
