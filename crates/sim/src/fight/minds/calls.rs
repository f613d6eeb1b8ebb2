//! Calls for help (T12). A call goes one step only: a creature that answers one makes none of its own.

use aggro_rules::units::Ticks;

use crate::encounter::{ActorId, IdVec, Role, fill_slot};
use crate::fight::stage::Stage;
use crate::words::State;

#[derive(Clone, Default)]
pub(super) struct Calls {
    /// The creatures that call for help on this tick.
    callers: Vec<ActorId>,
    /// When each creature last answered a call.
    answered_at: IdVec<ActorId, Option<Ticks>>,
}

impl Calls {
    pub(super) fn add_actor(&mut self, id: ActorId) {
        fill_slot(&mut self.answered_at, id, None);
    }

    /// Makes a creature that has just engaged call for help, if its kind does. One that answered a call on the previous
    /// tick has engaged because of that call, and makes none of its own.
    pub(super) fn note_engaged(&mut self, stage: &Stage, id: ActorId) {
        let is_answering = self.answered_at[id].is_some_and(|answered| answered + Ticks::ONE == stage.now());
        if stage.actor(id).kind.calls_for_help.is_some() && !is_answering {
            self.callers.push(id);
        }
    }

    /// Finds who hears this tick's calls, and hands each caller and helper to `join_in`.
    #[inline]
    pub(super) fn answer(&mut self, stage: &mut Stage, join_in: impl FnMut(&mut Stage, ActorId, ActorId)) {
        if !self.callers.is_empty() {
            self.answer_callers(stage, join_in);
        }
    }

    #[inline(never)]
    fn answer_callers(&mut self, stage: &mut Stage, mut join_in: impl FnMut(&mut Stage, ActorId, ActorId)) {
        let answers_calls = |&id: &ActorId| {
            stage.actor(id).state == State::Idle && !matches!(stage.actor(id).kind.role, Role::Journey(_))
        };
        let idle: Vec<_> = stage.creatures().iter().copied().filter(answers_calls).collect();
        for caller in std::mem::take(&mut self.callers) {
            let actor = stage.actor(caller);
            let Some(radius) = actor.kind.calls_for_help.filter(|_| actor.target.is_some()) else { continue };
            for &helper in &idle {
                if stage.sees_within(caller, helper, radius) {
                    self.answered_at[helper] = Some(stage.now());
                    join_in(stage, caller, helper);
                }
            }
        }
    }
}
