//! What a change does to one variant, on the same dice.

use aggro_sim::Run;
use aggro_sim::event::Watch;

use crate::halt::Halt;
use crate::host::Host;
use crate::observe::divergence::{self, Difference, Divergence, Sheet};
use crate::observe::trace::Tracer;
use crate::play::bands::Banding;
use crate::play::load::Variant;
use crate::play::{Batch, Contrast, Monitor, Summary};
use crate::store::snapshot::TRACES;

pub struct Impact {
    /// The variant with the change applied.
    pub variant: Variant,
    /// The same without it.
    pub unchanged_variant: Variant,
    pub before: Summary,
    pub after: Summary,
    pub contrast: Contrast,
    pub divergences: Vec<Divergence>,
}

impl Impact {
    pub(super) fn of(host: &Host, [old, new]: [Variant; 2]) -> Result<Self, Halt> {
        let Batch { mut summaries, mut contrasts, .. } =
            Batch::play(host, &[&old, &new], Banding::None, |_, _, _| Ok(()))?;
        let divergences = first_divergences(host, [&old, &new])?;
        Ok(Self {
            after: summaries.remove(1),
            before: summaries.remove(0),
            contrast: contrasts.remove(0),
            divergences,
            variant: new,
            unchanged_variant: old,
        })
    }

    /// Returns the expectations whose verdict changed to `passes_now`, each as its index in `before` and in `after`.
    pub fn turned(&self, passes_now: bool) -> impl Iterator<Item = (usize, usize)> {
        self.contrast.expectations.iter().map(|pairing| pairing.indices).filter(move |&(old, new)| {
            self.before.expectations[old].passed() != passes_now && self.after.expectations[new].passed() == passes_now
        })
    }

    /// The key by which impacts are ranked: how many expectations broke, how many were mended, the largest significant
    /// relative change in millionths, and whether the traces differ or a run ends at another time.
    pub(super) fn size(&self) -> (usize, usize, u64, bool) {
        let moved = self.contrast.measures.iter().filter(|pairing| pairing.difference.is_beyond_noise()).filter_map(
            |pairing| {
                let (old, new) = (
                    self.before.measures[pairing.indices.0].1.mean.value()?,
                    self.after.measures[pairing.indices.1].1.mean.value()?,
                );
                Some(pairing.difference.value()?.abs() / old.abs().max(new.abs()))
            },
        );
        let shares = self
            .contrast
            .expectations
            .iter()
            .map(|pairing| &pairing.difference)
            .chain(self.contrast.measures.iter().map(|pairing| &pairing.presence));
        let largest = moved
            .chain(shares.filter(|share| share.is_beyond_noise()).filter_map(|share| share.value()).map(f64::abs))
            .fold(0.0, f64::max);
        (
            self.turned(false).count(),
            self.turned(true).count(),
            (largest * 1e6).ceil() as u64,
            !self.divergences.is_empty() || self.contrast.other_endings > 0,
        )
    }
}

/// Plays the traced runs side by side and compares every tick, whatever `sample` says.
pub(crate) fn first_divergences<'a>(host: &Host, variants: [&'a Variant; 2]) -> Result<Vec<Divergence>, Halt> {
    let [old, new] = variants.map(|variant| &variant.encounter);
    host.lend_fields(&old.ground, |old_fields| {
        host.lend_fields(&new.ground, |new_fields| {
            let start = |fields, variant: &'a Variant| {
                Run::with_fields(fields, &variant.encounter, variant.runs.start, Watch::Nothing)
            };
            compare(host, variants, [start(old_fields, variants[0]), start(new_fields, variants[1])])
        })
    })
}

fn compare(host: &Host, variants: [&Variant; 2], mut runs: [Run; 2]) -> Result<Vec<Divergence>, Halt> {
    let mut monitor = Monitor::start(host);
    let (mut found, mut next) = (Vec::new(), [0, 0]);
    let rates = variants.map(|variant| u64::from(variant.encounter.tick_rate.get()));
    while !runs.iter().any(Run::is_over) {
        // `next` holds the next tick of each side. Multiplied by the other side's rate, the two can be compared as
        // times. The side that is behind steps, and the traces are compared only when both step.
        let times = [next[0] * rates[1], next[1] * rates[0]];
        for side in (0..2).filter(|&side| times[side] <= times[1 - side]) {
            runs[side].step().map_err(|limit| variants[side].halted(variants[side].runs.start, limit))?;
            next[side] += 1;
        }
        monitor.check_tick(&runs[1])?;
        for trace in TRACES.into_iter().filter(|_| times[0] == times[1]) {
            let texts = runs.each_ref().map(|run| Tracer::moment(trace, run));
            if texts[0] != texts[1]
                && let [Ok(old), Ok(new)] = texts.each_ref().map(|text| Sheet::parse(text))
            {
                // Keep the first divergence of any kind, and after it only one in a state, target or phase.
                let is_first = found.is_empty();
                found.extend(
                    divergence::first(&old, &new).into_iter().take(1).filter(|new| is_first || new.is_turning()),
                );
            }
            if found.last().is_some_and(Divergence::is_turning) {
                return Ok(found);
            }
        }
    }
    found.extend(earlier_end(&runs));
    Ok(found)
}

/// At least one of the runs is over. A run that is not over has gone as far in time as the other.
fn earlier_end(runs: &[Run; 2]) -> Option<Divergence> {
    let end_of = |run: &Run| run.is_over().then(|| run.fight().encounter().millis(run.fight().now()));
    let [before, now] = runs.each_ref().map(|run| end_of(run).unwrap_or(u64::MAX));
    let difference = Difference::End { is_now: now < before };
    (before != now).then(|| Divergence { millis: before.min(now), subject: String::new(), difference })
}
