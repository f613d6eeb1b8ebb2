//! Tries values, with no more runs than each verdict needs.

use std::collections::BTreeMap;
use std::ops::Range;

use aggro_data::Lints;

use super::odds::{certainly_fails, clearly_fails, clearly_passes};
use super::suspects::Suspects;
use crate::halt::Halt;
use crate::host::Host;
use crate::play::load::{Settings, Variant, too_many_runs};
use crate::play::{PlayedRun, Summary, Verdict};
use crate::study::space::Space;

/// Values are first played this many times. The count then grows by half until the verdict is clear.
pub(super) const FIRST_RUNS: u64 = 24;

/// Values that were tried.
#[derive(Clone)]
pub struct Point {
    pub values: Vec<String>,
    /// One for each variant that is searched.
    pub summaries: Vec<Summary>,
    /// Whether further runs than those of the summaries have shown that it fails.
    is_refuted: bool,
}

impl Point {
    pub(super) fn new(values: &[String], summaries: Vec<Summary>) -> Self {
        Self { values: values.to_vec(), summaries, is_refuted: false }
    }

    /// That of the first variant.
    pub fn summary(&self) -> &Summary {
        &self.summaries[0]
    }

    pub fn verdicts(&self) -> impl Iterator<Item = &Verdict> + Clone {
        self.summaries.iter().flat_map(|summary| &summary.expectations)
    }

    pub fn passed(&self) -> bool {
        !self.is_refuted && self.summaries.iter().all(Summary::passed)
    }

    /// How far it is from passing, in all.
    pub fn shortfall(&self) -> f64 {
        self.verdicts().map(Verdict::shortfall).sum()
    }
}

/// Every point of a space that has been tried, with its results.
pub(super) struct Trials<'a> {
    host: &'a Host,
    pub(super) space: Space,
    /// Values pass only if they do in all of these.
    variants: &'a [String],
    takes_measures: bool,
    points: BTreeMap<Vec<String>, Point>,
    /// One for each of the variants.
    suspects: Vec<Suspects>,
    pub(super) runs_played: u64,
    /// No run from this number on has been played.
    fresh: u64,
}

impl<'a> Trials<'a> {
    pub(super) fn new(host: &'a Host, space: Space, variants: &'a [String], takes_measures: bool) -> Self {
        let suspects = vec![Suspects::default(); variants.len()];
        Self { host, space, variants, takes_measures, points: BTreeMap::new(), suspects, runs_played: 0, fresh: 0 }
    }

    /// `None` if the values have not been tried, or do not load.
    pub(super) fn point(&self, values: &[String]) -> Option<&Point> {
        self.points.get(values)
    }

    pub(super) fn points(&self) -> impl Iterator<Item = &Point> {
        self.points.values()
    }

    /// Each of the variants with these values.
    pub(super) fn load(&self, values: &[String]) -> Result<Vec<Variant>, Halt> {
        let load = |name: &String| {
            let mut variant =
                self.space.build(&Settings { lints: Lints::Off, ..self.space.settings_in(name, values) })?;
            variant.encounter.is_for_verdicts = !self.takes_measures;
            Ok(variant)
        };
        self.variants.iter().map(load).collect()
    }

    /// Whether these values pass, playing only until that is clear. Values that do not load count as failing.
    pub(super) fn passes(&mut self, values: &[String]) -> Result<bool, Halt> {
        let Ok(variants) = self.load(values) else { return Ok(false) };
        Ok(self.glance(values, &variants, u64::MAX)?.passed())
    }

    /// Plays until it is clear whether the values pass, or until about `most` runs. `variants` have been loaded with them.
    pub(super) fn glance(&mut self, values: &[String], variants: &[Variant], most: u64) -> Result<&Point, Halt> {
        self.play_until(values, variants, |point| {
            point.verdicts().any(clearly_fails) || point.verdicts().all(clearly_passes) || point.summary().runs >= most
        })
    }

    /// Whether `aggro run` would pass with these values.
    pub(super) fn passes_in_full(&mut self, values: &[String]) -> Result<bool, Halt> {
        let Ok(variants) = self.load(values) else { return Ok(false) };
        Ok(self.play_until(values, &variants, |_| false)?.passed())
    }

    /// Plays all the scenario's own runs with these values, and then as many new runs. If both sets pass, it returns
    /// the point of the new ones.
    pub(super) fn confirm(&mut self, values: &[String]) -> Result<Option<Point>, Halt> {
        if !self.passes_in_full(values)? {
            return Ok(None);
        }
        let variants = self.load(values)?;
        let (start, mut point) = (self.first_unused_run(&variants), Self::unplayed(values, &variants));
        for (variant, summary) in variants.iter().zip(&mut point.summaries) {
            self.fresh = self.fresh.max(start + variant.run_count());
            self.play(variant, summary, start..start + variant.run_count())?;
        }
        Ok(point.passed().then_some(point))
    }

