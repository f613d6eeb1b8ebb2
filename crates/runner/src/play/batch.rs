//! Many runs of several variants. Run N of every variant uses the same random numbers, so they can be compared in
//! pairs.

use super::bands::{Banding, Bands, Plan};
use super::contrast::Contrast;
use super::load::Variant;
use super::overview::Overview;
use super::played::PlayedRun;
use super::rounds::{LARGEST_ROUND, in_rounds_up_to};
use super::summary::Summary;
use crate::halt::Halt;
use crate::host::Host;

/// A run's samples are large, so fewer such runs may wait to be added up.
const LARGEST_SAMPLED_ROUND: u64 = 64;

pub struct Batch {
    /// One for each variant.
    pub summaries: Vec<Summary>,
    /// Each variant after the first, compared with the first.
    pub contrasts: Vec<Contrast>,
    /// One for each variant. Only those that were asked for are filled.
    pub bands: Vec<Bands>,
}

impl Batch {
    /// Plays each variant's runs. After each run number it calls `each` with the batch so far, the number, and each
    /// variant's result, which is `None` if the variant has no such run. If the host is cancelled, the batch holds the
    /// runs before the first unfinished one, and it is an error if a variant then has none.
    pub fn play(
        host: &Host,
        variants: &[&Variant],
        banding: Banding,
        mut each: impl FnMut(&Self, u64, &[Option<PlayedRun>]) -> Result<(), Halt>,
    ) -> Result<Self, Halt> {
        let overviews: Vec<_> = variants.iter().map(|variant| Overview::for_batch(variant)).collect();
        let plans: Vec<_> = variants.iter().map(|variant| Plan::of(&variant.encounter, banding)).collect();
        let mut batch =
            Self::empty(variants.iter().zip(&overviews).map(|(it, overview)| Summary::new(it, overview.as_ref())));
        batch.bands = plans.iter().map(|plan| plan.as_ref().map(Bands::new).unwrap_or_default()).collect();
        let play_every_variant = |number| {
            let play = |(index, variant): (usize, &&Variant)| {
                let (overview, plan) = (overviews[index].as_ref(), plans[index].as_ref());
                let is_played = variant.runs.contains(&number);
                is_played.then(|| PlayedRun::quickly(host, variant, number, overview, plan)).transpose()
            };
            variants.iter().enumerate().map(play).collect::<Result<Vec<_>, _>>()
        };
        let ranges = variants.iter().map(|variant| variant.runs.clone());
        let numbers = ranges.reduce(|all, own| all.start.min(own.start)..all.end.max(own.end));
        let largest = if plans.iter().any(Option::is_some) { LARGEST_SAMPLED_ROUND } else { LARGEST_ROUND };
        in_rounds_up_to(largest, host, numbers.unwrap_or_default(), play_every_variant, |number, mut results| {
            batch.add(number, &results);
            for (bands, played) in batch.bands.iter_mut().zip(&mut results) {
                played.iter_mut().filter_map(|it| it.samples.take()).for_each(|samples| bands.add(*samples));
            }
            host.progress.advance(results.iter().flatten().count() as u64);
            each(&batch, number, &results)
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
        Self { bands: vec![Bands::default(); summaries.len()], summaries, contrasts }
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
