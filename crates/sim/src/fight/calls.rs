//! Calls for help (T12), which go one step: those who answer one make none.

use aggro_rules::units::Ticks;

use super::{Actor, Fight};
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
        let idle: Vec<_> = self.creatures().iter().copied().filter(|&id| self.answers_calls(id)).collect();
        for caller in std::mem::take(&mut self.callers) {
            let Actor { name: by, kind, target, .. } = self.actors[caller];
            let Some(radius) = kind.calls_for_help.filter(|_| target.is_some()) else { continue };
            for &helper in &idle {
                if self.sees_within(caller, helper, radius) {
                    self.actors[helper].called_at = Some(self.now);
                    self.log.detail(|| Event::Called { creature: self.actors[helper].name, by });
                    self.list_attacker(target, helper);
                }
            }
        }
    }
}
