//! `aggro test`: each scenario's expectations, and its traces against their snapshots.

use std::path::{Path, PathBuf};

use aggro_data::{Diagnostic, Document, Loaded};

use crate::halt::Halt;
use crate::host::Host;
use crate::observe::warnings::Warning;
use crate::play::Summary;
use crate::play::load::{self, LoadedScenario, Settings, Variant};
use crate::play::selection::Selection;
use crate::store::destination::{refuse_to_replace, result_path};
use crate::store::drafts::{Drafts, Written};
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
    /// The names of all its variants, tested or not. It is empty if the scenario did not load.
    variant_names: Vec<String>,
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
    /// Whether a trace had no snapshot to be compared with.
    pub lacks_a_snapshot: bool,
    pub warnings: Vec<Warning>,
    /// The files that the scenarios read, and their snapshots.
    inputs: Vec<PathBuf>,
}

impl TestTotals {
    /// Makes a draft of a file about all these tests. It replaces none that they read, and no whole result if they were
    /// cut short.
    pub fn draft(&self, host: &Host, path: &Path, text: &str, flag: &str) -> Result<Written, Halt> {
        let path = result_path(path, !host.is_cancelled());
        refuse_to_replace(&self.inputs, [path.clone()], flag)?;
        Drafts::beside(path, text.as_bytes())
    }
}

/// Tests the scenarios in turn, and hands each result to `take` as soon as it is known. It stops early only if the host
/// is cancelled, since the exit status depends on every scenario.
pub fn test(host: &Host, plan: &TestPlan, mut take: impl FnMut(&TestedScenario)) -> TestTotals {
    let (scenarios, mut totals, mut loaded) = (&plan.selection.scenarios, TestTotals::default(), Vec::new());
    for (file, bad_stem) in scenarios.iter().zip(snapshot::bad_stems(scenarios)) {
        let document = Document::open(host.files.clone(), file, &plan.settings.data);
        totals.inputs.extend(document.opened_files().iter().cloned());
        let tested = test_scenario(host, plan, document, bad_stem.filter(|_| plan.snapshots.is_some()));
        totals.inputs.extend(tested.variants.iter().flat_map(|one| &one.snapshots).map(|(it, _)| it.path.clone()));
        if matches!(tested.halt, Some(Halt::Interrupted)) {
            break;
        }
        let stale = tested.variants.iter().flat_map(TestedVariant::stale).count() as u64;
        totals.verdicts.push(tested.verdict);
        if plan.accept {
            totals.accepted += stale;
        } else if stale > 0 {
            totals.acceptable.push(file.clone());
            let mut compared = tested.variants.iter().flat_map(|one| &one.snapshots);
            totals.lacks_a_snapshot |= compared.any(|(_, comparison)| matches!(comparison, Comparison::Missing));
        }
        take(&tested);
        if !tested.variant_names.is_empty() && tested.bad_stem.is_none() {
            loaded.push((tested.file, tested.variant_names));
        }
    }
    totals.warnings = orphans(host, plan, &loaded).into_iter().map(Warning::OrphanSnapshot).collect();
    totals
}

fn test_scenario(host: &Host, plan: &TestPlan, document: Document, bad_stem: Option<BadStem>) -> TestedScenario {
    let file = document.path().to_owned();
    let Loaded { value, diagnostics } = load::from_document(document, &plan.settings);
    let mut tested = TestedScenario {
        file,
        verdict: TestVerdict::CouldNotRun,
        bad_stem,
        diagnostics,
        halt: None,
        variants: Vec::new(),
        variant_names: value.iter().flat_map(|scenario| scenario.document.variants()).cloned().collect(),
    };
    let Some(scenario) = value else { return tested };
    match test_variants(host, plan, scenario, &mut tested.bad_stem) {
        Ok(variants) => {
            let passes = |one: &TestedVariant| one.summary.passed() && (plan.accept || one.stale().next().is_none());
            let passed = variants.iter().all(passes) && tested.bad_stem.is_none();
            tested.verdict = if passed { TestVerdict::Passed } else { TestVerdict::Failed };
            tested.variants = variants;
        }
        Err(halt) => tested.halt = Some(halt),
    }
    tested
}

