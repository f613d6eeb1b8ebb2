//! The warnings about what was played, gathered over variants or combinations. Each is given once, and says where it
//! is true.

use std::collections::BTreeMap;
use std::path::Path;

use aggro_data::{BASE, Diagnostic};
use aggro_runner::play::Summary;
use aggro_runner::play::load::Variant;
use aggro_runner::printable::{MOST_LISTED, listed};

use super::caveat::Caveat;
use super::{grouped, mishaps, plural};

/// The caveats of several *cases*, which are variants, combinations or the two sides of a change.
#[derive(Default)]
pub(crate) struct Caveats {
    /// In the order in which they first came up.
    gathered: Vec<Gathered>,
    places: BTreeMap<String, usize>,
    cases: usize,
}

struct Gathered {
    /// As it was in the first case.
    first: Caveat,
    /// The names of the first few cases that have it, and how many do.
    names: Vec<String>,
    cases: usize,
    /// The number of the latest of those cases, counted from 1.
    latest_case: usize,
    /// In how many runs of those cases it was so, and how many runs they have.
    runs: u64,
    all_runs: u64,
    is_worded_alike: bool,
}

impl Caveats {
    /// The warnings of a scenario's variants, in a form that names the scenario.
    pub(crate) fn of_variants<'a>(
        file: &Path,
        played: impl Iterator<Item = (&'a Variant, &'a Summary)>,
    ) -> Vec<Diagnostic> {
        let (mut caveats, mut has_others) = (Self::default(), false);
        for (variant, summary) in played {
            has_others |= variant.name != BASE;
            caveats.add(&variant.name, summary.runs, mishaps::caveats(variant, summary));
        }
        caveats.into_named(Some(file), has_others)
    }

    /// The warnings of one variant, those of its load included.
    pub(crate) fn of_variant(variant: &Variant, summary: &Summary) -> Vec<Diagnostic> {
        let mut caveats = Self::default();
        caveats.add(&variant.name, summary.runs, mishaps::caveats(variant, summary));
        [variant.warnings.clone(), caveats.into_named(None, false)].concat()
    }

    /// Call it once for each case, which has so many `runs`.
    pub(crate) fn add(&mut self, name: &str, runs: u64, caveats: impl IntoIterator<Item = Caveat>) {
        self.cases += 1;
        for caveat in caveats {
            let place = *self.places.entry(caveat.topic.clone()).or_insert(self.gathered.len());
            if place == self.gathered.len() {
                let (first, names) = (caveat.clone(), Vec::new());
                self.gathered.push(Gathered {
                    first,
                    names,
                    cases: 0,
                    latest_case: 0,
                    runs: 0,
                    all_runs: 0,
                    is_worded_alike: true,
                });
            }
            let gathered = &mut self.gathered[place];
            if std::mem::replace(&mut gathered.latest_case, self.cases) == self.cases {
                continue;
            }
            if gathered.names.len() < MOST_LISTED {
                gathered.names.push(name.to_owned());
            }
            gathered.cases += 1;
            gathered.runs += caveat.runs.unwrap_or(runs);
            gathered.all_runs += runs;
            gathered.is_worded_alike &= caveat.message == gathered.first.message;
        }
    }

    /// For cases that have short names, which are given if `names_cases`.
    pub(crate) fn into_named(self, file: Option<&Path>, names_cases: bool) -> Vec<Diagnostic> {
        let prefix = file.map(|file| format!("in {}, ", file.display())).unwrap_or_default();
        let diagnostic = |gathered: Gathered| {
            let scope = match (gathered.share_of_runs(), names_cases.then(|| listed(&gathered.names, gathered.cases))) {
                (Some(runs), Some(names)) => format!(" (in {runs} of {names})"),
                (Some(only), None) | (None, Some(only)) => format!(" (in {only})"),
                (None, None) => String::new(),
            };
            let message = format!("{prefix}{}{scope}", gathered.first.message);
            gathered.first.into_diagnostic(message)
        };
        self.gathered.into_iter().map(diagnostic).collect()
    }

    /// For the combinations of a sweep. Errors come first.
    pub(crate) fn into_counted(self) -> Vec<Diagnostic> {
        let all = self.cases;
        let diagnostic = |gathered: Gathered| {
            let runs = gathered.share_of_runs().map(|runs| format!("{runs} of ")).unwrap_or_default();
            let alike = if gathered.is_worded_alike || gathered.first.runs.is_some() { "" } else { "the like " };
            let more = if gathered.cases > gathered.names.len() { "; …" } else { "" };
            let scope = match gathered.cases == all {
                // This is then the warning of the scenario's own load, which has been shown already.
                true if gathered.first.is_from_loading() && gathered.is_worded_alike => String::new(),
                true => format!(" ({alike}in {runs}every combination)"),
                false => {
                    let (count, names) = (grouped(gathered.cases), gathered.names.join("; "));
                    format!(" ({alike}in {runs}{count} of {}: {names}{more})", plural(all as u64, "combination"))
                }
            };
            let message = format!("{}{scope}", gathered.first.message);
            gathered.first.into_diagnostic(message)
        };
        let mut diagnostics: Vec<_> = self.gathered.into_iter().map(diagnostic).collect();
        diagnostics.sort_by_key(|diagnostic| diagnostic.severity);
        diagnostics
    }
}

impl Gathered {
    /// `None` unless it is about single runs, and there is more than one to a case.
    fn share_of_runs(&self) -> Option<String> {
        self.first.runs.filter(|_| self.all_runs > self.cases as u64)?;
        let all = plural(self.all_runs, "run");
        Some(if self.runs == self.all_runs { format!("all {all}") } else { format!("{} of {all}", grouped(self.runs)) })
    }
}
