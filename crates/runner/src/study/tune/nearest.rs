//! Several paths: the passing point nearest the present values.

use aggro_data::order::Order;

use super::ranges::Confirmed;
use super::search::Search;
use crate::halt::Halt;

/// About how many points the first grid has. `NOISY_GRID` is for costly points (several runs, or a recording to fit),
/// and `QUIET_GRID` for a single run.
const NOISY_GRID: u64 = 300;
const QUIET_GRID: u64 = 5000;
/// The most moves at one step size. Without a limit, the search could crawl for long along an edge of the passing
/// region that brings it hardly any nearer to the present values.
const MAX_MOVES_A_STEP: usize = 8;

/// Tries the whole of the first grid, as the best fit to a recording may lie anywhere.
pub(super) fn scan(search: &mut Search) -> Result<(), Halt> {
    if search.axes.len() > 1 {
        for places in grid(search).0 {
            search.passes(&places)?;
        }
    }
    Ok(())
}

/// The points to try in search of a margin beyond `edge`: those of the first grid, the nearest to the present values
/// first.
pub(super) fn beyond(search: &Search, edge: &[u64]) -> Vec<Vec<u64>> {
    grid(search).0.into_iter().filter(|places| places != edge).collect()
}

/// Returns the points of the first grid, nearest to the present values first, and how many it has along each axis.
fn grid(search: &Search) -> (Vec<Vec<u64>>, u64) {
    let (paths, most) =
        (search.axes.len() as u32, if search.is_noisy || search.is_fitting { NOISY_GRID } else { QUIET_GRID });
    let side = (3..).take_while(|side: &u64| side.pow(paths) <= most).last().unwrap_or(3);
    let mut grid = product(search.axes.iter().map(|axis| axis.spaced(side)).collect());
    sort_by_remoteness(search, &mut grid);
    (grid, side)
}

pub(super) fn search(search: &mut Search) -> Result<Confirmed, Halt> {
    let (grid, side) = grid(search);
    for start in grid {
        if search.passes(&start)? {
            for places in approach(search, start, side)?.into_iter().rev() {
                if let Some(point) = search.confirm(&places)? {
                    return Ok(Some((places, point)));
                }
            }
        }
    }
    Ok(None)
}

/// Moves from a passing point to ever nearer passing neighbours, in steps that halve. Gives the whole trail.
fn approach(search: &mut Search, start: Vec<u64>, side: u64) -> Result<Vec<Vec<u64>>, Halt> {
    let mut steps: Vec<_> = search.axes.iter().map(|axis| axis.last / (side - 1)).collect();
    let mut trail = vec![start];
    loop {
        let is_finest = steps.iter().zip(&search.axes).all(|(&step, axis)| step / 2 <= axis.resolution);
        steps.iter_mut().zip(&search.axes).for_each(|(step, axis)| *step = (*step / 2).max(axis.resolution));
        for _ in 0..MAX_MOVES_A_STEP {
            let Some(nearer) = nearer_neighbour(search, &trail[trail.len() - 1], &steps)? else { break };
            trail.push(nearer);
        }
        if is_finest {
            return Ok(trail);
        }
    }
}

fn nearer_neighbour(search: &mut Search, here: &[u64], steps: &[u64]) -> Result<Option<Vec<u64>>, Halt> {
    let around = here.iter().zip(steps).zip(&search.axes).map(|((&place, &step), axis)| {
        vec![place.saturating_sub(step), place, axis.last.min(place.saturating_add(step))]
    });
    let mut neighbours = product(around.collect());
    neighbours.retain(|places| search.remoteness(places) < search.remoteness(here));
    sort_by_remoteness(search, &mut neighbours);
    for places in neighbours {
        if search.passes(&places)? {
            return Ok(Some(places));
        }
    }
    Ok(None)
}

fn sort_by_remoteness(search: &Search, points: &mut [Vec<u64>]) {
    points.order_by(|one, other| search.remoteness(one).total_cmp(&search.remoteness(other)));
}

fn product(axes: Vec<Vec<u64>>) -> Vec<Vec<u64>> {
    axes.iter().fold(vec![Vec::new()], |points, axis| {
        points.iter().flat_map(|point| axis.iter().map(move |&place| [&point[..], &[place]].concat())).collect()
    })
}
