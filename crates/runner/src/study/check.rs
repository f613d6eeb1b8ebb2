//! `aggro check`: every error and warning, without playing anything.

use std::path::{Path, PathBuf};

use aggro_data::{Data, Diagnostic, Document, Lints};

use crate::host::Host;
use crate::play::load::{self, Settings};
use crate::play::repeats::drop_repeats;
use crate::play::selection::Selection;

pub struct CheckResult {
    pub scenarios: usize,
    pub data_folders: usize,
    /// Each once, however many scenarios found it.
    pub diagnostics: Vec<Diagnostic>,
}

pub fn check(host: &Host, selection: &Selection, settings: &Settings) -> CheckResult {
    let settings = Settings { lints: Lints::All, ..settings.clone() };
    let loads = selection.scenarios.iter().map(|scenario| load::load(host, scenario, &settings));
    let mut diagnostics = selection.warnings.clone();
    diagnostics.extend(loads.flat_map(|loaded| loaded.diagnostics));
    diagnostics.extend(check_mods(host, selection, &settings));
    drop_repeats(&mut diagnostics);
    CheckResult { scenarios: selection.scenarios.len(), data_folders: selection.found.data.len(), diagnostics }
}

/// A data folder that no scenario reads is taken for a mod. It is checked on top of the others, as it would be used.
fn check_mods(host: &Host, Selection { found, .. }: &Selection, settings: &Settings) -> Vec<Diagnostic> {
    let folders_of = |scenario: &PathBuf| Document::open(host.files.clone(), scenario, &[]).data_folders();
    let mut named_by_scenarios: Vec<_> = found.scenarios.iter().flat_map(folders_of).collect();
    named_by_scenarios.retain(|folder| host.files.kind(folder).is_ok());

    let is_same = |one: &Path, other: &Path| host.files.identity(one) == host.files.identity(other);
    // A scenario may name one registry inside a data folder, which counts as reading that folder.
    let is_read = |folder: &PathBuf| {
        let leads_there =
            |named: &PathBuf| is_same(named, folder) || named.parent().is_some_and(|up| is_same(up, folder));
        named_by_scenarios.iter().any(leads_there)
    };
    let (read, mods): (Vec<_>, Vec<_>) = found.data.iter().cloned().partition(is_read);
    if mods.is_empty() {
        return Vec::new();
    }
    // If scenarios were checked too, the overrides were checked with them. They may be paths into a scenario, which
    // would be errors here.
    let overrides = if found.scenarios.is_empty() { &settings.overrides[..] } else { &[] };
    let below = if read.is_empty() { named_by_scenarios } else { read };
    Data::open(host.files.clone(), &[&settings.data[..], &below, &mods].concat(), overrides).check()
}
