//! `aggro merge`.

use aggro_data::Diagnostic;
use aggro_runner::internal::Halt;
use aggro_runner::internal::shard::{Part, Stored, Whole, find_parts};

use super::sweep_results::{Results, nothing_to_judge};
use crate::arguments::Merge;
use crate::terminal::{Finished, Status, Terminal};
use crate::{json, words};

pub(crate) fn merge(arguments: &Merge, terminal: &mut Terminal) -> Finished {
    let files: Vec<_> = arguments.parts.iter().filter_map(|path| or_report(find_parts(path), terminal)).collect();
    let parts: Vec<_> = files.iter().flatten().filter_map(|file| or_report(Part::open(file), terminal)).collect();
    // Also when the merge is refused: that is how a driver learns which shards are left to play.
    terminal.field("parts", || parts.iter().map(|part| json::part(&part.path, &part.header)).collect());
    if terminal.diagnostics().iter().any(Diagnostic::is_error) {
        return Ok(Status::Error);
    }
    let whole = Whole::of(parts)?;
    terminal.report(nothing_to_judge(&whole.header().outline));
    let mut results = Results::new(&whole.header().outline, &arguments.out, arguments.report)?;
    whole.rows(|Stored { row, summary }| results.add(&row, terminal.wants_json().then_some(summary)))?;
    results.finish(&whole.header().scenario, terminal)
}

/// One bad part does not hide the next.
fn or_report<T>(result: Result<T, Halt>, terminal: &mut Terminal) -> Option<T> {
    result.map_err(|halt| terminal.report(words::halt(halt))).ok()
}
