//! `repeat`: the same roll, landed again at intervals (A6).

use aggro_rules::units::Ticks;

use super::Fight;
use super::effects::{Action, Roll};
use crate::encounter::{ActorId, Outcome};

#[derive(Clone, Default)]
pub(super) struct Pulses<'e> {
    /// Oldest first. One with none left stays until the next sweep, so that landing one never moves the others.
    pending: Vec<Pulse<'e>>,
    /// None is due before this tick.
    next: Ticks,
}

#[derive(Clone, Copy)]
struct Pulse<'e> {
    action: Action<'e>,
    recipient: ActorId,
    roll: Roll,
    due: Ticks,
    every: Ticks,
    left: u32,
}

impl Pulses<'_> {
    #[inline]
    pub(super) fn next(&self) -> Ticks {
        self.next
    }

    pub(super) fn cancel_on(&mut self, recipient: ActorId) {
        self.pending.iter_mut().filter(|pulse| pulse.recipient == recipient).for_each(|pulse| pulse.left = 0);
    }

    pub(super) fn has_any_from(&self, who: ActorId) -> bool {
        self.pending.iter().any(|pulse| pulse.left > 0 && pulse.action.who == Some(who))
    }
}

impl<'e> Fight<'e> {
    #[inline]
    pub(super) fn start_pulses(&mut self, action: Action<'e>, recipient: ActorId, mut roll: Roll) {
        let Some(repeat) = action.effects.repeat else { return };
        let Pulses { pending, next } = &mut self.pulses;
        pending
            .retain(|old| (old.action.who, old.action.cause, old.recipient) != (action.who, action.cause, recipient));
        roll.outcome = Outcome::default();
        let due = self.now + repeat.every;
        pending.push(Pulse { action, recipient, roll, due, every: repeat.every, left: repeat.times });
        *next = due.min(*next);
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
                let Pulse { action, recipient, roll, .. } = *pulse;
                self.land_health(action, recipient, roll);
            }
        }
        self.pulses.pending.retain(|pulse| pulse.left > 0);
        self.pulses.next = self.pulses.pending.iter().map(|pulse| pulse.due).min().unwrap_or(Ticks::NEVER);
    }
}
