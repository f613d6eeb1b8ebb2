//! The only ways to change an actor. Each setter wakes whoever the change concerns, so its caller has nothing to
//! remember. A change to a creature's health, or to wounds, vars or totals, wakes nobody: whoever waits for one is a
//! listener (see `agenda`), and tests its condition on every tick that is played.

use aggro_rules::dice::{Dice, Purpose};
use aggro_rules::units::{Distance, Points, Ticks};

use super::actor::{Actor, Cast, Totals};
use super::counters::Deed;
use super::cues::{Cue, Occasion};
use super::mover::{Crowd, Mover};
use super::vars::{Gauge, Vars};
use super::{Stage, label_of_var};
use crate::encounter::{ActionName, ActorId, Counted, Effects, Kind, Name, Stimulus, VarId, fill_slot};
use crate::event::Event;
use crate::expr::Number;
use crate::ground::{CellInfo, Point};
use crate::words::{Aggro, State};

/// What a blow has done.
pub(in crate::fight) struct Injury {
    /// What got past the shield, overkill included.
    pub(in crate::fight) damage: Points,
    pub(in crate::fight) lost: Points,
    pub(in crate::fight) is_fatal: bool,
}

/// Coming and going.
impl<'e> Stage<'e> {
    /// Names a creature that is about to be spawned. Returns `None`, and ends the run, if that passes a limit.
    pub(in crate::fight) fn admit_spawn(&mut self, kind: &Kind, pos: Point) -> Option<Name> {
        if self.overrun.is_some() {
            return None;
        }
        self.roster.admit_spawn(self.encounter, kind, pos, self.now).map_err(|limit| self.exceed(limit)).ok()
    }

