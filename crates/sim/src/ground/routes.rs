//! Whole paths to goals that never move, such as waypoints. Like distance fields they are a cache, but a path is
//! thousands of times smaller than the field that it was read from. So all threads can keep them all, for every run.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::{Cell, Walker};

/// When the paths have this many cells in all, they are thrown away. That takes walkers whose starts depend on the
/// dice.
const MAX_CELLS: usize = 4 << 20;
/// What keeping one path costs, as a number of cells.
const OVERHEAD: usize = 32;

/// The cells from a start to a goal, both included. It is empty if there is no way.
pub(crate) type Route = Arc<[Cell]>;

/// The routes of one map.
#[derive(Default)]
pub struct Routes(Mutex<Known>);

#[derive(Default)]
struct Known {
    /// By the walker, the start and the goal.
    routes: BTreeMap<(Walker, Cell, Cell), Arc<OnceLock<Route>>>,
    cells: usize,
}

impl Routes {
    /// Calls `trace` only if no thread has this route or is working it out.
    pub(super) fn get(&self, walker: Walker, from: Cell, to: Cell, trace: impl FnOnce() -> Route) -> Route {
        let slot = self.known().routes.entry((walker, from, to)).or_default().clone();
        let trace_and_count = || {
            let (route, mut known) = (trace(), self.known());
            known.cells += route.len() + OVERHEAD;
            if known.cells > MAX_CELLS {
                *known = Known::default();
            }
            route
        };
        slot.get_or_init(trace_and_count).clone()
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A route, and how far along it one walker has come.
#[derive(Clone)]
pub(crate) struct Progress {
    route: Route,
    index: usize,
}

impl Progress {
    pub(crate) fn at_start_of(route: Route) -> Self {
        Self { route, index: 0 }
    }

    /// The cell that follows `cell` on the way to `goal`, or `goal` itself at the end. It is `None` if the route leads
    /// elsewhere, or if the walker has left it.
    pub(crate) fn next_after(&mut self, cell: Cell, goal: Cell) -> Option<Cell> {
        self.route.last().filter(|&&last| last == goal)?;
        self.index += self.route[self.index..].iter().take(2).position(|&ahead| ahead == cell)?;
        Some(self.route.get(self.index + 1).copied().unwrap_or(goal))
    }
}
