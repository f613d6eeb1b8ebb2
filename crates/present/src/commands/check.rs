//! `aggro check`.

use aggro_runner::study::check::CheckResult;

use crate::output::{Output, Status};
use crate::words::plural;

pub fn present(checked: &CheckResult) -> Output {
    let errors = checked.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count() as u64;
    let warnings = checked.diagnostics.len() as u64 - errors;
    let (scenarios, folders) =
        (plural(checked.scenarios as u64, "scenario"), plural(checked.data_folders as u64, "data folder"));
    let what = match (checked.scenarios, checked.data_folders) {
        (0, _) => folders,
        (_, 0) => scenarios,
        _ => format!("{scenarios} and {folders}"),
    };
    let mut output = Output::default();
    output.report(checked.diagnostics.iter().cloned());
    output.say(format!("Checked {what}: {}, {}.", plural(errors, "error"), plural(warnings, "warning")));
    output.with_status(if errors > 0 { Status::Error } else { Status::Passed })
}
