//! The answers that a threat table needs about distance, sight and reach.

use aggro_rules::Member;
use aggro_rules::threat::Surroundings;
use aggro_rules::units::Distance;
use smallvec::SmallVec;

use crate::encounter::{ActorId, Encounter, IdVec, Mark};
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
            if actor.is_noticeable() && self.creature.sees_within(&self.encounter.ground, actor, radius) {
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
        // One whose home will be wherever it engages is never beyond its leash until then.
        let is_roaming = || {
            matches!(self.creature.state, State::Idle | State::Hunting) && self.creature.makes_home_where_it_engages()
        };
        self.creature.pos.is_within(self.creature.home, radius) || is_roaming()
    }

    #[inline]
    fn is_last_resort(&self, member: Member) -> bool {
        self.party[member.index()].tags.has(Mark::LastResort)
    }
}
