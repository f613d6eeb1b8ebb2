//! What has happened at least once, so that a batch can warn of what never did.

use crate::encounter::{ActorId, Encounter, KindId, LineId};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    /// By declared actor.
    pub engaged: Vec<bool>,
    pub kinds: Vec<KindCoverage>,
    /// By line: whether it reached a recipient.
    pub lines: Vec<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KindCoverage {
    pub engaged: bool,
    /// By ability.
    pub used: Vec<bool>,
    /// A cast kept it from walking.
    pub held: bool,
    /// It walked after that.
    pub freed: bool,
}

impl Coverage {
    pub fn new(encounter: &Encounter) -> Self {
        let kinds = encounter
            .kinds
            .iter()
            .map(|kind| KindCoverage { used: vec![false; kind.abilities.len()], ..Default::default() });
        Self {
            engaged: vec![false; encounter.declared.len()],
            kinds: kinds.collect(),
            lines: vec![false; encounter.script.len()],
        }
    }

    /// Adds another run of the same encounter.
    pub fn add(&mut self, other: &Self) {
        let join = |own: &mut [bool], other: &[bool]| own.iter_mut().zip(other).for_each(|(own, other)| *own |= other);
        join(&mut self.engaged, &other.engaged);
        join(&mut self.lines, &other.lines);
        for (own, other) in self.kinds.iter_mut().zip(&other.kinds) {
            join(&mut own.used, &other.used);
            own.engaged |= other.engaged;
            own.held |= other.held;
            own.freed |= other.freed;
        }
    }

    pub(super) fn note_engaged(&mut self, id: ActorId, kind: KindId) {
        self.engaged.get_mut(id.index()).into_iter().for_each(|engaged| *engaged = true);
        self.kinds[kind].engaged = true;
    }

    #[inline]
    pub(super) fn note_use(&mut self, kind: KindId, ability: usize) {
        self.kinds[kind].used[ability] = true;
    }

    pub(super) fn note_line(&mut self, line: LineId) {
        self.lines[line] = true;
    }

    #[inline]
    pub(super) fn note_urge_to_walk(&mut self, kind: KindId, is_casting: bool) {
        let kind = &mut self.kinds[kind];
        kind.held |= is_casting;
        kind.freed |= kind.held && !is_casting;
    }
}
