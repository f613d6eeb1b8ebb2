//! A tick for each creature, kept in creature order so that those due are found by running along one list.

use aggro_rules::units::Ticks;

use crate::encounter::ActorId;

#[derive(Clone, Default)]
pub(super) struct Alarms {
    ticks: Vec<Ticks>,
    /// Whose each is. The fallen leave gaps, which are closed once there are many.
    owners: Vec<Option<ActorId>>,
    gaps: usize,
    /// By slot: where its tick is.
    places: Vec<usize>,
    /// None is set before this.
    earliest: Ticks,
}

impl Alarms {
    /// For a creature that comes last in creature order.
    pub(super) fn add(&mut self, id: ActorId) {
        self.places.resize(self.places.len().max(id.index() + 1), usize::MAX);
        self.places[id] = self.ticks.len();
        self.ticks.push(Ticks::NEVER);
        self.owners.push(Some(id));
    }

    /// Not while those due are being visited.
    pub(super) fn remove(&mut self, id: ActorId) {
        let place = std::mem::replace(&mut self.places[id], usize::MAX);
        (self.ticks[place], self.owners[place]) = (Ticks::NEVER, None);
        self.gaps += 1;
        if self.gaps > self.ticks.len() / 8 {
            let mut is_owned = self.owners.iter().map(Option::is_some);
            self.ticks.retain(|_| is_owned.next() == Some(true));
            self.owners.retain(Option::is_some);
            self.owners.iter().flatten().enumerate().for_each(|(place, &id)| self.places[id] = place);
            self.gaps = 0;
        }
    }

    /// Does nothing for one that has been removed.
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

    /// No later than the first alarm, and after `now` if that is.
    #[inline]
    pub(super) fn earliest(&mut self, now: Ticks) -> Ticks {
        if self.earliest <= now {
            self.earliest = self.ticks.iter().copied().min().unwrap_or(Ticks::NEVER);
        }
        self.earliest
    }

    /// The first creature from place `first` on whose tick has come, and its place.
    #[inline(always)]
    pub(super) fn next_due(&self, first: usize, now: Ticks) -> Option<(usize, ActorId)> {
        if self.earliest > now {
            return None;
        }
        let is_due = |tick: &Ticks| *tick <= now;
        // Eight at a time halves the cost of a horde's list.
        let mut start = first;
        while self.ticks.get(start..start + 8).is_some_and(|few| !few.iter().any(is_due)) {
            start += 8;
        }
        let place = start + self.ticks[start..].iter().position(is_due)?;
        Some((place, self.owners[place]?))
    }
}
