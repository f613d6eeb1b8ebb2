//! One alarm for each creature. The alarms are kept in creature order, so those that are due are found by running
//! along one list.

use aggro_rules::units::Ticks;

use crate::encounter::{ActorId, IdVec, fill_slot};

/// The place of a creature that has been removed.
const NOWHERE: usize = usize::MAX;

#[derive(Clone, Default)]
pub(super) struct Alarms {
    /// The tick that each alarm is set for.
    ticks: Vec<Ticks>,
    /// The creature that each alarm belongs to. A removed creature leaves a gap, and gaps are closed once there are many.
    owners: Vec<Option<ActorId>>,
    gaps: usize,
    /// Where each creature's alarm is in the two lists above.
    places: IdVec<ActorId, usize>,
    /// No alarm is set for a tick before this one.
    earliest: Ticks,
}

impl Alarms {
    /// Adds an alarm, not yet set, for a creature that comes last in creature order.
    pub(super) fn add(&mut self, id: ActorId) {
        // Members have no alarms here, but their slots come before the first creature's.
        if self.places.len() < id.index() {
            self.places.resize(id.index(), NOWHERE);
        }
        fill_slot(&mut self.places, id, self.ticks.len());
        self.ticks.push(Ticks::NEVER);
        self.owners.push(Some(id));
    }

    /// This may move the other alarms, so it must not be called while [`Self::next_standing`] is running along them.
    pub(super) fn remove(&mut self, id: ActorId) {
        let place = std::mem::replace(&mut self.places[id], NOWHERE);
        self.ticks[place] = Ticks::NEVER;
        self.owners[place] = None;
        self.gaps += 1;
        if self.gaps > self.ticks.len() / 8 {
            self.close_gaps();
        }
    }

    fn close_gaps(&mut self) {
        let mut is_owned = self.owners.iter().map(Option::is_some);
        self.ticks.retain(|_| is_owned.next() == Some(true));
        self.owners.retain(Option::is_some);
        for (place, &id) in self.owners.iter().flatten().enumerate() {
            self.places[id] = place;
        }
        self.gaps = 0;
    }

    /// Does nothing for a creature that has been removed.
    #[inline]
    pub(super) fn set(&mut self, id: ActorId, tick: Ticks) {
        if let Some(alarm) = self.ticks.get_mut(self.places[id]) {
            *alarm = tick;
            self.earliest = self.earliest.min(tick);
        }
    }

    #[inline]
    pub(super) fn bring_forward(&mut self, id: ActorId, tick: Ticks) {
        if self.ticks.get(self.places[id]).is_some_and(|&alarm| tick < alarm) {
            self.set(id, tick);
        }
    }

    /// A tick that no alarm comes before. It may be too early, but is only `now` or earlier if an alarm really is.
    #[inline]
    pub(super) fn earliest(&mut self, now: Ticks) -> Ticks {
        if self.earliest <= now {
            self.earliest = self.ticks.iter().copied().min().unwrap_or(Ticks::NEVER);
        }
        self.earliest
    }

    /// The first standing creature from `place` on whose alarm is due. It moves `place` past that creature, and turns
    /// off the alarms of the fallen on the way.
    #[inline(always)]
    pub(super) fn next_standing(
        &mut self,
        place: &mut usize,
        now: Ticks,
        stands: impl Fn(ActorId) -> bool,
    ) -> Option<ActorId> {
        loop {
            let found = self.first_due_from(*place, now)?;
            *place = found + 1;
            let id = self.owners[found]?;
            if stands(id) {
                return Some(id);
            }
            self.ticks[found] = Ticks::NEVER;
        }
    }

    #[inline(always)]
    fn first_due_from(&self, mut place: usize, now: Ticks) -> Option<usize> {
        if self.earliest > now {
            return None;
        }
        let is_due = |tick: &Ticks| *tick <= now;
        // Passing over eight alarms at a time halves the cost of a horde's list.
        while self.ticks.get(place..place + 8).is_some_and(|few| !few.iter().any(is_due)) {
            place += 8;
        }
        Some(place + self.ticks[place..].iter().position(is_due)?)
    }
}
