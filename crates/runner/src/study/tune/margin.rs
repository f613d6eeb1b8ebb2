//! From values that only just pass to values that pass with a margin.
//!
//! Values are *safe* when a batch of the scenario's runs would pass with them 19 times in 20, on any dice. All are
//! judged on the same runs, which the search has not used.

use super::odds::chance_to_pass;
use super::search::Search;
use super::trials::{Point, Trials};
use crate::halt::Halt;
use crate::play::Verdict;

/// The most batches that one set of values is judged on.
const MOST_BATCHES: u64 = 8;
/// Large batches stop at this many runs in all, or at two batches. More would bring the answer hardly any nearer.
const ENOUGH_RUNS: u64 = 4000;
/// The chance that makes values safe after all the batches. It is above 19 in 20 because the search takes the first
/// values that reach it, and so favours those that were lucky.
const SAFE: f64 = 0.975;
/// The chance that makes them safe after fewer batches.
const CLEARLY_SAFE: f64 = 0.995;
/// The most values that are judged in search of any that are safe.
const MOST_CANDIDATES: usize = 24;

/// Returns the safe places nearest to `edge`, with the runs that they were judged on. `candidates` are
/// the places to try beyond `edge`, in order.
pub(super) fn search(
    search: &mut Search,
    edge: &[u64],
    candidates: impl IntoIterator<Item = Vec<u64>>,
) -> Result<Option<(Vec<u64>, Point)>, Halt> {
    let mut unsafe_places = edge.to_vec();
    if let Some(point) = judge_at(search, edge)? {
        return Ok(Some((unsafe_places, point)));
    }
    let mut judged = 0;
    for places in candidates {
        if !search.passes(&places)? {
            continue;
        }
        if let Some(point) = judge_at(search, &places)? {
            return narrow(search, unsafe_places, (places, point)).map(Some);
        }
        judged += 1;
        if judged == MOST_CANDIDATES {
            break;
        }
        // With one path, each candidate lies beyond the one before.
        if edge.len() == 1 {
            unsafe_places = places;
        }
    }
    Ok(None)
}

/// Halves the way between unsafe and safe places, down to the search's resolution.
fn narrow(
    search: &mut Search,
    mut unsafe_places: Vec<u64>,
    mut safe: (Vec<u64>, Point),
) -> Result<(Vec<u64>, Point), Halt> {
    loop {
        let ends = || unsafe_places.iter().zip(&safe.0).zip(&search.axes);
        let middle: Vec<_> = ends()
            .map(|((&from, &to), axis)| if from.abs_diff(to) > axis.resolution { from.midpoint(to) } else { to })
            .collect();
        if middle == safe.0 {
            return Ok(safe);
        }
        match judge_at(search, &middle)? {
            Some(point) => safe = (middle, point),
            None => unsafe_places = middle,
        }
    }
}

fn judge_at(search: &mut Search, places: &[u64]) -> Result<Option<Point>, Halt> {
    let values = search.visit(places);
    judge(&mut search.trials, &values)
}

/// Plays fresh batches until it is clear whether these values are safe, and returns those runs if so.
pub(super) fn judge(trials: &mut Trials, values: &[String]) -> Result<Option<Point>, Halt> {
    if !trials.passes_in_full(values)? {
        return Ok(None);
    }
    let variants = trials.load(values)?;
    let (start, mut point) = (trials.first_unused_run(&variants), Trials::unplayed(values, &variants));
    let batches = || variants.iter().map(|variant| variant.run_count());
    // An expectation that needs every run to go one way has no margin to measure. The more runs it is seen to hold in,
    // the better, unless the dice have no say in it.
    let needs_all_batches = point.summaries.iter().zip(batches()).any(|(summary, runs)| {
        let mut strict = summary.expectations.iter().filter(|verdict| needs_every_run(verdict, runs));
        strict.any(|verdict| runs == 1 || trials.depends_on_dice(&verdict.name))
    });
    let most = (ENOUGH_RUNS / batches().min().unwrap_or(1)).clamp(2, MOST_BATCHES);
    for played in 1..=most {
        for (variant, summary) in variants.iter().zip(&mut point.summaries) {
            let first = start + summary.runs;
            trials.play(variant, summary, first..first + variant.run_count())?;
        }
        let is_last = played == most;
        // Small batches can never show more than that no run went the wrong way, so that is enough for them too.
        let chance_of = |verdict: &Verdict, runs| match verdict.passed() && [0, verdict.runs].contains(&verdict.held) {
            true if needs_every_run(verdict, runs) || is_last => 1.0,
            false if needs_every_run(verdict, runs) => 0.0,
            _ => chance_to_pass(verdict, runs),
        };
        let verdicts = point
            .summaries
            .iter()
            .zip(batches())
            .flat_map(|(it, runs)| it.expectations.iter().map(move |it| (it, runs)));
        let chance: f64 = verdicts.map(|(verdict, runs)| chance_of(verdict, runs)).product();
        if (is_last && chance >= SAFE) || (!needs_all_batches && chance >= CLEARLY_SAFE) {
            return Ok(Some(point));
        }
        // With few batches left, only a high chance can still become a safe one.
        if chance < 0.5 + 0.4 * played as f64 / most as f64 {
            break;
        }
    }
    Ok(None)
}

fn needs_every_run(verdict: &Verdict, runs: u64) -> bool {
    [0..=0, runs..=runs].contains(&verdict.needed_of(runs))
}