    pub(super) fn unplayed(values: &[String], variants: &[Variant]) -> Point {
        Point::new(values, variants.iter().map(|variant| Summary::new(variant, None)).collect())
    }

    pub(super) fn first_unused_run(&self, variants: &[Variant]) -> u64 {
        variants.iter().map(|variant| variant.runs.end).fold(self.fresh, u64::max)
    }

    /// Whether the expectation of this name has both held and failed with the same values.
    pub(super) fn depends_on_dice(&self, expectation: &str) -> bool {
        let depends = |point: &Point| {
            point.verdicts().any(|it| it.name == expectation && (point.is_refuted || (1..it.runs).contains(&it.held)))
        };
        self.points.values().any(depends)
    }

    pub(super) fn play(&mut self, variant: &Variant, summary: &mut Summary, runs: Range<u64>) -> Result<(), Halt> {
        self.count(runs.end - runs.start)?;
        summary.play(self.host, variant, runs)
    }

    /// Plays just these runs. They are no fair sample, so they go into no summary.
    pub(super) fn play_chosen(&mut self, variant: &Variant, numbers: &[u64]) -> Result<Vec<PlayedRun>, Halt> {
        self.count(numbers.len() as u64)?;
        PlayedRun::each(self.host, variant, numbers)
    }

    fn count(&mut self, runs: u64) -> Result<(), Halt> {
        self.runs_played += runs;
        too_many_runs(self.runs_played.into()).map_or(Ok(()), |error| Err(Halt::refusal(error)))
    }

    /// Plays the scenario's own runs in order, until `is_clear` or it is certain that they fail.
    fn play_until(
        &mut self,
        values: &[String],
        variants: &[Variant],
        is_clear: impl Fn(&Point) -> bool,
    ) -> Result<&Point, Halt> {
        let mut point = self.points.remove(values).unwrap_or_else(|| Self::unplayed(values, variants));
        let is_finished = |point: &Point| {
            let batches = || point.summaries.iter().zip(variants.iter().map(Variant::run_count));
            point.is_refuted
                || batches().all(|(summary, runs)| summary.runs == runs)
                || batches().any(|(summary, runs)| summary.expectations.iter().any(|it| certainly_fails(it, runs)))
        };
        if point.summary().runs == 0 {
            self.play_more(variants, &mut point)?;
            point.is_refuted =
                !is_finished(&point) && !point.verdicts().any(clearly_fails) && self.refutes(variants, &point)?;
        }
        while !is_finished(&point) && !is_clear(&point) {
            self.play_more(variants, &mut point)?;
        }
        Ok(self.points.entry(values.to_vec()).or_insert(point))
    }

    fn play_more(&mut self, variants: &[Variant], point: &mut Point) -> Result<(), Halt> {
        for (index, (variant, summary)) in variants.iter().zip(&mut point.summaries).enumerate() {
            let start = variant.runs.start + summary.runs;
            let end = variant.runs.end.min(start + FIRST_RUNS.max(summary.runs / 2));
            self.count(end - start)?;
            let suspects = &mut self.suspects[index];
            summary
                .play_noting(self.host, variant, start..end, |number, played| suspects.note(variant, number, played))?;
        }
        Ok(())
    }

    /// Whether so many of the suspects fail with these values too that the whole batch must.
    fn refutes(&mut self, variants: &[Variant], point: &Point) -> Result<bool, Halt> {
        for (index, (variant, summary)) in variants.iter().zip(&point.summaries).enumerate() {
            for (place, verdict) in summary.expectations.iter().enumerate() {
                let suspects = self.suspects[index].of(&verdict.name, variant.runs.start + summary.runs);
                let allowed = variant.run_count() - verdict.needed_of(variant.run_count()).start();
                let wanted = (allowed + 1).saturating_sub(verdict.runs - verdict.held) as usize;
                // It gives up once most of them have held.
                let (mut failed, mut held, mut untried) = (0, 0, &suspects[..]);
                while (1..=untried.len()).contains(&wanted.saturating_sub(failed))
                    && held <= failed + FIRST_RUNS as usize / 2
                {
                    let numbers = untried.split_off(..untried.len().min(8)).unwrap_or_default();
                    for played in self.play_chosen(variant, numbers)? {
                        *if played.failures[place].is_some() { &mut failed } else { &mut held } += 1;
                    }
                }
                if failed >= wanted {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
