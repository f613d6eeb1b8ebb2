//! One alarm for each creature. The alarms are kept in creature order, so those that are due are found by running
//! along one list.

use aggro_rules::units::Ticks;

use crate::encounter::{ActorId, IdVec, fill_slot};

/// The place of a creature that has been removed.
const NOWHERE: usize = usize::MAX;

/// How many alarms are tested at once.
const FEW: usize = 16;

/// A tick in 32 bits, of which the processor compares several at once. No run is long enough to reach the largest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Alarm(i32);

impl Alarm {
    const OFF: Self = Self(i32::MAX);

    #[inline]
    fn at(tick: Ticks) -> Self {
        tick.get().try_into().map_or(Self::OFF, Self)
    }

    #[inline]
    fn tick(self) -> Ticks {
        if self == Self::OFF { Ticks::NEVER } else { Ticks::new(self.0 as u64) }
    }
}

#[derive(Clone, Default)]
pub(super) struct Alarms {
    /// The tick that each alarm is set for. It is padded with alarms that are off, since a search reads [`FEW`] at a time.
    ticks: Vec<Alarm>,
    /// The creature that each alarm belongs to. A removed creature leaves a gap, until [`Self::close_gaps`] runs.
    owners: Vec<Option<ActorId>>,
    gaps: usize,
    /// Where each creature's alarm is in the two lists above.
    indices: IdVec<ActorId, usize>,
    /// No alarm is set for a tick before this one.
    earliest: Ticks,
}

impl Alarms {
    /// Adds an alarm, not yet set, for a creature that comes last in creature order.
    pub(super) fn add(&mut self, id: ActorId) {
        // Members have no alarms here, but their slots come before the first creature's.
        if self.indices.len() < id.index() {
            self.indices.resize(id.index(), NOWHERE);
        }
        fill_slot(&mut self.indices, id, self.owners.len());
        self.owners.push(Some(id));
        self.ticks.resize(self.owners.len() + FEW - 1, Alarm::OFF);
    }

    /// This may move the other alarms, so it must not be called while [`Self::next_standing`] is running along them.
    pub(super) fn remove(&mut self, id: ActorId) {
        let index = std::mem::replace(&mut self.indices[id], NOWHERE);
        self.ticks[index] = Alarm::OFF;
        self.owners[index] = None;
        self.gaps += 1;
        if self.gaps > self.owners.len() / 8 {
            self.close_gaps();
        }
    }

    fn close_gaps(&mut self) {
        let mut is_owned = self.owners.iter().map(Option::is_some);
        self.ticks.retain(|_| is_owned.next() != Some(false));
        self.owners.retain(Option::is_some);
        for (index, &id) in self.owners.iter().flatten().enumerate() {
            self.indices[id] = index;
        }
        self.gaps = 0;
    }

    pub(super) fn get(&self, id: ActorId) -> Ticks {
        self.ticks.get(self.indices[id]).map_or(Ticks::NEVER, |alarm| alarm.tick())
    }

    /// Does nothing for a creature that has been removed.
    #[inline]
    pub(super) fn set(&mut self, id: ActorId, tick: Ticks) {
        if let Some(alarm) = self.ticks.get_mut(self.indices[id]) {
            *alarm = Alarm::at(tick);
            self.earliest = self.earliest.min(tick);
        }
    }

    #[inline(always)]
    pub(super) fn bring_forward(&mut self, id: ActorId, tick: Ticks) {
        if self.ticks.get(self.indices[id]).is_some_and(|&alarm| Alarm::at(tick) < alarm) {
            self.set(id, tick);
        }
    }

    /// A lower bound on the earliest alarm. The bound is recomputed once `now` has reached it, so a result of `now` or
    /// earlier is exact.
    #[inline]
    pub(super) fn earliest(&mut self, now: Ticks) -> Ticks {
        if self.earliest <= now {
            self.earliest = self.ticks[..self.owners.len()]
                .iter()
                .fold(Alarm::OFF, |least, alarm| Alarm(least.0.min(alarm.0)))
                .tick();
        }
        self.earliest
    }

    /// Searches from the index `index` for a standing creature whose alarm is due, and moves `index` past it. A due
    /// alarm of a creature that is down or gone is turned off.
    #[inline(always)]
    pub(super) fn next_standing(
        &mut self,
        index: &mut usize,
        now: Ticks,
        stands: impl Fn(ActorId) -> bool,
    ) -> Option<ActorId> {
        loop {
            let found = self.first_due_from(*index, now)?;
            *index = found + 1;
            let id = self.owners[found]?;
            if stands(id) {
                return Some(id);
            }
            self.ticks[found] = Alarm::OFF;
        }
    }

    #[inline(always)]
    fn first_due_from(&self, mut index: usize, now: Ticks) -> Option<usize> {
        if self.earliest > now {
            return None;
        }
        let now = Alarm::at(now);
        let is_due = |alarm: &Alarm| alarm.0 <= now.0;
        // With no way out in the middle of a few, the compiler tests them all at once.
        for few in self.ticks.get(index..)?.as_chunks::<FEW>().0 {
            if few.iter().fold(false, |any, alarm| any | is_due(alarm)) {
                return Some(index + first_due_of(few, now));
            }
            index += FEW;
        }
        None
    }
}

#[inline(never)]
fn first_due_of(few: &[Alarm; FEW], now: Alarm) -> usize {
    few.iter().position(|&alarm| alarm <= now).unwrap_or_default()
}
