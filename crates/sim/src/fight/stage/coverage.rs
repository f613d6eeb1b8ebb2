//! What has happened at least once in a run, so that a batch can warn of what never did.

use crate::encounter::{ActorId, Encounter, IdVec, KindId, LineId, ReactionId};
use crate::reasons::Response;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    /// Whether each declared actor has engaged.
    pub engaged: IdVec<ActorId, bool>,
    pub kinds: IdVec<KindId, KindCoverage>,
    /// Whether each line has reached a recipient.
    pub lines: IdVec<LineId, bool>,
    pub reactions: IdVec<ReactionId, Reach>,
}

/// How near a reaction has come to happening. Each is nearer than the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    #[default]
    NoEvent,
    OwnerGone,
    WhenFailed,
    ChanceFailed,
    /// It fired, and was dropped or had not landed when the run ended.
    Delayed,
    PickedNobody,
    Landed,
}

/// What any actor of one kind has done.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KindCoverage {
    pub engaged: bool,
    /// Whether each of its abilities has been used.
    pub used: Vec<bool>,
    /// Whether it has had somewhere to go while a cast kept it still.
    pub was_held_by_cast: bool,
    /// Whether it has been free to walk after a cast had kept it still.
    pub walked_after_cast: bool,
}

impl Coverage {
    pub fn new(encounter: &Encounter) -> Self {
        let kinds = encounter
            .kinds
            .iter()
            .map(|kind| KindCoverage { used: vec![false; kind.abilities.len()], ..Default::default() });
        Self {
            engaged: vec![false; encounter.declared.len()].into(),
            kinds: kinds.collect(),
            lines: vec![false; encounter.script.len()].into(),
            reactions: vec![Reach::NoEvent; encounter.reactions.len()].into(),
        }
    }

    /// Adds another run of the same encounter.
    pub fn add(&mut self, other: &Self) {
        let join = |own: &mut [bool], other: &[bool]| own.iter_mut().zip(other).for_each(|(own, other)| *own |= other);
        join(&mut self.engaged.raw, &other.engaged.raw);
        join(&mut self.lines.raw, &other.lines.raw);
        self.reactions.iter_mut().zip(&other.reactions).for_each(|(own, other)| *own = (*own).max(*other));
        for (own, other) in self.kinds.iter_mut().zip(&other.kinds) {
            join(&mut own.used, &other.used);
            own.engaged |= other.engaged;
            own.was_held_by_cast |= other.was_held_by_cast;
            own.walked_after_cast |= other.walked_after_cast;
        }
    }

    pub(in crate::fight) fn note_engaged(&mut self, id: ActorId, kind: KindId) {
        if let Some(engaged) = self.engaged.get_mut(id) {
            *engaged = true;
        }
        self.kinds[kind].engaged = true;
    }

    #[inline(always)]
    pub(super) fn note_use(&mut self, kind: KindId, ability: usize) {
        self.kinds[kind].used[ability] = true;
    }

    pub(in crate::fight) fn note_line(&mut self, line: LineId) {
        self.lines[line] = true;
    }

    pub(in crate::fight) fn note_response(&mut self, reaction: ReactionId, response: Response) {
        let reach = match response {
            Response::CausedByReaction | Response::OnCooldown { .. } => Reach::NoEvent,
            Response::OwnerGone => Reach::OwnerGone,
            Response::WhenFailed => Reach::WhenFailed,
            Response::ChanceFailed => Reach::ChanceFailed,
            Response::Delayed { .. } | Response::Dropped => Reach::Delayed,
            Response::PickedNobody => Reach::PickedNobody,
            Response::Fired => Reach::Landed,
        };
        self.reactions[reaction] = self.reactions[reaction].max(reach);
    }

    /// Notes that an actor has somewhere to go on this tick, and whether a cast keeps it from walking.
    #[inline]
    pub(in crate::fight) fn note_wish_to_walk(&mut self, kind: KindId, is_casting: bool) {
        let kind = &mut self.kinds[kind];
        kind.was_held_by_cast |= is_casting;
        kind.walked_after_cast |= kind.was_held_by_cast && !is_casting;
    }
}
