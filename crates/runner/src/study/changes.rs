//! `aggro run --watch`: what a save has changed since the last run.

use super::diff::first_divergences;
use super::run::RunResult;
use crate::halt::Halt;
use crate::host::Host;
use crate::observe::divergence::Divergence;
use crate::play::Mean;

/// One variant, now and in the last run.
pub struct VariantChanges {
    pub name: String,
    /// `None` if the last run had no such variant.
    pub changes: Option<Changes>,
}

pub struct Changes {
    pub divergences: Vec<Divergence>,
    /// The expectations whose verdict has changed, each with whether it passes now.
    pub turned: Vec<(String, bool)>,
    /// The measures that both runs have.
    pub means: Vec<MeanChange>,
}

pub struct MeanChange {
    pub name: String,
    /// Each with the number of all the runs, of which only some may have given a value.
    pub before: (Mean, u64),
    pub now: (Mean, u64),
}

pub fn changes(host: &Host, before: &RunResult, now: &RunResult) -> Result<Vec<VariantChanges>, Halt> {
    let mut all = Vec::new();
    for (variant, summary) in now.scenario.variants.iter().zip(&now.batch.summaries) {
        let mut old_variants = before.scenario.variants.iter().zip(&before.batch.summaries);
        let Some((old_variant, old_summary)) = old_variants.find(|(old, _)| old.name == variant.name) else {
            all.push(VariantChanges { name: variant.name.clone(), changes: None });
            continue;
        };
        let means = summary.measures.iter().filter_map(|(name, values)| {
            let before = (old_summary.values(name)?.mean, old_summary.runs);
            Some(MeanChange { name: name.clone(), before, now: (values.mean, summary.runs) })
        });
        let divergences = first_divergences(host, [old_variant, variant])?;
        let changes = Changes { divergences, turned: summary.turned_since(old_summary), means: means.collect() };
        all.push(VariantChanges { name: variant.name.clone(), changes: Some(changes) });
    }
    Ok(all)
}
