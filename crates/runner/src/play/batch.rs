//! Many runs of several variants. Run N of every variant uses the same random numbers, so they can be compared in
//! pairs.

use super::contrast::Contrast;
use super::load::Variant;
use super::overview::Overview;
use super::played::PlayedRun;
use super::rounds::in_rounds;
use super::summary::Summary;
use crate::halt::Halt;
use crate::host::Host;

pub struct Batch {
    /// One for each variant.
    pub summaries: Vec<Summary>,
    /// Each variant after the first, compared with the first.
    pub contrasts: Vec<Contrast>,
}

impl Batch {
    /// Plays each variant's runs, and calls `each` with the variant's index, the run's number and its result. If the
    /// host is cancelled, the batch holds the runs before the first unfinished one, and it is an error if a variant
    /// then has none.
    pub fn play(
        host: &Host,
        variants: &[&Variant],
        mut each: impl FnMut(usize, u64, &PlayedRun) -> Result<(), Halt>,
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
                    .then(|| PlayedRun::quickly(host, variant, number, overview.as_ref()))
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

    /// Makes a batch from runs that were played already: one for each variant, all with the same run number.
    pub(crate) fn of_single_runs(variants: &[Variant], played: Vec<PlayedRun>) -> Self {
        let mut batch = Self::empty(variants.iter().map(|variant| Summary::new(variant, None)));
        batch.add(variants[0].runs.start, &Vec::from_iter(played.into_iter().map(Some)));
        batch
    }

    fn empty(summaries: impl Iterator<Item = Summary>) -> Self {
        let summaries: Vec<_> = summaries.collect();
        let contrasts = summaries.iter().skip(1).map(|other| Contrast::new(&summaries[0], other)).collect();
        Self { summaries, contrasts }
    }

    /// Adds run `number`. `results` has one item for each variant, which is `None` if the variant has no such run.
    fn add(&mut self, number: u64, results: &[Option<PlayedRun>]) {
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
