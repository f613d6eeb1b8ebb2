//! References to actors that stay safe from one tick to the next, when a fallen spawn's slot may get a new owner.

use crate::encounter::{ActorId, IdVec, Name};

/// An actor's slot, with the name that tells whether the actor still has it. `Stage::resolve` checks that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::fight) struct Handle {
    pub(super) id: ActorId,
    pub(in crate::fight) name: Name,
}

/// State that few actors ever have. It is made when first asked for, so the others cost nothing.
#[derive(Clone)]
pub(in crate::fight) struct OnDemand<T>(IdVec<ActorId, Option<(Name, T)>>);

impl<T> Default for OnDemand<T> {
    fn default() -> Self {
        Self(IdVec::new())
    }
}

impl<T: Default> OnDemand<T> {
    pub(in crate::fight) fn of(&mut self, Handle { id, name }: Handle) -> &mut T {
        if self.0.len() <= id.index() {
            self.0.resize_with(id.index() + 1, || None);
        }
        let slot = &mut self.0[id];
        slot.take_if(|(owner, _)| *owner != name);
        &mut slot.get_or_insert_with(|| (name, T::default())).1
    }
}
