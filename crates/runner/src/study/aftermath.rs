//! What saving some values does to the scenarios that read the changed files.

use std::path::PathBuf;

use aggro_data::{Document, FileEdit, Lints};

use crate::halt::Halt;
use crate::host::Host;
use crate::observe::divergence::Divergence;
use crate::play::Summary;
use crate::play::load::{LoadedScenario, Settings, Variant, from_document, load};
use crate::store::snapshot;

/// The scenarios that some edits concern, as they were before those were saved.
pub struct Before(Vec<LoadedScenario>);

/// One variant that the save has changed.
pub struct Consequence {
    pub file: PathBuf,
    pub variant: String,
    pub outcome: Outcome,
}

pub enum Outcome {
    NoLongerLoads,
    Changed {
        /// The expectations with another verdict, each with whether it passes now.
        turned: Vec<(String, bool)>,
        /// Where the traces that a snapshot holds first differ.
        divergence: Option<Divergence>,
    },
}

impl Before {
    /// A scenario that does not load now has no verdict that could change, and is left out.
    pub fn of(host: &Host, scenarios: &[PathBuf], edits: &[FileEdit]) -> Self {
        let edited: Vec<_> = edits.iter().map(|edit| host.files.identity_or_path(&edit.path)).collect();
        let is_concerned = |document: &Document| {
            document.files(&[]).iter().any(|file| edited.contains(&host.files.identity_or_path(file)))
        };
        let documents = scenarios.iter().map(|file| Document::open(host.files.clone(), file, &[]));
        Self(documents.filter(is_concerned).filter_map(|it| from_document(it, &settings()).value).collect())
    }

    pub fn scenario_count(&self) -> usize {
        self.0.len()
    }

    /// Call it after the save. It plays all the runs of each variant, both as it was and as it is.
    pub fn consequences(self, host: &Host) -> Result<Vec<Consequence>, Halt> {
        let variants = self.0.iter().map(|scenario| scenario.variants.len() as u64).sum();
        let (_progress, mut all) = (host.show_steps(variants, "variants checked"), Vec::new());
        for before in self.0 {
            let now = load(host, &before.file, &settings()).value.map(|it| it.variants).unwrap_or_default();
            let mut now: Vec<_> = now.into_iter().map(for_verdicts).collect();
            for old in before.variants.into_iter().map(for_verdicts) {
                let new = now.iter().position(|new| new.name == old.name).map(|place| now.swap_remove(place));
                let outcome = match new.map(|new| compare(host, &old, &new)) {
                    Some(Err(Halt::Interrupted)) => return Err(Halt::Interrupted),
                    Some(Ok(outcome)) => outcome,
                    Some(Err(_)) | None => Some(Outcome::NoLongerLoads),
                };
                all.extend(outcome.map(|outcome| Consequence {
                    file: before.file.clone(),
                    variant: old.name,
                    outcome,
                }));
                host.progress.step();
            }
        }
        Ok(all)
    }
}

fn settings() -> Settings {
    Settings { lints: Lints::Off, ..Settings::default() }
}

fn for_verdicts(mut variant: Variant) -> Variant {
    variant.encounter.is_for_verdicts = true;
    variant
}

/// `None` if neither a verdict nor a trace differs.
fn compare(host: &Host, old: &Variant, new: &Variant) -> Result<Option<Outcome>, Halt> {
    let turned = Summary::of(host, new)?.turned_since(&Summary::of(host, old)?);
    let divergence = snapshot::first_difference(host, old, new)?;
    Ok((!turned.is_empty() || divergence.is_some()).then_some(Outcome::Changed { turned, divergence }))
}
