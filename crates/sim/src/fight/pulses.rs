//! `repeat`: the same roll, landed again at intervals (A6).

use std::collections::BTreeMap;

use aggro_rules::units::Ticks;

use super::Fight;
use super::effects::{Action, Cause, Roll};
use crate::encounter::{ActorId, Outcome};

#[derive(Clone, Default)]
pub(super) struct Pulses<'e> {
    /// Oldest first. One with none left stays until the next sweep, so that landing one never moves the others.
    pending: Vec<Pulse<'e>>,
    /// The numbers of those with any left, so that a blow to a whole horde does not search them once for each.
    numbers: BTreeMap<Key, u64>,
    /// By slot: how many with any left each actor has started.
    counts: Vec<u32>,
    started: u64,
    /// None is due before this tick.
    next: Ticks,
}

/// The recipient comes first, so that those on one actor stand together.
type Key = (ActorId, Option<ActorId>, Cause);

#[derive(Clone, Copy)]
struct Pulse<'e> {
    number: u64,
    action: Action<'e>,
    recipient: ActorId,
    roll: Roll,
    due: Ticks,
    every: Ticks,
    left: u32,
}

impl Pulse<'_> {
    fn key(&self) -> Key {
        (self.recipient, self.action.who, self.action.cause)
    }
}

impl<'e> Pulses<'e> {
    #[inline]
    pub(super) fn next(&self) -> Ticks {
        self.next
    }

    pub(super) fn has_any_from(&self, who: ActorId) -> bool {
        self.counts.get(who.index()).is_some_and(|&count| count > 0)
    }

    pub(super) fn cancel_on(&mut self, recipient: ActorId) {
        while let Some((&key, _)) = self.numbers.range((recipient, None, Cause::FIRST)..).next()
            && key.0 == recipient
        {
            self.cancel(key);
        }
    }

    fn cancel(&mut self, key @ (_, who, _): Key) {
        let Some(number) = self.numbers.remove(&key) else { return };
        if let Ok(place) = self.pending.binary_search_by_key(&number, |pulse| pulse.number) {
            self.pending[place].left = 0;
        }
        if let Some(who) = who {
            self.counts[who] -= 1;
        }
    }

    /// In place of any that the same actor has on that recipient for the same cause.
    fn add(&mut self, pulse: Pulse<'e>) {
        self.cancel(pulse.key());
        if pulse.left == 0 {
            return;
        }
        self.numbers.insert(pulse.key(), pulse.number);
        if let Some(who) = pulse.action.who {
            self.counts.resize(self.counts.len().max(who.index() + 1), 0);
            self.counts[who] += 1;
        }
        self.next = self.next.min(pulse.due);
        self.pending.push(pulse);
    }
}

impl<'e> Fight<'e> {
    #[inline]
    pub(super) fn start_pulses(&mut self, action: Action<'e>, recipient: ActorId, mut roll: Roll) {
        let Some(repeat) = action.effects.repeat else { return };
        roll.outcome = Outcome::default();
        self.pulses.started += 1;
        let (number, due) = (self.pulses.started, self.now + repeat.every);
        self.pulses.add(Pulse { number, action, recipient, roll, due, every: repeat.every, left: repeat.times });
    }

    #[inline]
    pub(super) fn land_pulses(&mut self) {
        if self.now >= self.pulses.next {
            self.land_due_pulses();
        }
    }

    fn land_due_pulses(&mut self) {
        for index in 0..self.pulses.pending.len() {
            let pulse = &mut self.pulses.pending[index];
            if pulse.due <= self.now && pulse.left > 0 {
                pulse.left -= 1;
                pulse.due += pulse.every;
                let pulse = *pulse;
                if pulse.left == 0 {
                    self.pulses.cancel(pulse.key());
                }
                self.land_health(pulse.action, pulse.recipient, pulse.roll);
            }
        }
        self.pulses.pending.retain(|pulse| pulse.left > 0);
        self.pulses.next = self.pulses.pending.iter().map(|pulse| pulse.due).min().unwrap_or(Ticks::NEVER);
    }
}
