//! The faulty values that decoding has left out. Their absence is no further error, but only where they were.

use std::collections::BTreeSet;

use crate::location::Span;

#[derive(Clone, Debug, Default)]
pub(crate) struct Pruned {
    /// The name of the field that is now absent.
    pub(crate) field: String,
    /// The places of the record that held it and of that record's parts, which layers may have written in many files.
    pub(crate) neighbours: Vec<Span>,
    /// Every name and text in the value, since it may have been what gave one of them a meaning.
    pub(crate) words: BTreeSet<String>,
}

impl Pruned {
    pub(super) fn was_beside(&self, place: Span) -> bool {
        self.neighbours.iter().any(|neighbour| neighbour.contains(place))
    }
}
