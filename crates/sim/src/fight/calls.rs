//! Calls for help (T12), which go one step: those who answer one make none.

use aggro_rules::units::Ticks;

use super::Fight;
use crate::encounter::{ActorId, Role};
use crate::event::Event;
use crate::words::State;

impl Fight<'_> {
    /// For a creature that has just engaged.
    pub(super) fn note_call(&mut self, id: ActorId) {
        let creature = &self.actors[id];
        if creature.kind.calls_for_help.is_some()
            && creature.called_at.is_none_or(|called| called + Ticks::ONE != self.now)
        {
            self.callers.push(id);
        }
    }

    fn answers_calls(&self, id: ActorId) -> bool {
        self.actors[id].state == State::Idle && !matches!(self.actors[id].kind.role, Role::Journey(_))
    }

    /// After all have decided.
    #[inline]
    pub(super) fn answer_calls(&mut self) {
        if !self.callers.is_empty() {
            self.answer_callers();
        }
    }

    fn answer_callers(&mut self) {
        for caller in std::mem::take(&mut self.callers) {
            let (Some(radius), target) = (self.actors[caller].kind.calls_for_help, self.actors[caller].target) else {
                continue;
            };
            self.for_each_creature(|fight, helper| {
                if target.is_some() && fight.answers_calls(helper) && fight.sees_within(caller, helper, radius) {
                    fight.actors[helper].called_at = Some(fight.now);
                    fight.log.detail(|| Event::Called {
                        creature: fight.actors[helper].name,
                        by: fight.actors[caller].name,
                    });
                    fight.list_attacker(target, helper);
                }
            });
        }
    }
}
