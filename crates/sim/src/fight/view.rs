//! What expressions and observers may ask of a fight.

use aggro_rules::Member;
use aggro_rules::threat::{Profile, Table};
use aggro_rules::units::{Distance, Threat, Ticks};

use super::decide::Mind;
use super::{Actor, Coverage, Directing, Fight};
use crate::encounter::{ActorId, ActorRef, DirectorId, Encounter, GroupId, Name};
use crate::event::Event;
use crate::expr::Scope;
use crate::world::Walker;

/// How a member stands on a creature's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listing {
    pub threat: Threat,
    pub perceived: Threat,
}

impl<'e> Fight<'e> {
    pub fn encounter(&self) -> &'e Encounter {
        self.encounter
    }

    pub fn now(&self) -> Ticks {
        self.now
    }

    pub(super) fn is_whole_second(&self) -> bool {
        self.now.get().is_multiple_of(self.encounter.tick_rate.get().into())
    }

    /// The first whole second that is not before `tick`.
    pub(super) fn whole_second_from(&self, tick: Ticks) -> Ticks {
        Ticks::new(tick.get().next_multiple_of(self.encounter.tick_rate.get().into()))
    }

    pub(crate) fn events(&self) -> &[Event] {
        &self.log.events
    }

    /// The scope of an expression without `self` or `it`.
    #[inline]
    pub fn scope(&self) -> Scope<'_, 'e> {
        Scope { fight: self, own: None, it: None, measured: &[] }
    }

    #[inline]
    pub fn actor(&self, id: ActorId) -> &Actor<'e> {
        &self.actors[id]
    }

    #[inline]
    pub fn name_of(&self, who: Option<ActorId>) -> Option<Name> {
        who.map(|who| self.actors[who].name)
    }

    #[inline]
    pub fn director(&self, id: DirectorId) -> &Directing<'e> {
        &self.directors[id]
    }

    pub fn directors(&self) -> &[Directing<'e>] {
        &self.directors
    }

    #[inline]
    pub fn group(&self, group: GroupId) -> &[ActorId] {
        &self.roster.groups[group]
    }

    /// In creature order. The declared stay for good, and the spawned until the tick after they fell.
    #[inline]
    pub fn creatures(&self) -> &[ActorId] {
        self.roster.creatures()
    }

    #[inline]
    pub fn find(&self, actor: ActorRef) -> Option<ActorId> {
        match actor {
            ActorRef::Declared(id) => Some(id),
            ActorRef::Spawned(group, name) => self.find_spawned(group, name),
        }
    }

    #[inline(never)]
    fn find_spawned(&self, group: GroupId, name: Name) -> Option<ActorId> {
        self.group(group).iter().copied().find(|&id| self.actors[id].name == name)
    }

    #[inline]
    pub fn as_member(&self, id: ActorId) -> Option<Member> {
        (id.index() < self.encounter.members.into()).then_some(Member::new(id.index() as u16))
    }

    #[inline]
    pub fn sees(&self, one: ActorId, other: ActorId) -> bool {
        self.actors[one].sees(&self.encounter.ground, &self.actors[other])
    }

    #[inline(always)]
    pub fn can_reach(&self, walker: ActorId, goal: ActorId) -> bool {
        let (from, to) = (&self.actors[walker], &self.actors[goal]);
        match self.walker(walker) {
            Walker::Creature => to.is_in_reach_of(from),
            Walker::Member => to.tags.reachable() && self.encounter.ground.connects(Walker::Member, from.pos, to.pos),
        }
    }

    #[inline(always)]
    pub fn sees_within(&self, one: ActorId, other: ActorId, distance: Distance) -> bool {
        self.actors[one].sees_within(&self.encounter.ground, &self.actors[other], distance)
    }

    #[inline]
    pub fn walker(&self, id: ActorId) -> Walker {
        if self.as_member(id).is_some() { Walker::Member } else { Walker::Creature }
    }

    pub fn path_cost(&self, walker: ActorId, goal: ActorId) -> Option<u32> {
        self.encounter.ground.path_cost(
            self.walker(walker),
            self.actors[walker].pos,
            self.actors[goal].pos,
            &self.fields,
        )
    }

    pub fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    /// A copy of a creature's table as it stands now.
    pub fn table(&self, creature: ActorId) -> Option<Table<&'e Profile>> {
        self.ledger(creature).map(|ledger| ledger.copy_at(self.now))
    }

    #[inline]
    pub fn entry(&self, creature: ActorId, member: ActorId) -> Option<Listing> {
        let member = self.as_member(member)?;
        let Some(ledger) = self.ledger(creature) else { return self.hate_entry(creature, member) };
        let entry = ledger.entry(member, self.now)?;
        Some(Listing { threat: entry.amount(), perceived: entry.perceived() })
    }

    pub fn entry_count(&self, creature: ActorId) -> usize {
        match &self.minds[creature] {
            Mind::Table(ledger) => ledger.entry_count(),
            Mind::Journey(perceiver) => perceiver.entry_count(),
            _ => 0,
        }
    }
}
