//! One path: every range of it that passes.

use std::collections::BTreeSet;

use aggro_data::order::{Gather, Order};

use super::search::Search;
use super::trials::Point;
use crate::halt::Halt;

/// How many values the first scan tries: few if each takes several runs (noisy), and many if each takes one (quiet).
const NOISY_SCAN: u64 = 33;
const QUIET_SCAN: u64 = 1001;
/// Fewer values are tried when fitting a recording, because each run is then long.
const FITTING_SCAN: u64 = 101;

/// The confirmed place on each axis and the runs that confirmed it, if the search found one.
pub(super) type Confirmed = Option<(Vec<u64>, Point)>;

pub(super) fn search(search: &mut Search) -> Result<(Vec<(u64, u64)>, Confirmed), Halt> {
    let resolution = search.axes[0].resolution;
    let mut scanned = Vec::new();
    let scan_size = if search.is_noisy {
        NOISY_SCAN
    } else if search.is_fitting {
        FITTING_SCAN
    } else {
        QUIET_SCAN
    };
    for place in search.axes[0].spaced(scan_size) {
        scanned.push((place, search.passes(&[place])?));
    }
    // With nothing passing yet, a narrow range may still hide beside the value that came closest.
    while scanned.iter().all(|&(_, passes)| !passes)
        && let Some(closest) = search.closest()
        && let Some(index) = (1..scanned.len()).find(|&at| {
            let (low, high) = (scanned[at - 1].0, scanned[at].0);
            (low == closest[0] || high == closest[0]) && high - low > resolution
        })
    {
        split(&mut scanned, index, |middle| search.passes(&[middle]))?;
    }
    settle_edges(&mut scanned, resolution, &mut |place, depth| match depth {
        Depth::Glance => search.passes(&[place]),
        Depth::AllRuns => search.passes_in_full(&[place]),
    })?;

    let (mut ranges, mut confirmed) = (Vec::new(), Vec::new());
    for stretch in scanned.chunk_by(|one, other| one.1 == other.1).filter(|stretch| stretch[0].1) {
        let (low, high) = (stretch[0].0, stretch[stretch.len() - 1].0);
        let Some(low) = confirm_inward(search, low, high)? else { continue };
        let high = confirm_inward(search, high, low.0)?.unwrap_or_else(|| low.clone());
        ranges.push((low.0, high.0));
        confirmed.extend([low, high]);
    }
    let home = search.axes[0].home;
    if ranges.iter().any(|&(low, high)| low < home && home < high) {
        confirmed.extend(search.confirm(&[home])?.map(|point| (home, point)));
    }
    let answer = confirmed.into_iter().min_by_key(|(place, _)| place.abs_diff(home));
    Ok((ranges, answer.map(|(place, point)| (vec![place], point))))
}

/// How many runs a value is to be played for.
#[derive(PartialEq)]
pub(super) enum Depth {
    /// Only until its verdict is clear.
    Glance,
    AllRuns,
}

/// Bisects each gap between a passing and a failing place, down to the resolution. The ends of a range must pass in all
/// their runs, and one that does not opens a new gap.
pub(super) fn settle_edges(
    scanned: &mut Vec<(u64, bool)>,
    resolution: u64,
    test: &mut dyn FnMut(u64, Depth) -> Result<bool, Halt>,
) -> Result<(), Halt> {
    let mut checked = BTreeSet::new();
    loop {
        let is_gap = |&at: &usize| scanned[at - 1].1 != scanned[at].1 && scanned[at].0 - scanned[at - 1].0 > resolution;
        let is_end =
            |at: usize| [at.wrapping_sub(1), at + 1].iter().any(|&beside| !scanned.get(beside).is_some_and(|it| it.1));
        if let Some(index) = (1..scanned.len()).find(is_gap) {
            split(scanned, index, |middle| test(middle, Depth::Glance))?;
        } else if let Some(index) =
            (0..scanned.len()).find(|&at| scanned[at].1 && is_end(at) && checked.insert(scanned[at].0))
        {
            scanned[index].1 = test(scanned[index].0, Depth::AllRuns)?;
        } else {
            return Ok(());
        }
    }
}

/// The places to try in search of a margin beyond `edge`: further and further into its own range, and then into each
/// other range from the end that is nearer. The middle of a range is always among them.
pub(super) fn inward_from(edge: u64, ranges: &[(u64, u64)], resolution: u64) -> Vec<Vec<u64>> {
    let mut ranges = ranges.to_vec();
    ranges.order_by_key(|&(low, high)| edge.abs_diff(edge.clamp(low, high)));
    let mut places = Vec::new();
    for (low, high) in ranges {
        let start = edge.clamp(low, high);
        let far = if start - low > high - start { low } else { high };
        let (length, middle) = (start.abs_diff(far), start.abs_diff(low.midpoint(high)));
        let doubling = std::iter::successors(Some(resolution), |step| step.checked_mul(2));
        let steps: BTreeSet<_> = doubling.take_while(|&step| step < length).chain([0, middle, length]).gather();
        places.extend(steps.into_iter().map(|step| if far < start { start - step } else { start + step }));
    }
    places.into_iter().filter(|&place| place != edge).map(|place| vec![place]).collect()
}

/// Tries the value midway between the one at `index` and the one before.
fn split(
    scanned: &mut Vec<(u64, bool)>,
    index: usize,
    passes: impl FnOnce(u64) -> Result<bool, Halt>,
) -> Result<(), Halt> {
    let middle = scanned[index - 1].0.midpoint(scanned[index].0);
    scanned.insert(index, (middle, passes(middle)?));
    Ok(())
}

/// An edge may have passed by luck, so it moves toward `other`, in growing steps, until fresh runs confirm it.
fn confirm_inward(search: &mut Search, mut edge: u64, other: u64) -> Result<Option<(u64, Point)>, Halt> {
    let mut step = search.axes[0].resolution;
    loop {
        if let Some(point) = search.confirm(&[edge])? {
            return Ok(Some((edge, point)));
        }
        if edge == other {
            return Ok(None);
        }
        edge = if edge < other { other.min(edge.saturating_add(step)) } else { other.max(edge.saturating_sub(step)) };
        step = step.saturating_mul(2);
    }
}
