//! Many runs of several variants, on the same dice.

use super::load::Variant;
use super::overview::Overview;
use super::played::Played;
use super::rounds::in_rounds;
use super::summary::{Contrast, Summary};
use crate::halt::Halt;
use crate::host::Host;

pub struct Batch {
    /// One for each variant.
    pub summaries: Vec<Summary>,
    /// Each variant after the first, compared with the first.
    pub contrasts: Vec<Contrast>,
}

impl Batch {
    /// Plays each variant's runs. `each` is shown every run, with its variant's index and its number. If the host is
    /// cancelled, the batch holds the runs before the first that did not finish.
    pub fn play(
        host: &Host,
        variants: &[&Variant],
        mut each: impl FnMut(usize, u64, &Played) -> Result<(), Halt>,
    ) -> Result<Self, Halt> {
        let overviews: Vec<_> = variants.iter().map(|variant| Overview::for_batch(variant)).collect();
        let mut batch =
            Self::empty(variants.iter().zip(&overviews).map(|(it, overview)| Summary::new(it, overview.as_ref())));
        // A variant may have fewer runs than another, and then has no result for the later numbers.
        let play_every_variant = |number| {
            let play = |(variant, overview): (&&Variant, &Option<Overview>)| {
                variant
                    .runs
                    .contains(&number)
                    .then(|| Played::quickly(host, variant, number, overview.as_ref()))
                    .transpose()
            };
            variants.iter().zip(&overviews).map(play).collect::<Result<Vec<_>, _>>()
        };
        let ranges = variants.iter().map(|variant| variant.runs.clone());
        let numbers = ranges.reduce(|all, own| all.start.min(own.start)..all.end.max(own.end));
        in_rounds(host, numbers.unwrap_or_default(), play_every_variant, |number, results| {
            batch.add(number, &results);
            for (index, played) in results.iter().enumerate() {
                if let Some(played) = played {
                    each(index, number, played)?;
                    host.progress.advance(1);
                }
            }
            Ok(())
        })?;
        batch.contrasts.iter_mut().for_each(Contrast::drop_lone_pairs);
        if batch.summaries.iter().any(|summary| summary.runs == 0) { Err(Halt::Interrupted) } else { Ok(batch) }
    }

    /// For variants that have one run each, all of the same number, which have been played already.
    pub(crate) fn of_single_runs(variants: &[Variant], played: Vec<Played>) -> Self {
        let mut batch = Self::empty(variants.iter().map(|variant| Summary::new(variant, None)));
        batch.add(variants[0].runs.start, &Vec::from_iter(played.into_iter().map(Some)));
        batch
    }

    fn empty(summaries: impl Iterator<Item = Summary>) -> Self {
        let summaries: Vec<_> = summaries.collect();
        let contrasts = summaries.iter().skip(1).map(|other| Contrast::new(&summaries[0], other)).collect();
        Self { summaries, contrasts }
    }

    /// `results` has run `number` of each variant that has a run of that number.
    fn add(&mut self, number: u64, results: &[Option<Played>]) {
        for (summary, played) in self.summaries.iter_mut().zip(results) {
            if let Some(played) = played {
                summary.add(number, played);
            }
        }
        for (contrast, played) in self.contrasts.iter_mut().zip(&results[1..]) {
            if let (Some(first), Some(played)) = (&results[0], played) {
                contrast.add(first, played);
            }
        }
    }
}
