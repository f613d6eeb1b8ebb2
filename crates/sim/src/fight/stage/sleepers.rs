//! The actors that wait for one kind of change.

use crate::encounter::{ActorId, IdVec};

#[derive(Clone, Default)]
pub(super) struct Sleepers {
    all: Vec<ActorId>,
    /// Keeps an actor that has many turns in a row from being listed for each.
    is_listed: IdVec<ActorId, bool>,
}

impl Sleepers {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    #[inline]
    pub(super) fn add(&mut self, id: ActorId) {
        if self.is_listed.len() <= id.index() {
            self.is_listed.resize(id.index() + 1, false);
        }
        if !std::mem::replace(&mut self.is_listed[id], true) {
            self.all.push(id);
        }
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<ActorId> {
        self.all.pop().inspect(|&id| self.is_listed[id] = false)
    }
}
