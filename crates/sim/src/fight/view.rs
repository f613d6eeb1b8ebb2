//! What observers may ask of a fight. Nothing here changes it.

use aggro_rules::Member;
use aggro_rules::director::Refusal;
use aggro_rules::journey::Tally;
use aggro_rules::threat::{Profile, Surroundings, Table};
use aggro_rules::units::{Ratio, Ticks};

use super::actions;
use super::evaluate::Scope;
use super::inputs::{Playback, Skip};
use super::minds::{Listing, Outlook};
use super::pacing::RunningDirector;
use super::stage::{Actor, Coverage, Dropouts};
use super::tick::Fight;
use crate::encounter::{ActorId, DirectorId, Encounter, GroupId, IdVec, KindId, LineId, Name, PoolId};
use crate::event::Event;
use crate::expr::{Number, Reads};
use crate::finding::Finding;
use crate::ground::{Point, Walker};
use crate::reasons::{Heading, Hindrance, Obstacle, Standstill};

impl<'e> Fight<'e> {
    pub fn encounter(&self) -> &'e Encounter {
        self.world.stage.encounter()
    }

    /// The tick that was played last.
    pub fn now(&self) -> Ticks {
        self.world.stage.now()
    }

    pub(crate) fn events(&self) -> &[Event] {
        self.world.stage.events()
    }

    pub fn coverage(&self) -> &Coverage {
        self.world.stage.coverage()
    }

    /// In the order in which they were found.
    pub fn findings(&self) -> &[Finding] {
        self.world.stage.findings()
    }

    /// The first time that each line was skipped because its `who` could not act.
    pub fn skips(&self) -> impl Iterator<Item = (LineId, Skip)> {
        self.inputs.skips()
    }

    pub fn dropouts(&self) -> &Dropouts {
        self.world.stage.dropouts()
    }

    /// The kinds of actor whose walking has lost too much of its speed to rounding, each with that share.
    pub fn slow_walkers(&self) -> Vec<(KindId, Ratio)> {
        self.world.motion.slow_walkers()
    }

    pub fn playback(&self) -> &Playback {
        self.inputs.playback()
    }

    /// The scope in which to evaluate an expression that has no `self` and no `it`.
    #[inline]
    pub fn scope(&self) -> Scope<'_, 'e> {
        Scope::new(&self.world, None, None)
    }

    /// Whether what an expression reads may have changed since the tick that was played before this one.
    #[inline]
    pub(crate) fn may_have_changed(&self, reads: Reads) -> bool {
        self.world.stage.may_have_changed(reads)
    }

    #[inline]
    pub fn actor(&self, id: ActorId) -> &Actor<'e> {
        self.world.stage.actor(id)
    }

    #[inline]
    pub fn name_of(&self, who: Option<ActorId>) -> Option<Name> {
        self.world.stage.name_of(who)
    }

    /// `None` for a creature.
    #[inline]
    pub fn as_member(&self, id: ActorId) -> Option<Member> {
        self.world.stage.as_member(id)
    }

    /// Members in party order, then creatures in creature order.
    #[inline]
    pub fn group(&self, group: GroupId) -> &[ActorId] {
        self.world.stage.group(group)
    }

    /// All creatures, in creature order. Declared ones always stay in this list, and spawned ones drop out on the tick
    /// after they go down or leave.
    #[inline]
    pub fn creatures(&self) -> &[ActorId] {
        self.world.stage.creatures()
    }

    /// The way that an actor faces, as a vector of any length.
    #[inline]
    pub fn facing(&self, id: ActorId) -> Point {
        self.world.stage.facing(id)
    }

    pub fn sees(&self, one: ActorId, other: ActorId) -> bool {
        self.world.stage.sees(one, other)
    }

    pub fn can_reach(&self, walker: ActorId, goal: ActorId) -> bool {
        self.world.stage.can_reach(walker, goal)
    }

    pub fn walker(&self, id: ActorId) -> Walker {
        self.world.stage.walker(id)
    }

    pub fn has_somewhere_to_go(&self, id: ActorId) -> bool {
        self.world.motion.has_somewhere_to_go(&self.world.stage, id)
    }

    /// Where a standing actor is walking, or why it is not.
    pub fn heading(&self, id: ActorId) -> Result<Heading, Standstill> {
        self.world.motion.heading(&self.world.stage, id)
    }

    /// Why an actor can start no ability at all; `None` if it is free.
    pub fn hindrance(&self, id: ActorId) -> Option<Hindrance> {
        actions::hindrance(&self.world, id)
    }

    /// Why an actor could not start the ability of this index, even if it were free.
    pub fn obstacle(&self, id: ActorId, ability: usize) -> Option<Obstacle> {
        self.actions.obstacle(&self.world, id, ability)
    }

    /// A copy of a creature's threat table as it stands now.
    pub fn table(&self, creature: ActorId) -> Option<Table<&'e Profile>> {
        self.world.minds.threats.table(creature).map(|table| table.copy_at(self.now()))
    }

    /// What a creature's table would be told about the party if it decided now.
    pub fn surroundings(&self, creature: ActorId) -> impl Surroundings {
        Outlook::new(self.encounter(), self.world.stage.actors(), creature)
    }

    /// A member's entry on a creature's threat table, or on a Journey creature's hate table.
    #[inline]
    pub fn entry(&self, creature: ActorId, member: ActorId) -> Option<Listing> {
        self.world.minds.entry(&self.world.stage, creature, member)
    }

    pub fn entry_count(&self, creature: ActorId) -> usize {
        self.world.minds.entry_count(creature)
    }

    /// A member's Journey threat; `None` in an encounter without Journey creatures.
    pub fn tally(&self, member: Member) -> Option<&Tally> {
        self.world.minds.journey.tally(member)
    }

    #[inline]
    pub fn director(&self, id: DirectorId) -> &RunningDirector<'e> {
        &self.directors()[id]
    }

    pub fn directors(&self) -> &IdVec<DirectorId, RunningDirector<'e>> {
        self.world.pacing.directors()
    }

    /// The engaged creatures that belong to a director's encounter.
    pub fn engaged_enemies(&self, director: DirectorId) -> impl Iterator<Item = &Actor<'e>> {
        self.director(director).engaged_enemies(&self.world.stage)
    }

    /// For each of a director's spawners, why it cannot be used now.
    pub fn spawner_refusals(&self, director: DirectorId) -> Vec<Option<Refusal>> {
        self.world.pacing.spawner_refusals(&self.world.stage, director)
    }

    /// The names and values of an actor's vars, or with `None` of the scenario's.
    pub fn vars(&self, owner: Option<ActorId>) -> impl Iterator<Item = (&'e str, Number)> {
        let encounter = self.encounter();
        let vars = owner.map_or(&encounter.vars, |owner| &self.actor(owner).kind.vars).iter();
        vars.filter_map(move |var| {
            Some((encounter.var_names[var.id].as_str(), self.world.stage.gauge(owner, var.id)?.value(self.now())))
        })
    }

    /// The actors that hold one of a pool's tokens.
    pub fn token_holders(&self, pool: PoolId) -> &[ActorId] {
        self.actions.token_holders(pool)
    }
}
