//! One action, and from whose point of view it is done.

use crate::encounter::{ActorId, Cause, Effects};
use crate::fight::evaluate::Scope;
use crate::fight::stage::Occasion;
use crate::fight::world::World;

/// One landing of an ability, one firing of a line for one `who`, one reaction, or a `then` of any of those.
#[derive(Clone, Copy)]
pub(in crate::fight) struct Action<'e> {
    /// `None` when the environment or a director acts.
    pub(in crate::fight) who: Option<ActorId>,
    pub(in crate::fight) effects: &'e Effects,
    pub(in crate::fight) cause: Cause,
}

/// What the words of an action's selectors and expressions mean.
#[derive(Clone, Copy)]
pub(in crate::fight) struct Viewpoint<'a> {
    /// `self`: the doer, except that in a reaction it is the owner.
    pub(super) own: Option<ActorId>,
    pub(super) occasion: &'a Occasion,
    /// A Journey creature's abilities may mean another by `"target"` than a line does (J5).
    pub(super) is_ability: bool,
}

impl<'a> Viewpoint<'a> {
    #[inline(always)]
    pub(in crate::fight) fn of(own: Option<ActorId>) -> Self {
        Self { own, occasion: Occasion::NONE, is_ability: false }
    }

    #[inline(always)]
    pub(super) fn of_ability(user: ActorId) -> Self {
        Self { is_ability: true, ..Self::of(Some(user)) }
    }

    #[inline(always)]
    pub(in crate::fight) fn scope<'e>(self, world: &'a World<'e>, it: Option<ActorId>) -> Scope<'a, 'e> {
        Scope::new(world, self.own, it).on(self.occasion)
    }

    /// What the selector `"target"` means.
    #[inline(always)]
    pub(super) fn target(self, world: &World) -> Option<ActorId> {
        let own = self.own?;
        if self.is_ability {
            world.minds.journey.ability_target(&world.stage, own)
        } else {
            world.stage.actor(own).target
        }
    }
}
