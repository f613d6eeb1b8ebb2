//! `aggro check`.

use std::path::PathBuf;

use aggro_data::{Data, Document, Lints};
use aggro_runner::internal::load;

use super::selection;
use crate::arguments::Check;
use crate::terminal::{Finished, Status, Terminal};
use crate::words::plural;

pub(crate) fn check(arguments: &Check, terminal: &mut Terminal) -> Finished {
    let settings = load::Settings { lints: Lints::All, ..arguments.loading.apply() };
    let found = selection::find(&arguments.paths, true)?;
    let scenarios = selection::with_variant(&found.scenarios, &settings, terminal)?;
    scenarios.iter().for_each(|scenario| terminal.report(load::load(scenario, &settings).diagnostics));
    let mut read_by_scenarios: Vec<_> =
        found.scenarios.iter().flat_map(|scenario| Document::open(scenario, &[]).data_folders()).collect();
    read_by_scenarios.retain(|folder| folder.exists());

    // A folder that no scenario reads is a mod: it is checked on top of the others, as it would be used.
    let same = |one: &PathBuf, other: &PathBuf| one.canonicalize().ok() == other.canonicalize().ok();
    let (read, unread): (Vec<_>, Vec<_>) = found.data.iter().cloned().partition(|folder| {
        read_by_scenarios
            .iter()
            .any(|read| same(read, folder) || read.parent().is_some_and(|parent| same(&parent.to_owned(), folder)))
    });
    if !unread.is_empty() {
        let overrides = if found.scenarios.is_empty() { &settings.overrides[..] } else { &[] };
        let below = if read.is_empty() { read_by_scenarios } else { read };
        terminal.report(Data::open(&[&settings.data[..], &below, &unread].concat(), overrides).check());
    }

    let errors = terminal.diagnostics().iter().filter(|diagnostic| diagnostic.is_error()).count() as u64;
    let warnings = terminal.diagnostics().len() as u64 - errors;
    let (scenarios, folders) =
        (plural(scenarios.len() as u64, "scenario"), plural(found.data.len() as u64, "data folder"));
    let checked = match (found.scenarios.is_empty(), found.data.is_empty()) {
        (false, false) => format!("{scenarios} and {folders}"),
        (false, true) => scenarios,
        (true, _) => folders,
    };
    terminal.say(format!("Checked {checked}: {}, {}.", plural(errors, "error"), plural(warnings, "warning")));
    Ok(if errors > 0 { Status::Error } else { Status::Passed })
}
