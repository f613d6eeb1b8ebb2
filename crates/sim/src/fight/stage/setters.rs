//! The only ways to change an actor. Each setter wakes whoever the change concerns, so its caller has nothing to
//! remember. A change to health, wounds or totals wakes nobody: whoever waits for one is a listener (see `agenda`), and
//! tests its condition on every tick that is played.

use aggro_rules::units::{Distance, Points, Ratio, Ticks};

use super::Stage;
use super::actor::{Actor, Cast, Origin, Totals};
use super::mover::{Crowd, Mover};
use super::tags::WornTag;
use crate::encounter::{ActorId, Kind, Name, Tag, TagId, fill_slot};
use crate::event::Event;
use crate::ground::{CellInfo, Point};
use crate::words::{Aggro, State};

/// Coming and going.
impl<'e> Stage<'e> {
    /// Names a creature that is about to be spawned. Returns `None`, and ends the run, if that passes a limit.
    pub(in crate::fight) fn admit_spawn(&mut self, kind: &Kind, pos: Point) -> Option<Name> {
        self.roster.admit_spawn(kind, &self.encounter.ground, pos)
    }

    pub(in crate::fight) fn add_actor(&mut self, actor: Actor<'e>) -> ActorId {
        let id = self.roster.add(actor.kind, self.actors.next_key());
        fill_slot(&mut self.actors, id, actor);
        if !self.is_member(id) {
            self.agenda.add_creature(id);
        }
        self.wake(id);
        id
    }

    /// Takes the spawns that went down or left on the previous tick out of their groups. If there are any, this also
    /// frees the slot of each spawn dropped so far for which `is_needed` is false.
    pub(in crate::fight) fn drop_fallen_spawns(&mut self, is_needed: impl Fn(ActorId) -> bool) {
        if self.roster.fallen_spawns().is_empty() {
            return;
        }
        for &id in self.roster.fallen_spawns() {
            self.agenda.remove_creature(id);
            self.dropouts.note(&self.actors[id], self.now);
        }
        self.roster.drop_fallen_spawns(&self.actors, is_needed);
    }
}

/// State and target.
impl Stage<'_> {
    pub(in crate::fight) fn set_state(&mut self, id: ActorId, state: State) {
        let actor = &mut self.actors[id];
        let (stood, origin) = (actor.stands(), actor.origin);
        // A spawned creature has no post to guard, so its leash is tied wherever it engages.
        if state == State::Engaged && origin != Origin::Declared {
            actor.home = actor.pos;
        }
        actor.state = state;
        actor.has_engaged |= state == State::Engaged;
        self.wake(id);
        if stood != state.stands() {
            if self.is_member(id) { self.wake_creatures() } else { self.roster.note_fallen_creature(id, origin) }
        }
    }

    pub(in crate::fight) fn set_target(&mut self, id: ActorId, target: Option<ActorId>) {
        // The facing is saved toward the old target, which counts if there is no new one, and then toward the new one.
        self.remember_facing(id);
        if std::mem::replace(&mut self.actors[id].target, target) != target {
            self.remember_facing(id);
            self.wake(id);
        }
    }

    #[inline]
    pub(in crate::fight) fn set_aggro(&mut self, creature: ActorId, aggro: Option<Aggro>) {
        if std::mem::replace(&mut self.actors[creature].aggro, aggro) != aggro {
            self.wake(creature);
        }
    }

    #[inline]
    pub(in crate::fight) fn set_health(&mut self, id: ActorId, health: Points) {
        self.actors[id].health = health;
    }

    pub(in crate::fight) fn set_wounds(&mut self, id: ActorId, wounds: u32) {
        self.actors[id].wounds = wounds;
    }

    #[inline]
    pub(in crate::fight) fn totals_mut(&mut self, id: ActorId) -> &mut Totals {
        &mut self.actors[id].totals
    }
}

/// Position.
impl<'e> Stage<'e> {
    /// Puts an actor somewhere without walking.
    pub(in crate::fight) fn place(&mut self, id: ActorId, at: Point) {
        self.actors[id].pos = at;
        self.actors[id].cell_info = CellInfo::at(&self.encounter.ground, at);
        self.wake(id);
        self.log_detail(|stage| Event::Placed { actor: stage.actors[id].name, at });
        self.remember_facing(id);
        // Actors that target the placed one turn to face it. Only its opponents can target it, so allies are left out.
        if self.is_member(id) {
            self.wake_creatures();
            self.for_each_standing_creature(Self::remember_facing);
        } else {
            self.for_each_standing_member(Self::remember_facing);
        }
    }

    /// Lets `walk` move one actor on foot.
    #[inline(always)]
    pub(in crate::fight) fn move_on_foot<T>(&mut self, id: ActorId, walk: impl FnOnce(&mut Mover<'_, 'e>) -> T) -> T {
        let actor = &mut self.actors[id];
        let region = actor.cell_info.region();
        let result = walk(&mut Mover { actor, agenda: &mut self.agenda });
        // A member that steps on to a ledge, or off it, has left or entered the creatures' reach.
        if actor.cell_info.region() != region {
            self.wake_creatures();
        }
        result
    }

    /// Lends out the actors for moving many creatures in one loop. Unlike [`Self::move_on_foot`] this wakes nobody,
    /// because a creature cannot walk out of its connected region of floor, so whom it can reach stays the same.
    #[inline(always)]
    pub(in crate::fight) fn crowd(&mut self) -> Crowd<'_, 'e> {
        let (party, creatures) = self.actors.raw.split_at_mut(self.encounter.members.into());
        Crowd { party, creatures, order: self.roster.creatures(), agenda: &mut self.agenda }
    }

