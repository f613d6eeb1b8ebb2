//! Where an action stands, which decides what its words mean and what its effects need.

use aggro_sim::encounter::{DirectorId, KindId, Stimulus};

use crate::cast::Cast;
use crate::expr::Bindings;

/// A list of kinds holds those that an actor may be of. It is empty if nothing is known, as for the wearer of a tag.
#[derive(Clone, Default)]
pub(super) struct Stance {
    /// Who does the effects; `None` for the environment and for a director.
    pub(super) doers: Option<Vec<KindId>>,
    /// `self`: the doer, except that in a reaction it is the owner.
    pub(super) own: Option<Vec<KindId>>,
    /// The director that is the `who` of a line.
    pub(super) director: Option<DirectorId>,
    /// The event of a reaction.
    pub(super) event: Option<Stimulus>,
    pub(super) is_in_tag: bool,
    pub(super) copy: Option<u32>,
}

impl Stance {
    /// For an action that an actor of these kinds does as `self`.
    pub(super) fn of(kinds: Vec<KindId>) -> Self {
        Self { doers: Some(kinds.clone()), own: Some(kinds), ..Self::default() }
    }

    /// For something in the record of one kind of actor.
    pub(super) fn of_kind(cast: &Cast, kind: KindId) -> Self {
        Self { copy: Some(cast.drafts[kind].copy), ..Self::of(vec![kind]) }
    }

    pub(super) fn own_kinds(&self) -> &[KindId] {
        self.own.as_deref().unwrap_or_default()
    }

    /// For a condition, in which `it` is of these kinds, or means nothing.
    pub(super) fn bindings(&self, cast: &Cast, it: Option<&[KindId]>) -> Bindings {
        let (own, it) = (self.own.as_ref().map(|kinds| cast.sides(kinds)), it.map(|kinds| cast.sides(kinds)));
        Bindings { own, it, event: self.event, is_in_tag: self.is_in_tag, copy: None }
    }
}
