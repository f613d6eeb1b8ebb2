//! What a sweep must know before it plays: its columns, how many runs it has, and which files it reads.
//!
//! Only a few paths can change these, so it is enough to load the combinations of those. Loading all of them would
//! double the cost of a sweep of short fights, and each shard would have to do it.

use std::collections::BTreeSet;
use std::path::PathBuf;

use aggro_data::Document;

use super::grid::{Grid, Slice};
use crate::halt::Halt;
use crate::host::Host;
use crate::play::in_rounds;
use crate::play::load::{Variant, too_many_runs};
use crate::store::outline::{Legend, Outline};
use crate::study::space::{Axis, AxisValues, Space};

/// How many combinations of the other paths are tried in search of a valid one. A misspelt path makes them all invalid,
/// and must be refused at once.
const MOST_TRIES: u64 = 500;
/// Stepping by this prime, which is above any sweep's size, visits every combination once and in a scattered order.
const SCATTER: u64 = 2_654_435_761;

/// Returns the outline, and the number of all the runs.
pub(super) fn outline(host: &Host, space: &Space, grid: &Grid) -> Result<(Outline, u64), Halt> {
    let shapes = |axis: &Axis| {
        axis.is_of_variants() || matches!(axis.path.split('.').next(), Some("expect" | "measure" | "runs" | "about"))
    };
    let (shaping, others) = (grid.slice(shapes), grid.slice(|axis| !shapes(axis)));
    // Only `variant` may be repeated, and two columns must not share a heading.
    let heading =
        |(index, axis): (usize, &Axis)| match space.axes[..index].iter().filter(|it| it.path == axis.path).count() {
            0 => axis.path.clone(),
            earlier => format!("{}_{}", axis.path, earlier + 1),
        };
    let paths = space.axes.iter().enumerate().map(heading).collect();
    let mut outline = Outline { paths, sizes: grid.sizes.clone(), ..Outline::default() };
    let (mut total, mut first_refusal) = (0, None);
    let load = |number| Ok(any_valid(space, grid, shaping.in_grid(number), &others));
    in_rounds(host, 0..shaping.combinations(), load, |_, loaded| {
        match loaded {
            Ok(variant) => {
                if total == 0 {
                    (outline.about, outline.runs) = (variant.about.clone(), variant.run_count());
                }
                total += u128::from(variant.run_count()) * u128::from(others.combinations());
                outline.questions.add(&variant.encounter);
                outline.legend.add(Legend::of(&variant.encounter));
            }
            Err(refusal) => _ = first_refusal.get_or_insert(refusal),
        }
        too_many_runs(total).map_or(Ok(()), |error| Err(Halt::refusal(error)))
    })?;
    match first_refusal {
        _ if host.is_cancelled() => Err(Halt::Interrupted),
        Some(refusal) if total == 0 => Err(refusal),
        _ => Ok((outline, total as u64)),
    }
}

/// Adds combinations of `others` to the combination `start` until one loads. The error is that of the first.
fn any_valid(space: &Space, grid: &Grid, start: u64, others: &Slice) -> Result<Variant, Halt> {
    let count = others.combinations();
    let load = |attempt: u64| space.without_lints_at(&grid.values(start + others.in_grid(attempt * SCATTER % count)));
    load(0).or_else(|refusal| (1..count.min(MOST_TRIES)).find_map(|attempt| load(attempt).ok()).ok_or(refusal))
}

/// The files that the whole sweep reads, or tries to: those of the document, and then the maps and recordings that
/// varied paths lead to.
pub(super) fn input_files(space: &Space, grid: &Grid) -> [Vec<PathBuf>; 2] {
    let naming = grid.slice(|axis| {
        axis.is_of_variants() || (Document::may_name_files(&axis.path) && matches!(axis.values, AxisValues::List(_)))
    });
    let files_of = |number| {
        let settings = space.settings_at(&grid.values(naming.in_grid(number)));
        space.document.further_files(settings.variant_name(), &settings.overrides)
    };
    [space.document.opened_files().to_vec(), (0..naming.combinations()).flat_map(files_of).collect()]
        .map(without_repeats)
}

pub(super) fn without_repeats(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut seen = BTreeSet::new();
    paths.retain(|path| seen.insert(path.clone()));
    paths
}