    /// Notes the way an actor faces, for when it loses its target or ends up on its target's spot (A7).
    #[inline]
    pub(in crate::fight) fn remember_facing(&mut self, id: ActorId) {
        if let Some(target) = self.actors[id].target {
            self.actors[id].last_facing = self.actors[id].facing_toward(&self.actors[target]);
        }
    }
}

/// Being busy, and casting.
impl Stage<'_> {
    /// `ability` is an index into the abilities of the actor's kind.
    #[inline(always)]
    pub(in crate::fight) fn start_ability(&mut self, id: ActorId, ability: usize, busy_for: Ticks) {
        let actor = &mut self.actors[id];
        actor.uses[ability] += 1;
        actor.busy_until = self.now + busy_for;
        self.coverage.note_use(actor.kind.id, ability);
        self.agenda.note_action();
    }

    /// The actor stands still until the cast ends.
    #[inline]
    pub(in crate::fight) fn start_cast(&mut self, id: ActorId, cast: Cast) {
        self.actors[id].cast = Some(cast);
        self.actors[id].note_change();
    }

    /// Ends the actor's cast if its time has come, and returns it.
    #[inline(always)]
    pub(in crate::fight) fn take_due_cast(&mut self, id: ActorId) -> Option<Cast> {
        self.actors[id].cast.take_if(|cast| cast.lands <= self.now)
    }

    /// Cancels the actor's cast, if it has one, and ends its being busy.
    pub(in crate::fight) fn stop_acting(&mut self, id: ActorId) {
        if let Some(cast) = self.actors[id].cast.take() {
            let Actor { name, kind, .. } = self.actors[id];
            self.log_detail(|_| Event::Cancelled { actor: name, ability: kind.abilities[cast.ability].name });
        }
        self.set_busy_until(id, self.now);
    }

    pub(in crate::fight) fn set_busy_until(&mut self, id: ActorId, tick: Ticks) {
        self.actors[id].busy_until = tick;
        self.wake(id);
    }

    /// Gives a creature a turn as soon as its target is within `range`; `None` cancels that. It has no effect on a
    /// member, which gets a turn after any change of layout.
    #[inline]
    pub(in crate::fight) fn await_range(&mut self, creature: ActorId, range: Option<Distance>) {
        self.actors[creature].awaited_range = range;
    }
}

/// Tags.
impl Stage<'_> {
    /// Adds a stack and restarts the tag's timer.
    pub(in crate::fight) fn add_tag(&mut self, id: ActorId, tag_id: TagId, duration: Ticks) {
        let (tag, until) = (&self.encounter.tags[tag_id], self.now + duration);
        let stacks = self.actors[id].tags.add(tag_id, tag, until);
        self.next_tag_end = self.next_tag_end.min(until);
        self.wake_for_tag(id, tag);
        self.log_detail(|stage| Event::Tagged { actor: stage.actors[id].name, tag: tag_id, stacks });
    }

    pub(in crate::fight) fn remove_tag(&mut self, id: ActorId, tag: TagId) {
        self.remove_tags(id, |worn| worn.id == tag);
    }

    pub(in crate::fight) fn remove_all_tags(&mut self, id: ActorId) {
        self.remove_tags(id, |_| true);
    }

    #[inline]
    pub(in crate::fight) fn end_due_tags(&mut self) {
        if self.now >= self.next_tag_end {
            self.next_tag_end = Ticks::NEVER;
            self.for_each_standing_member(Self::end_due_tags_of);
            self.for_each_standing_creature(Self::end_due_tags_of);
        }
    }

    fn end_due_tags_of(&mut self, id: ActorId) {
        let now = self.now;
        self.remove_tags(id, |worn| worn.until <= now);
        self.next_tag_end = self.next_tag_end.min(self.actors[id].tags.next_end());
    }

    fn remove_tags(&mut self, id: ActorId, unwanted: impl Fn(&WornTag) -> bool) {
        while let Some(removed) = self.actors[id].tags.remove_first(&unwanted) {
            self.log_detail(|stage| Event::Untagged { actor: stage.actors[id].name, tag: removed.id });
            self.wake_for_tag(id, removed.tag);
        }
    }

    fn wake_for_tag(&mut self, id: ActorId, tag: &Tag) {
        // Every field is named, so that whoever adds one must decide here whether it wakes the actor.
        let Tag { acts, reachable, speed, key: _, max_stacks: _, damage_taken: _, damage_dealt: _, threat: _ } = *tag;
        // Only `acts`, `reachable` and `speed` change the layout. Multipliers of damage and threat need wake nobody.
        if !acts || !reachable || speed != Ratio::ONE {
            self.wake(id);
        }
        if !reachable && self.is_member(id) {
            self.wake_creatures();
        }
    }
}

/// Waking.
impl Stage<'_> {
    /// Makes an actor's choice of target, ability and goal due again. A system that stores part of the layout itself
    /// must call this when that part changes, as `Motion::set_moves` does.
    pub(in crate::fight) fn wake(&mut self, id: ActorId) {
        // A member needs no alarm: it takes a turn whenever the layout has changed and it is free.
        self.agenda.note_state_change();
        self.actors[id].note_change();
        if !self.is_member(id) && self.actors[id].stands() {
            self.agenda.creature_turns.set(id, self.now);
            self.agenda.decisions.set(id, self.now);
        }
    }

    /// Wakes every standing creature. That is needed when a member is placed, is revived or falls, or when it becomes
    /// reachable or unreachable.
    #[cold]
    fn wake_creatures(&mut self) {
        self.for_each_standing_creature(Self::wake);
    }
}
