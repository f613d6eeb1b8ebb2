//! One path: every range of it that passes.

use super::lab::Lab;
use crate::halt::Halt;
use crate::play::Summary;

/// How many values the first scan tries. One run a value is cheap enough for many.
const NOISY_SCAN: u64 = 33;
const QUIET_SCAN: u64 = 1001;
/// A recording makes each run a long one.
const FITTING_SCAN: u64 = 101;

pub(super) type Answer = Option<(Vec<u64>, Summary)>;

pub(super) fn search(lab: &mut Lab) -> Result<(Vec<(u64, u64)>, Answer), Halt> {
    let resolution = lab.knobs[0].resolution;
    let mut scanned = Vec::new();
    for place in lab.knobs[0].spaced(if lab.is_noisy {
        NOISY_SCAN
    } else if lab.is_fitting {
        FITTING_SCAN
    } else {
        QUIET_SCAN
    }) {
        scanned.push((place, lab.passes(&[place])?));
    }
    // With nothing passing yet, a narrow range may still hide beside the value that came closest.
    while scanned.iter().all(|&(_, passes)| !passes)
        && let Some(closest) = lab.closest()
        && let Some(index) = (1..scanned.len()).find(|&at| {
            let (low, high) = (scanned[at - 1].0, scanned[at].0);
            (low == closest[0] || high == closest[0]) && high - low > resolution
        })
    {
        split(lab, &mut scanned, index)?;
    }
    while let Some(index) = (1..scanned.len())
        .find(|&at| scanned[at - 1].1 != scanned[at].1 && scanned[at].0 - scanned[at - 1].0 > resolution)
    {
        split(lab, &mut scanned, index)?;
    }

    let (mut ranges, mut confirmed) = (Vec::new(), Vec::new());
    for stretch in scanned.chunk_by(|one, other| one.1 == other.1).filter(|stretch| stretch[0].1) {
        let (low, high) = (stretch[0].0, stretch[stretch.len() - 1].0);
        let Some(low) = confirm_inward(lab, low, high)? else { continue };
        let high = confirm_inward(lab, high, low.0)?.unwrap_or_else(|| low.clone());
        ranges.push((low.0, high.0));
        confirmed.extend([low, high]);
    }
    let home = lab.knobs[0].home;
    if ranges.iter().any(|&(low, high)| low < home && home < high) {
        confirmed.extend(lab.confirm(&[home])?.map(|summary| (home, summary)));
    }
    let answer = confirmed.into_iter().min_by_key(|(place, _)| place.abs_diff(home));
    Ok((ranges, answer.map(|(place, summary)| (vec![place], summary))))
}

/// Tries the value midway between the one at `index` and the one before.
fn split(lab: &mut Lab, scanned: &mut Vec<(u64, bool)>, index: usize) -> Result<(), Halt> {
    let middle = scanned[index - 1].0.midpoint(scanned[index].0);
    scanned.insert(index, (middle, lab.passes(&[middle])?));
    Ok(())
}

/// An edge may have passed by luck, so it moves toward `other`, in growing steps, until fresh runs confirm it.
fn confirm_inward(lab: &mut Lab, mut edge: u64, other: u64) -> Result<Option<(u64, Summary)>, Halt> {
    let mut step = lab.knobs[0].resolution;
    loop {
        if let Some(summary) = lab.confirm(&[edge])? {
            return Ok(Some((edge, summary)));
        }
        if edge == other {
            return Ok(None);
        }
        edge = if edge < other { other.min(edge.saturating_add(step)) } else { other.max(edge.saturating_sub(step)) };
        step = step.saturating_mul(2);
    }
}
