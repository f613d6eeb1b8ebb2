//! The events of the tick being played.

use crate::event::{Event, Watch};

#[derive(Clone)]
pub(in crate::fight) struct EventLog {
    watch: Watch,
    events: Vec<Event>,
}

impl EventLog {
    pub(super) fn new(watch: Watch) -> Self {
        Self { watch, events: Vec::new() }
    }

    pub(super) fn events(&self) -> &[Event] {
        &self.events
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        if !self.events.is_empty() {
            self.events.clear();
        }
    }

    /// The caller first asks whether the event is wanted, so that an unwatched run builds none.
    #[cold]
    #[inline(never)]
    pub(in crate::fight) fn push(&mut self, event: Event) {
        self.events.push(event);
    }

    #[inline]
    pub(super) fn wants_major(&self) -> bool {
        self.watch >= Watch::Major
    }

    #[inline]
    pub(in crate::fight) fn wants_details(&self) -> bool {
        self.watch >= Watch::Details
    }

    #[inline]
    pub(in crate::fight) fn wants_positional_threat(&self) -> bool {
        self.watch == Watch::Everything
    }
}
