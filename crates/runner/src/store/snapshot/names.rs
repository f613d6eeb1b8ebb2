//! Which snapshot belongs to which scenario. A snapshot is called `STEM[__VARIANT]__TRACE.snap`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use aggro_data::BASE;
use aggro_data::order::Gather;

use super::{TRACES, file};
use crate::host::Host;
use crate::observe::trace::Trace;

pub fn stem(scenario: &Path) -> String {
    scenario.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The name of a snapshot's file, less `.snap`.
pub(super) fn name(scenario: &Path, variant: &str, trace: Trace) -> String {
    let infix = if variant == BASE { String::new() } else { format!("__{variant}") };
    format!("{}{infix}__{}", stem(scenario), trace.name())
}

/// Why a scenario's name cannot be used for snapshots.
#[derive(Clone)]
pub enum BadStem {
    DoubleUnderscore,
    SharedWith(PathBuf),
}

/// Returns what is wrong with the stem of each scenario, if anything. Stems are compared without regard to case,
/// because some file systems ignore it.
pub fn bad_stems(scenarios: &[PathBuf]) -> Vec<Option<BadStem>> {
    let mut by_stem: BTreeMap<_, Vec<_>> = BTreeMap::new();
    scenarios.iter().for_each(|path| by_stem.entry(stem(path).to_lowercase()).or_default().push(path.as_path()));
    let check = |path: &PathBuf| {
        let twin = by_stem[&stem(path).to_lowercase()].iter().find(|&&other| other != path);
        twin.map(|&twin| BadStem::SharedWith(twin.to_owned()))
            .or(stem(path).contains("__").then_some(BadStem::DoubleUnderscore))
    };
    scenarios.iter().map(check).collect()
}

/// The snapshots in `folder` that belong to nothing. `loaded` are scenarios whose variants are known, each with their
/// names. With `others`, the scenarios whose variants are not known, a snapshot of an unknown stem counts too.
pub fn orphans(
    host: &Host,
    folder: &Path,
    loaded: &[(PathBuf, Vec<String>)],
    others: Option<&[PathBuf]>,
) -> Vec<PathBuf> {
    let variants =
        loaded.iter().flat_map(|(scenario, variants)| variants.iter().map(move |variant| (scenario, variant)));
    let expected: BTreeSet<_> =
        variants.flat_map(|(scenario, variant)| TRACES.map(|trace| name(scenario, variant, trace))).gather();
    let has_stem_of = |snapshot: &Path, scenario: &Path| stem(snapshot).starts_with(&(stem(scenario) + "__"));
    let is_orphan = |snapshot: &PathBuf| {
        let Some((scenario, variants)) = loaded.iter().find(|(scenario, _)| has_stem_of(snapshot, scenario)) else {
            return others.is_some_and(|others| !others.iter().any(|scenario| has_stem_of(snapshot, scenario)));
        };
        let is_known = |part: &str| variants.iter().any(|variant| variant == part);
        if stem(snapshot).split("__").nth(1).is_some_and(|name| name.contains('+') && name.split('+').all(is_known)) {
            return false;
        }
        let owner = file::read(host, snapshot).ok().flatten().and_then(|stored| stored.owner);
        owner.is_none_or(|owner| host.files.identity(&owner) == host.files.identity(scenario))
    };
    let files = host.files.list(folder).into_iter().flatten().map(|name| folder.join(name));
    let snapshots = files.filter(|path| path.extension().is_some_and(|extension| extension == "snap"));
    snapshots.filter(|snapshot| !expected.contains(&stem(snapshot)) && is_orphan(snapshot)).collect()
}
