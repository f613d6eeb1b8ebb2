//! Several paths: the passing point nearest the present values.

use super::lab::Lab;
use super::ranges::Answer;
use crate::halt::Halt;

/// About how many points the first grid has.
const NOISY_GRID: u64 = 300;
const QUIET_GRID: u64 = 5000;
/// Bounds the creep along an edge that runs almost square to the way home.
const MOST_MOVES_A_STEP: usize = 8;

/// Tries the whole of the first grid, as the best fit to a recording may lie anywhere.
pub(super) fn scan(lab: &mut Lab) -> Result<(), Halt> {
    if lab.knobs.len() > 1 {
        for places in grid(lab).0 {
            lab.passes(&places)?;
        }
    }
    Ok(())
}

/// Nearest first, and how many places it has on a side.
fn grid(lab: &Lab) -> (Vec<Vec<u64>>, u64) {
    let (paths, most) = (lab.knobs.len() as u32, if lab.is_noisy || lab.is_fitting { NOISY_GRID } else { QUIET_GRID });
    let side = (3..).take_while(|side: &u64| side.pow(paths) <= most).last().unwrap_or(3);
    let mut grid = product(lab.knobs.iter().map(|knob| knob.spaced(side)).collect());
    sort_by_remoteness(lab, &mut grid);
    (grid, side)
}

pub(super) fn search(lab: &mut Lab) -> Result<Answer, Halt> {
    let (grid, side) = grid(lab);
    for start in grid {
        if lab.passes(&start)? {
            for places in approach(lab, start, side)?.into_iter().rev() {
                if let Some(summary) = lab.confirm(&places)? {
                    return Ok(Some((places, summary)));
                }
            }
        }
    }
    Ok(None)
}

/// Moves from a passing point to ever nearer passing neighbours, in steps that halve. Gives the whole trail.
fn approach(lab: &mut Lab, start: Vec<u64>, side: u64) -> Result<Vec<Vec<u64>>, Halt> {
    let mut steps: Vec<_> = lab.knobs.iter().map(|knob| knob.last / (side - 1)).collect();
    let mut trail = vec![start];
    loop {
        let is_finest = steps.iter().zip(&lab.knobs).all(|(&step, knob)| step / 2 <= knob.resolution);
        steps.iter_mut().zip(&lab.knobs).for_each(|(step, knob)| *step = (*step / 2).max(knob.resolution));
        for _ in 0..MOST_MOVES_A_STEP {
            let Some(nearer) = nearer_neighbour(lab, &trail[trail.len() - 1], &steps)? else { break };
            trail.push(nearer);
        }
        if is_finest {
            return Ok(trail);
        }
    }
}

fn nearer_neighbour(lab: &mut Lab, here: &[u64], steps: &[u64]) -> Result<Option<Vec<u64>>, Halt> {
    let around = here.iter().zip(steps).zip(&lab.knobs).map(|((&place, &step), knob)| {
        vec![place.saturating_sub(step), place, knob.last.min(place.saturating_add(step))]
    });
    let mut neighbours = product(around.collect());
    neighbours.retain(|places| lab.remoteness(places) < lab.remoteness(here));
    sort_by_remoteness(lab, &mut neighbours);
    for places in neighbours {
        if lab.passes(&places)? {
            return Ok(Some(places));
        }
    }
    Ok(None)
}

fn sort_by_remoteness(lab: &Lab, points: &mut [Vec<u64>]) {
    points.sort_by(|one, other| lab.remoteness(one).total_cmp(&lab.remoteness(other)));
}

fn product(axes: Vec<Vec<u64>>) -> Vec<Vec<u64>> {
    axes.iter().fold(vec![Vec::new()], |points, axis| {
        points.iter().flat_map(|point| axis.iter().map(move |&place| [&point[..], &[place]].concat())).collect()
    })
}