/// Sets `bad_stem` if the stored snapshots turn out to be another scenario's. They are then left out of the result.
fn test_variants(
    host: &Host,
    plan: &TestPlan,
    LoadedScenario { file, document, variants, .. }: LoadedScenario,
    bad_stem: &mut Option<BadStem>,
) -> Result<Vec<TestedVariant>, Halt> {
    let _progress = host.show_progress(Some(variants.iter().map(Variant::run_count).sum()));
    let folder = plan.snapshots.as_deref().filter(|_| bad_stem.is_none());
    let mut tested = Vec::new();
    for variant in variants {
        let snapshots = folder.map_or(Ok(Vec::new()), |folder| Snapshot::take(host, &variant, folder))?;
        let snapshots = snapshots.into_iter().map(|snapshot| (snapshot.compare(), snapshot));
        let snapshots = snapshots.map(|(comparison, snapshot)| (snapshot, comparison)).collect();
        tested.push(TestedVariant { summary: Summary::of(host, &variant)?, variant, snapshots });
    }
    let Some(folder) = folder else { return Ok(tested) };
    if let Some(owner) = tested.iter().find_map(|one| other_owner(host, plan, one, folder)) {
        *bad_stem = Some(BadStem::SharedWith(owner));
        tested.iter_mut().for_each(|one| one.snapshots.clear());
    }
    let stale: Vec<_> = tested.iter().flat_map(TestedVariant::stale).map(|(snapshot, _)| snapshot).collect();
    if plan.accept && !stale.is_empty() {
        let paths = stale.iter().map(|snapshot| snapshot.path.clone());
        refuse_to_replace(&document.files(&plan.settings.overrides), paths, "--snapshots")?;
        let drafts = Drafts::in_folder(folder)?;
        let written = stale.iter().map(|snapshot| snapshot.draft(host, &file, &drafts));
        written.collect::<Result<Vec<_>, _>>()?.into_iter().try_for_each(Written::keep)?;
    }
    Ok(tested)
}

/// The scenario, other than the tested one, that a differing snapshot is of.
fn other_owner(host: &Host, plan: &TestPlan, tested: &TestedVariant, folder: &Path) -> Option<PathBuf> {
    let variant = &tested.variant;
    let is_another = |scenario: &PathBuf| host.files.identity(scenario) != host.files.identity(&variant.file);
    let mut differing = tested.stale().filter(|(_, comparison)| matches!(comparison, Comparison::Differs { .. }));
    differing.find_map(|(snapshot, _)| {
        if snapshot.owner.is_some() || !plan.accept {
            return snapshot.owner.clone().filter(is_another);
        }
        // insta and the first release name no scenario in a snapshot. It is a namesake's if it agrees with that one.
        let agrees = |namesake: &PathBuf| {
            let settings = Settings { variant: Some(variant.name.clone()), ..Settings::default() };
            let theirs = load::load(host, namesake, &settings).value;
            let theirs = theirs.and_then(|scenario| Snapshot::take(host, &scenario.variants[0], folder).ok());
            theirs.into_iter().flatten().any(|it| it.name == snapshot.name && matches!(it.compare(), Comparison::Same))
        };
        let has_same_stem = |scenario: &PathBuf| snapshot::stem(scenario) == snapshot::stem(&variant.file);
        nearby_scenarios(host)?.into_iter().filter(has_same_stem).filter(is_another).find(agrees)
    })
}

/// The snapshot folder may also serve scenarios that were not asked for, so every scenario under the current folder
/// counts as an owner. A snapshot whose stem has no scenario is reported only if a whole folder is tested.
fn orphans(host: &Host, plan: &TestPlan, loaded: &[(PathBuf, Vec<String>)]) -> Vec<PathBuf> {
    let Some(folder) = &plan.snapshots else { return Vec::new() };
    let nearby = plan.paths.iter().any(|path| host.files.is_folder(path)).then(|| nearby_scenarios(host)).flatten();
    let others = nearby.map(|nearby| [&plan.selection.found.scenarios[..], &nearby].concat());
    snapshot::orphans(host, folder, loaded, others.as_deref())
}

fn nearby_scenarios(host: &Host) -> Option<Vec<PathBuf>> {
    Some(aggro_data::find(&*host.files, &[".".into()]).ok()?.scenarios)
}