    pub(in crate::fight) fn add_actor(&mut self, mut actor: Actor<'e>) -> ActorId {
        let (encounter, name) = (self.encounter, actor.name);
        actor.vars = Vars::new(&actor.kind.vars, encounter.tick_rate, self.now, |var| {
            Dice::new(self.seed, label_of_var(encounter, var).with_part(encounter.label_of(name)), Purpose::Amount)
        });
        let id = self.roster.add(actor.kind, self.actors.next_key());
        fill_slot(&mut self.actors, id, actor);
        if !self.is_member(id) {
            self.agenda.add_creature(id);
        }
        self.wake(id);
        self.add_innate_tags(id);
        self.count(None, id, None, &[(Counted::Appearances, Number::whole(1))]);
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
        if state == State::Engaged {
            (actor.engagements, actor.engaged_at) = (actor.engagements.saturating_add(1), self.now);
            if actor.makes_home_where_it_engages() {
                actor.home = actor.pos;
            }
        }
        actor.state = state;
        self.wake(id);
        if stood != state.stands() {
            let actor = &mut self.actors[id];
            actor.vars.set_paid(state.stands(), self.now);
            if stood {
                actor.fell_at = self.now;
            }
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

    #[inline(always)]
    pub(in crate::fight) fn set_health(&mut self, id: ActorId, health: Points) {
        let has_fallen = health < self.actors[id].health;
        self.actors[id].set_health(health);
        if self.is_member(id) {
            self.note_members_health(id, has_fallen);
        }
    }

    /// Takes a `blow` off the victim's shield and then off its health, and adds what it lost to the totals.
    #[inline(always)]
    pub(in crate::fight) fn injure(&mut self, by: Option<ActorId>, victim: ActorId, blow: Points) -> Injury {
        let damage = if self.actors[victim].shield > Points::ZERO { self.absorb(by, victim, blow) } else { blow };
        let actor = &mut self.actors[victim];
        let lost = damage.min(actor.health);
        let left = actor.health - lost;
        actor.set_health(left);
        actor.totals.damage_taken += lost;
        if let Some(by) = by {
            self.actors[by].totals.damage_dealt += lost;
        }
        if self.is_member(victim) {
            self.note_members_health(victim, lost > Points::ZERO);
        }
        Injury { damage, lost, is_fatal: left == Points::ZERO }
    }

    #[inline(always)]
    fn note_members_health(&mut self, member: ActorId, has_fallen: bool) {
        self.raid_frames.set(member, self.actors[member].health_share);
        self.agenda.note_members_health(has_fallen);
    }

    pub(in crate::fight) fn set_patrolling(&mut self, id: ActorId, is_patrolling: bool) {
        self.actors[id].is_patrolling = is_patrolling;
    }

    /// A creature starts no ability on the tick on which it comes home.
    pub(in crate::fight) fn note_homecoming(&mut self, creature: ActorId) {
        self.actors[creature].came_home_at = self.now;
        self.set_busy_until(creature, self.now + Ticks::ONE);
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
    pub(in crate::fight) fn move_on_foot<T>(&mut self, id: ActorId, walk: impl FnOnce(Mover<'_, 'e>) -> T) -> T {
        let actor = &mut self.actors[id];
        let region = actor.cell_info.region();
        let result = walk(Mover { actor, agenda: &mut self.agenda });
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
        let (party, creatures) = self.actors.raw.split_at_mut(self.members.into());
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
    pub(in crate::fight) fn start_ability(&mut self, id: ActorId, ability: usize, busy_until: Ticks) {
        let actor = &mut self.actors[id];
        actor.busy_until = busy_until;
        let uses = &mut actor.uses[ability];
        *uses += 1;
        if *uses == 1 {
            self.coverage.note_use(actor.kind.id, ability);
        }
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

    fn set_busy_until(&mut self, id: ActorId, tick: Ticks) {
        self.actors[id].busy_until = tick;
        self.wake(id);
    }

    /// Gives an actor a turn as soon as its target is within `range`; `None` cancels that.
    #[inline]
    pub(in crate::fight) fn await_range(&mut self, id: ActorId, range: Option<Distance>) {
        self.actors[id].awaited_range = range;
    }
}

/// Vars.
impl Stage<'_> {
    /// Sets a var of an actor's, or with `None` of the scenario's, to what `change` makes of it, within its bounds. It
    /// does nothing for an actor that lacks the var.
    pub(in crate::fight) fn change_var(
        &mut self,
        owner: Option<ActorId>,
        var: VarId,
        change: impl FnOnce(&Gauge, Number) -> Number,
    ) {
        let vars = owner.map_or(&mut self.vars, |owner| &mut self.actors[owner].vars);
        let Some(gauge) = vars.get_mut(var) else { return };
        let (from, to) = gauge.set(change(gauge, gauge.value(self.now)), self.now);
        if from != to {
            self.log_detail(|stage| Event::VarChanged { owner: stage.name_of(owner), var, to });
        }
    }

    pub(in crate::fight) fn restart_vars(&mut self, id: ActorId) {
        for var in &self.actors[id].kind.vars {
            self.change_var(Some(id), var.id, |gauge, _| gauge.start());
        }
    }
}

/// What reactions answer and counters count.
impl Stage<'_> {
    /// `blow` is the damage before any shield. Call it before the victim goes down.
    #[inline(always)]
    pub(in crate::fight) fn note_hit(
        &mut self,
        by: Option<ActorId>,
        victim: ActorId,
        blow: Points,
        lost: Points,
        effects: &Effects,
    ) {
        if self.has_followers && blow > Points::ZERO {
            self.follow_hit(by, victim, Number::from_milli(lost.milli()), effects.identity.name);
        }
    }

    #[inline(never)]
    fn follow_hit(&mut self, by: Option<ActorId>, victim: ActorId, lost: Number, action: Option<ActionName>) {
        self.count(by, victim, action, &[(Counted::Hits, Number::whole(1)), (Counted::Damage, lost)]);
        self.raise(Stimulus::Damaged, victim, by, Some(lost));
        if let Some(by) = by {
            self.raise(Stimulus::DealtDamage, by, Some(victim), Some(lost));
        }
    }

    #[inline]
    pub(in crate::fight) fn note_heal(
        &mut self,
        by: Option<ActorId>,
        patient: ActorId,
        restored: Points,
        action: Option<ActionName>,
    ) {
        if self.has_followers && restored > Points::ZERO {
            let restored = Number::from_milli(restored.milli());
            self.count(by, patient, action, &[(Counted::Healing, restored)]);
            self.raise(Stimulus::Healed, patient, by, Some(restored));
        }
    }

    /// Call it while the actor still stands, and wears its tags.
    pub(in crate::fight) fn note_downing(&mut self, by: Option<ActorId>, id: ActorId) {
        self.actors[id].totals.downs += 1;
        self.count(None, id, None, &[(Counted::Falls, Number::whole(1))]);
        // Otherwise a reaction that revives and one that strikes down could answer each other for ever.
        if self.actors[id].fell_at != self.now {
            self.raise(Stimulus::Downed, id, by, None);
        }
    }

    #[inline(always)]
    fn count(&mut self, by: Option<ActorId>, to: ActorId, action: Option<ActionName>, amounts: &[(Counted, Number)]) {
        let deed = Deed { from: by.map(|by| &self.actors[by]), to: &self.actors[to], action };
        self.counters.add(self.encounter, deed, amounts);
    }

    /// Queues an event for the reactions of its owner and of the tags that it wears now, if there are any.
    #[inline]
    pub(in crate::fight) fn raise(
        &mut self,
        stimulus: Stimulus,
        owner: ActorId,
        other: Option<ActorId>,
        amount: Option<Number>,
    ) {
        if self.actors[owner].reacts_to(stimulus) {
            let other = other.map(|other| self.handle(other));
            self.raise_on(stimulus, owner, Occasion { other, amount, ..Occasion::default() });
        }
    }

    #[inline(never)]
    pub(in crate::fight) fn raise_on(&mut self, stimulus: Stimulus, owner: ActorId, occasion: Occasion) {
        let actor = &self.actors[owner];
        let own = actor.kind.upon.to(stimulus).map(|reaction| (reaction, None));
        let of_tags = actor.tags.all().iter().flat_map(|worn| worn.tag.upon.to(stimulus).map(|id| (id, worn.giver)));
        let cue = Cue { owner: self.handle(owner), occasion, reactions: own.chain(of_tags).collect() };
        self.cues.raise(stimulus, cue, &mut self.log);
    }

    #[inline(always)]
    pub(in crate::fight) fn has_cues(&self) -> bool {
        !self.cues.is_empty()
    }

    pub(in crate::fight) fn next_cue(&mut self) -> Option<Cue> {
        self.cues.next()
    }

    /// Says whether the effects that land from now on are a reaction's.
    pub(in crate::fight) fn set_reacting(&mut self, is_reacting: bool) {
        self.cues.is_reacting = is_reacting;
    }
}

/// Waking.
impl Stage<'_> {
    /// Makes an actor's choice of target, ability and goal due again. A system that stores part of the layout itself
    /// must call this when that part changes, as `Motion::set_moves` does.
    pub(in crate::fight) fn wake(&mut self, id: ActorId) {
        // A member needs no alarm: it takes a turn after any change of state, if it is free.
        self.agenda.note_state_change();
        self.actors[id].note_change();
        if !self.is_member(id) && self.actors[id].stands() {
            self.agenda.creature_turns.set(id, self.now);
            self.agenda.decisions.set(id, self.now);
        }
    }

    /// Wakes every standing creature. That is needed when a member is placed, is revived or falls, or when a change
    /// makes creatures reach it, notice it or prefer it otherwise than before.
    #[cold]
    pub(super) fn wake_creatures(&mut self) {
        self.for_each_standing_creature(Self::wake);
    }
}
