//! Many runs of one or more variants, on all cores.
//!
//! Runs are played in parallel and taken in the order of their numbers, so no result depends on the threads.

mod overview;
mod runs_csv;
mod stats;
mod summary;

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use aggro_sim::Run;
use aggro_sim::event::Watch;
use aggro_sim::expr::Number;
use aggro_sim::fight::{Coverage, Limit, Playback};
use aggro_sim::judge::{Failure, Judgement};
use aggro_sim::world::{Fields, Ground, Map};
use rayon::prelude::*;

pub use overview::{Figure, Overview};
pub use runs_csv::RunsCsv;
pub use stats::{Interval, Mean, Values, wilson};
pub use summary::{Contrast, Summary, Verdict};

use super::Halt;
use super::load::Variant;

/// Results wait in memory until their round is over, so a round is kept short and small.
const LONGEST_ROUND: Duration = Duration::from_millis(100);
const LARGEST_ROUND: u64 = 4096;

/// For the distance fields of all threads together. Later runs mostly walk where earlier ones did.
const FIELD_BYTES: usize = 64 << 20;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Asks all that is playing to stop. Gives whether that had been asked before.
pub fn interrupt() -> bool {
    INTERRUPTED.swap(true, Ordering::Relaxed)
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Is told how many more runs have finished.
pub type Progress<'a> = &'a (dyn Fn(u64) + Sync);

/// What one run came to.
#[derive(Clone)]
pub struct Played {
    pub failures: Vec<Option<Failure>>,
    /// The measures, or else the figures of the overview.
    pub values: Vec<Option<Number>>,
    coverage: Coverage,
    playback: Playback,
}

impl Played {
    /// Plays what is left of a run.
    pub(super) fn finish(run: &mut Run) -> Result<Self, Limit> {
        let (Judgement { failures, measures }, fight) = (run.finish()?, run.fight());
        Ok(Self { failures, values: measures, playback: *fight.playback(), coverage: fight.coverage().clone() })
    }
}

pub struct Batch {
    pub summaries: Vec<Summary>,
    /// Each variant after the first, against the first.
    pub contrasts: Vec<Contrast>,
}

impl Batch {
    /// Plays each variant's runs, and shows each to `each` with its variant's index and its number. After an interrupt
    /// it holds the runs up to the first that did not finish.
    pub fn play(
        variants: &[&Variant],
        progress: Progress,
        each: impl FnMut(usize, u64, &Played) -> Result<(), Halt>,
    ) -> Result<Self, Halt> {
        Self::gather(variants, |index, number, overview| play(variants[index], number, overview), progress, each)
    }

    /// For variants of one run each, which has been played already.
    pub fn of_single_runs(variants: &[&Variant], played: &[Played]) -> Result<Self, Halt> {
        Self::gather(variants, |index, _, _| Ok(played[index].clone()), &|_| {}, |_, _, _| Ok(()))
    }

    fn gather(
        variants: &[&Variant],
        play: impl Fn(usize, u64, Option<&Overview>) -> Result<Played, Halt> + Sync,
        progress: Progress,
        mut each: impl FnMut(usize, u64, &Played) -> Result<(), Halt>,
    ) -> Result<Self, Halt> {
        let overviews: Vec<_> = variants.iter().map(|variant| Overview::for_batch(variant)).collect();
        let mut summaries: Vec<_> = variants
            .iter()
            .zip(&overviews)
            .map(|(variant, overview)| Summary::new(variant, overview.as_ref()))
            .collect();
        let mut contrasts: Vec<_> = summaries.iter().skip(1).map(|other| Contrast::new(&summaries[0], other)).collect();
        let numbers = variants
            .iter()
            .map(|variant| variant.runs.clone())
            .reduce(|all, own| all.start.min(own.start)..all.end.max(own.end));
        let play_all = |number| {
            let own = variants.iter().zip(&overviews).enumerate().map(|(index, (variant, overview))| {
                (variant.runs.contains(&number)).then(|| play(index, number, overview.as_ref())).transpose()
            });
            own.collect::<Result<Vec<_>, _>>()
        };
        in_rounds(numbers.unwrap_or_default(), play_all, |number, results| {
            for (index, played) in
                results.iter().enumerate().filter_map(|(index, played)| Some((index, played.as_ref()?)))
            {
                summaries[index].add(number, played);
                each(index, number, played)?;
                if let (Some(first), Some(contrast)) = (&results[0], index.checked_sub(1)) {
                    contrasts[contrast].add(first, played);
                }
            }
            progress(results.iter().flatten().count() as u64);
            Ok(())
        })?;
        contrasts.iter_mut().for_each(Contrast::drop_lone_pairs);
        if summaries.iter().any(|summary| summary.runs == 0) {
            Err(Halt::Interrupted)
        } else {
            Ok(Self { summaries, contrasts })
        }
    }
}

impl Summary {
    /// All the runs of one variant, without an overview.
    pub fn of(variant: &Variant, progress: Progress) -> Result<Self, Halt> {
        let mut summary = Self::new(variant, None);
        summary.play(variant, variant.runs.clone(), progress)?;
        Ok(summary)
    }

    /// Adds these runs, all of them: an interrupt is an error here.
    pub fn play(&mut self, variant: &Variant, numbers: Range<u64>, progress: Progress) -> Result<(), Halt> {
        let wanted = self.runs + (numbers.end - numbers.start);
        in_rounds(
            numbers,
            |number| play(variant, number, None),
            |number, played| {
                self.add(number, &played);
                progress(1);
                Ok(())
            },
        )?;
        if self.runs == wanted { Ok(()) } else { Err(Halt::Interrupted) }
    }
}

/// Does `work` for each number in parallel, and hands the results to `take` in order, until an interrupt.
pub(crate) fn in_rounds<T: Send>(
    numbers: Range<u64>,
    work: impl Fn(u64) -> Result<T, Halt> + Sync,
    mut take: impl FnMut(u64, T) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let (mut start, mut size) = (numbers.start, 2 * rayon::current_num_threads() as u64);
    while start < numbers.end {
        let (round, began) = (start..numbers.end.min(start + size), Instant::now());
        let attempt = |number| if is_interrupted() { Err(Halt::Interrupted) } else { work(number) };
        let results: Vec<_> = round.clone().into_par_iter().map(attempt).collect();
        start = round.end;
        if began.elapsed() < LONGEST_ROUND {
            size = (2 * size).min(LARGEST_ROUND);
        }
        for (number, result) in round.zip(results) {
            match result {
                Err(Halt::Interrupted) => return Ok(()),
                result => take(number, result?)?,
            }
        }
    }
    Ok(())
}

fn play(variant: &Variant, number: u64, overview: Option<&Overview>) -> Result<Played, Halt> {
    let (encounter, halted) = (&variant.encounter, |limit| variant.halted(number, limit));
    let watch = if overview.is_some() { Watch::Turns } else { Watch::Nothing };
    let mut run = Run::sharing(fields_of(&encounter.ground), encounter, number, watch);
    let figures = overview.map(|overview| overview.follow(&mut run)).transpose().map_err(halted)?;
    let played = Played::finish(&mut run).map_err(halted)?;
    Ok(Played { values: figures.unwrap_or(played.values), ..played })
}

/// Each thread keeps the fields of the map that it played on last.
fn fields_of(ground: &Ground) -> Fields {
    thread_local!(static LATEST: RefCell<Option<(Arc<Map>, Fields)>> = const { RefCell::new(None) });
    let Ground::Map(map) = ground else { return Fields::default() };
    LATEST.with_borrow_mut(|latest| {
        latest.take_if(|(known, _)| !Arc::ptr_eq(known, map));
        latest
            .get_or_insert_with(|| (map.clone(), Fields::within(FIELD_BYTES / rayon::current_num_threads())))
            .1
            .clone()
    })
}
