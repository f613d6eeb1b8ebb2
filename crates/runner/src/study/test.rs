//! `aggro test`: each scenario's expectations, and its traces against their snapshots.

use std::path::{Path, PathBuf};

use aggro_data::{Diagnostic, Loaded};

use crate::halt::Halt;
use crate::host::Host;
use crate::observe::warnings::Warning;
use crate::play::Summary;
use crate::play::load::{self, Settings, Variant};
use crate::play::selection::Selection;
use crate::store::drafts::Written;
use crate::store::snapshot::{self, BadStem, Comparison, Snapshot};

/// What was asked for.
pub struct TestPlan {
    /// The paths as they were given, and the scenarios under them.
    pub paths: Vec<PathBuf>,
    pub selection: Selection,
    pub settings: Settings,
    /// The folder of the snapshots; `None` to check only the expectations.
    pub snapshots: Option<PathBuf>,
    /// Whether snapshots that are missing or differ are stored afresh.
    pub accept: bool,
}

/// The result for one scenario.
pub struct TestedScenario {
    pub file: PathBuf,
    pub verdict: TestVerdict,
    /// Why the scenario's name cannot be used for snapshots, which fails it.
    pub bad_stem: Option<BadStem>,
    /// The errors and warnings of its load.
    pub diagnostics: Vec<Diagnostic>,
    /// What stopped it after it had loaded.
    pub halt: Option<Halt>,
    /// Empty if it could not run.
    pub variants: Vec<TestedVariant>,
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TestVerdict {
    Passed,
    Failed,
    CouldNotRun,
}

pub struct TestedVariant {
    pub variant: Variant,
    pub summary: Summary,
    pub snapshots: Vec<(Snapshot, Comparison)>,
    pub warnings: Vec<Warning>,
}

impl TestedVariant {
    /// The snapshots that are missing, or differ from this run's traces.
    pub fn stale(&self) -> impl Iterator<Item = &(Snapshot, Comparison)> {
        self.snapshots.iter().filter(|(_, comparison)| !matches!(comparison, Comparison::Same))
    }
}

/// The result for all the scenarios together.
#[derive(Default)]
pub struct TestTotals {
    pub verdicts: Vec<TestVerdict>,
    /// How many snapshots were stored.
    pub accepted: u64,
    /// The scenarios whose snapshots `--accept` would mend.
    pub acceptable: Vec<PathBuf>,
    pub warnings: Vec<Warning>,
}

/// Tests the scenarios in turn, and hands each result to `take` as soon as it is known. It stops early if the host is
/// cancelled, or if `take` returns false.
pub fn test(host: &Host, plan: &TestPlan, mut take: impl FnMut(TestedScenario) -> bool) -> TestTotals {
    let (scenarios, mut totals) = (&plan.selection.scenarios, TestTotals::default());
    for (file, bad_stem) in scenarios.iter().zip(snapshot::bad_stems(scenarios)) {
        if host.is_cancelled() {
            break;
        }
        let tested = test_scenario(host, plan, file, bad_stem.filter(|_| plan.snapshots.is_some()));
        let stale = tested.variants.iter().flat_map(TestedVariant::stale).count() as u64;
        totals.verdicts.push(tested.verdict);
        if plan.accept {
            totals.accepted += stale;
        } else if stale > 0 {
            totals.acceptable.push(file.clone());
        }
        if !take(tested) {
            break;
        }
    }
    totals.warnings = orphans(host, plan).into_iter().map(Warning::OrphanSnapshot).collect();
    totals
}

fn test_scenario(host: &Host, plan: &TestPlan, file: &Path, bad_stem: Option<BadStem>) -> TestedScenario {
    // Lints are for `check` and `run`. Here they would bury the verdicts.
    let Loaded { value, diagnostics } = load::load(host, file, &plan.settings).without_lints();
    let snapshots = plan.snapshots.as_deref().filter(|_| bad_stem.is_none());
    let (variants, halt) =
        match value.map(|scenario| test_variants(host, file, scenario.variants, snapshots, plan.accept)) {
            Some(Ok(variants)) => (variants, None),
            Some(Err(halt)) => (Vec::new(), Some(halt)),
            None => (Vec::new(), None),
        };
    let passes = |tested: &TestedVariant| tested.summary.passed() && (plan.accept || tested.stale().next().is_none());
    let verdict = if variants.is_empty() {
        TestVerdict::CouldNotRun
    } else if variants.iter().all(passes) && bad_stem.is_none() {
        TestVerdict::Passed
    } else {
        TestVerdict::Failed
    };
    // A single run often lacks something on purpose, so only a batch is searched for what never happened.
    let mut warnings = Vec::new();
    if variants.iter().any(|tested| tested.summary.runs > 1) {
        warnings = Warning::of_omissions(file, variants.iter().map(|tested| (&tested.variant, &tested.summary)));
    }
    TestedScenario { file: file.to_owned(), verdict, bad_stem, diagnostics, halt, variants, warnings }
}

fn test_variants(
    host: &Host,
    file: &Path,
    variants: Vec<Variant>,
    snapshots: Option<&Path>,
    accept: bool,
) -> Result<Vec<TestedVariant>, Halt> {
    let _progress = host.show_progress(Some(variants.iter().map(Variant::run_count).sum()));
    let mut tested = Vec::new();
    for variant in variants {
        let mut compared = Vec::new();
        if let Some(folder) = snapshots {
            for snapshot in Snapshot::take(host, file, &variant, folder)? {
                let comparison = snapshot.compare();
                compared.push((snapshot, comparison));
            }
        }
        let summary = Summary::of(host, &variant)?;
        let warnings = Warning::of_recording(file, &variant, &summary);
        tested.push(TestedVariant { variant, summary, snapshots: compared, warnings });
    }
    if accept {
        let drafts = tested.iter().flat_map(TestedVariant::stale).map(|(snapshot, _)| snapshot.draft());
        drafts.collect::<Result<Vec<_>, _>>()?.into_iter().try_for_each(Written::keep)?;
    }
    Ok(tested)
}

/// Returns the snapshots that belong to no scenario, but only if a whole folder is tested. The snapshot folder may also
/// serve scenarios that were not asked for, so every scenario under the current folder counts as an owner.
fn orphans(host: &Host, plan: &TestPlan) -> Vec<PathBuf> {
    if let Some(folder) = &plan.snapshots
        && plan.paths.iter().any(|path| host.files.is_folder(path))
        && let Ok(nearby) = aggro_data::find(&*host.files, &[".".into()])
    {
        return snapshot::orphans(host, folder, &[&plan.selection.found.scenarios[..], &nearby.scenarios].concat());
    }
    Vec::new()
}
