//! The progress bar, and Ctrl-C.

use aggro_runner::internal::batch;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::terminal::Status;

/// Drawn on stderr if that is a terminal, and wiped when it is dropped. A search has no known `total`.
pub(crate) fn bar(total: Option<u64>) -> ProgressBar {
    let template = if total.is_some() {
        "{wide_bar} {human_pos} of {human_len} runs, {eta} left"
    } else {
        "{spinner} {human_pos} runs in {elapsed}"
    };
    let style = ProgressStyle::with_template(template).expect("both templates are valid");
    total.map_or_else(ProgressBar::no_length, ProgressBar::new).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// The first Ctrl-C lets the runs in hand finish, and the second does not wait.
pub(crate) fn catch_interrupts() {
    let handler = || {
        if batch::interrupt() {
            std::process::exit(Status::Interrupted as i32);
        }
    };
    // Without the handler Ctrl-C ends the process at once, which leaves no file half written either.
    ctrlc::set_handler(handler).ok();
}
