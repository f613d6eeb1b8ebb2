//! What ends a run with an error, so that no scenario can take endless time or memory.

use aggro_rules::units::Ticks;

use crate::encounter::Cause;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// Too many creatures stand at once.
    Standing,
    /// Too many creatures have been spawned in all.
    Spawned,
    /// Too many creatures have been spawned on one tick, in an encounter with reactions (R3).
    SpawnedAtOnce,
    /// Reactions and `then`s have landed too often on one tick.
    Landings,
    /// Too many delayed reactions are waiting at once.
    Delayed,
    /// A member on a ledge spawned a creature there, where no creature can stand.
    Ledge,
}

impl Limit {
    pub const MAX_STANDING: u32 = 20_000;
    pub const MAX_SPAWNED: u32 = 1_000_000;
    pub const MAX_SPAWNED_AT_ONCE: u32 = 20_000;
    pub const MAX_LANDINGS: u32 = 1_000_000;
    pub const MAX_DELAYED: u32 = 1_000_000;
}

/// A limit that a run has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overrun {
    pub limit: Limit,
    /// The reaction that passed it, or the action whose `then` did.
    pub culprit: Option<Cause>,
}

/// A count that starts again on each tick.
#[derive(Clone, Copy, Default)]
pub(in crate::fight) struct CountOfTick {
    tick: Ticks,
    count: u32,
}

impl CountOfTick {
    /// Returns the tick's count so far.
    pub(in crate::fight) fn add(&mut self, more: usize, now: Ticks) -> u32 {
        let before = if self.tick == now { self.count } else { 0 };
        *self = Self { tick: now, count: before.saturating_add(more as u32) };
        self.count
    }
}
