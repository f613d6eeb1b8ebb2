//! From values that only just pass to values that pass with a margin.
//!
//! Values are *safe* when a batch of the scenario's runs would pass with them 19 times in 20, on any dice. All are
//! judged on the same runs, which the search has not used.

use super::odds::chance_to_pass;
use super::search::Search;
use crate::halt::Halt;
use crate::play::{Summary, Verdict};

/// The most batches that one set of values is judged on.
const MOST_BATCHES: u64 = 8;
/// The chance that makes values safe after all the batches. It is above 19 in 20 because the search takes the first
/// values that reach it, and so favours those that were lucky.
const SAFE: f64 = 0.975;
/// The chance that makes them safe after fewer batches.
const CLEARLY_SAFE: f64 = 0.995;
/// The most values that are judged in search of any that are safe.
const MOST_CANDIDATES: usize = 24;

/// Returns the safe places nearest to `edge`, with the summary of the runs that they were judged on. `candidates` are
/// the places to try beyond `edge`, in order.
pub(super) fn search(
    search: &mut Search,
    edge: &[u64],
    candidates: impl IntoIterator<Item = Vec<u64>>,
) -> Result<Option<(Vec<u64>, Summary)>, Halt> {
    let mut unsafe_places = edge.to_vec();
    if let Some(summary) = judge(search, edge)? {
        return Ok(Some((unsafe_places, summary)));
    }
    let mut judged = 0;
    for places in candidates {
        if !search.passes(&places)? {
            continue;
        }
        if let Some(summary) = judge(search, &places)? {
            return narrow(search, unsafe_places, (places, summary)).map(Some);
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
    mut safe: (Vec<u64>, Summary),
) -> Result<(Vec<u64>, Summary), Halt> {
    loop {
        let ends = || unsafe_places.iter().zip(&safe.0).zip(&search.axes);
        let middle: Vec<_> = ends()
            .map(|((&from, &to), axis)| if from.abs_diff(to) > axis.resolution { from.midpoint(to) } else { to })
            .collect();
        if middle == safe.0 {
            return Ok(safe);
        }
        match judge(search, &middle)? {
            Some(summary) => safe = (middle, summary),
            None => unsafe_places = middle,
        }
    }
}

/// Plays fresh batches until it is clear whether these places are safe, and returns their summary if so.
fn judge(search: &mut Search, places: &[u64]) -> Result<Option<Summary>, Halt> {
    if !search.passes_in_full(places)? {
        return Ok(None);
    }
    let variant = search.variant_at(places)?;
    let (runs, mut summary) = (variant.run_count(), Summary::new(&variant, None));
    let needs_every_run = |verdict: &&Verdict| [0..=0, runs..=runs].contains(&verdict.needed_of(runs));
    // An expectation that needs every run to go one way has no margin to measure. The more runs it is seen to hold in,
    // the better, unless the dice have no say in it.
    let needs_all_batches = summary
        .expectations
        .iter()
        .filter(needs_every_run)
        .any(|verdict| runs == 1 || search.depends_on_dice(&verdict.name));
    for batches in 1..=MOST_BATCHES {
        let start = search.first_unused_run(&variant) + summary.runs;
        search.play(&variant, &mut summary, start..start + runs)?;
        let is_last = batches == MOST_BATCHES;
        // Small batches can never show more than that no run went the wrong way, so that is enough for them too.
        let chance_of = |verdict: &Verdict| match verdict.passed() && [0, verdict.runs].contains(&verdict.held) {
            true if needs_every_run(&verdict) || is_last => 1.0,
            false if needs_every_run(&verdict) => 0.0,
            _ => chance_to_pass(verdict, runs),
        };
        let chance: f64 = summary.expectations.iter().map(chance_of).product();
        if (is_last && chance >= SAFE) || (!needs_all_batches && chance >= CLEARLY_SAFE) {
            return Ok(Some(summary));
        }
        // With few batches left, only a high chance can still become a safe one.
        if chance < 0.5 + 0.4 * batches as f64 / MOST_BATCHES as f64 {
            break;
        }
    }
    Ok(None)
}
