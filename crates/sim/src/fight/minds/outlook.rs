//! The answers that a threat table needs about distance, sight and reach.

use aggro_rules::Member;
use aggro_rules::threat::Surroundings;
use aggro_rules::units::Distance;
use smallvec::SmallVec;

use crate::encounter::{ActorId, Encounter, IdVec};
use crate::fight::stage::Actor;
use crate::words::State;

/// The party as one creature finds it.
pub(in crate::fight) struct Outlook<'a, 'e> {
    encounter: &'e Encounter,
    creature: &'a Actor<'e>,
    party: &'a [Actor<'e>],
}

impl<'a, 'e> Outlook<'a, 'e> {
    #[inline]
    pub(in crate::fight) fn new(
        encounter: &'e Encounter,
        actors: &'a IdVec<ActorId, Actor<'e>>,
        creature: ActorId,
    ) -> Self {
        Self { encounter, creature: &actors[creature], party: &actors.raw[..encounter.members.into()] }
    }
}

impl Surroundings for Outlook<'_, '_> {
    #[inline]
    fn seen_within(&self, radius: Distance) -> impl Iterator<Item = Member> {
        let from = self.creature.pos;
        let mut seen: SmallVec<[Member; 16]> = SmallVec::new();
        for (member, actor) in self.encounter.party().zip(self.party) {
            if actor.stands() && self.creature.sees_within(&self.encounter.ground, actor, radius) {
                seen.push(member);
            }
        }
        seen.sort_by_key(|member| (self.party[member.index()].pos - from).length_squared());
        seen.into_iter()
    }

    #[inline]
    fn is_within(&self, member: Member, radius: Distance) -> bool {
        self.creature.pos.is_within(self.party[member.index()].pos, radius)
    }

    #[inline]
    fn can_reach(&self, member: Member) -> bool {
        self.party[member.index()].is_in_reach_of(self.creature)
    }

    #[inline]
    fn is_home_within(&self, radius: Distance) -> bool {
        // A hunter's home will be wherever it engages, so it is never beyond its leash.
        self.creature.state == State::Hunting || self.creature.pos.is_within(self.creature.home, radius)
    }
}
