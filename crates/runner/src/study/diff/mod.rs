//! `aggro diff`: what a mod or a change does to each scenario, on the same dice.

mod impact;
mod pair;

use std::cmp::Reverse;
use std::path::PathBuf;
use std::sync::Arc;

use aggro_data::files::{Files, Snapshot};
use aggro_data::order::Order;
use aggro_data::{Diagnostic, Loaded, Location, Severity};

pub use self::impact::Impact;
pub(super) use self::impact::first_divergences;
use self::pair::Pair;
pub use self::pair::{Change, ChangedField};
use crate::halt::Halt;
use crate::host::Host;
use crate::observe::warnings::Warning;
use crate::play::load::{Settings, Variant, too_many_runs};
use crate::play::repeats::{drop_repeats, identity};
use crate::play::selection::Selection;
use crate::store::destination::{Destination, Placement};

/// The flag that a change's overrides come with.
pub const WITH_SET: &str = "--with-set";

/// Scenarios that have loaded both with and without a change.
pub struct Diff {
    pairs: Vec<(PathBuf, Pair)>,
    warnings: Vec<Warning>,
}

pub struct DiffResult {
    pub fields: Vec<ChangedField>,
    /// The variants that the change made a difference to, each with its scenario. The largest difference is first.
    pub changed: Vec<(PathBuf, Impact)>,
    pub unchanged: Vec<(PathBuf, Impact)>,
    /// False if the host was cancelled. The change may then do more than this result shows.
    pub is_complete: bool,
    pub placement: Placement,
    pub warnings: Vec<Warning>,
}

impl Diff {
    pub fn load(host: &Host, selection: &Selection, settings: &Settings, change: &Change) -> Loaded<Self> {
        let (mut pairs, mut diagnostics) = (Vec::new(), selection.warnings.clone());
        for file in &selection.scenarios {
            // Both sides read one cached copy of the files, so that a file saved between their loads is not mistaken
            // for part of the change.
            let files: Arc<dyn Files> = Arc::new(Snapshot::of(host.files.clone()));
            let loaded = Pair::load(&files, file, settings, change);
            pairs.push(loaded.value.map(|pair| (file.clone(), pair)));
            diagnostics.extend(loaded.diagnostics);
        }
        let Some(pairs) = pairs.into_iter().collect::<Option<Vec<_>>>() else {
            return Loaded { value: None, diagnostics };
        };
        let mut diff = Self { pairs, warnings: Vec::new() };
        diagnostics.extend(diff.unused_patches());
        diagnostics.extend(too_many_runs(diff.run_count().into()));
        drop_repeats(&mut diagnostics);
        diff.warnings = Warning::of_load(&diagnostics);
        Loaded { value: (!diagnostics.iter().any(Diagnostic::is_error)).then_some(diff), diagnostics }
    }

    pub fn play(self, host: &Host, out: &Destination) -> Result<DiffResult, Halt> {
        out.spare(&self.pairs.iter().flat_map(|(_, pair)| pair.inputs.clone()).collect::<Vec<_>>(), [])?;
        let _progress = host.show_progress(Some(self.run_count()));
        let (fields, mut impacts) = (self.changed_fields(), Vec::new());
        'scenarios: for (file, pair) in self.pairs {
            for sides in pair.variants {
                match Impact::of(host, sides) {
                    Err(Halt::Interrupted) => break 'scenarios,
                    impact => impacts.push((file.clone(), impact?)),
                }
            }
        }
        impacts.order_by_key(|(_, impact)| Reverse(impact.size()));
        let (changed, unchanged) = impacts.into_iter().partition(|(_, impact)| impact.size() != Default::default());
        let is_complete = !host.is_cancelled();
        // A page of only some scenarios would make the change look harmless.
        let placement = out.place(&[], &[], is_complete, is_complete);
        Ok(DiffResult { fields, changed, unchanged, is_complete, placement, warnings: self.warnings })
    }

    fn run_count(&self) -> u64 {
        self.pairs.iter().flat_map(|(_, pair)| pair.variants.as_flattened()).map(Variant::run_count).sum()
    }

    /// A patch that every scenario passes over is most likely misspelt, and would make the change look harmless. That
    /// is an error for a `--with-set`, and a warning for a mod, which may be meant for other scenarios too.
    fn unused_patches(&self) -> Vec<Diagnostic> {
        let is_flag = |found: &Diagnostic| found.at.as_ref().map(Location::file) == Some(WITH_SET);
        let place = |found: &Diagnostic| {
            let (file_and_line, _) = identity(found);
            (file_and_line.map(|(file, line, _)| (file, line)), found.at.as_ref().map(|at| at.excerpt().0.to_owned()))
        };
        // A mod's patch is tried once for a scenario, and a flag once for each variant.
        let passes_over = |pair: &Pair, found: &Diagnostic| {
            let tries = if is_flag(found) { pair.variants.len() } else { 1 };
            pair.passed_over.iter().filter(|other| place(other) == place(found)).count() >= tries
        };
        let candidates = self.pairs.first().map_or(&[][..], |(_, pair)| &pair.passed_over);
        let unused = candidates.iter().filter(|found| self.pairs.iter().all(|(_, pair)| passes_over(pair, found)));
        let as_warning = |found: Diagnostic| {
            Diagnostic { severity: Severity::Warning, ..found }
                .help("none of these scenarios loads it, so the patch was passed over")
        };
        unused.cloned().map(|found| if is_flag(&found) { found } else { as_warning(found) }).collect()
    }

    /// Each change once, however many scenarios have it.
    fn changed_fields(&self) -> Vec<ChangedField> {
        let mut fields: Vec<ChangedField> = Vec::new();
        for field in self.pairs.iter().flat_map(|(_, pair)| &pair.fields) {
            let is_same = |known: &ChangedField| {
                known.path == field.path && known.before == field.before && known.after == field.after
            };
            if !fields.iter().any(is_same) {
                fields.push(field.clone());
            }
        }
        fields
    }
}

impl DiffResult {
    /// Counts the expectations whose verdict changed to `passes_now`.
    pub fn turned(&self, passes_now: bool) -> usize {
        self.changed.iter().flat_map(|(_, impact)| impact.turned(passes_now)).count()
    }
}
