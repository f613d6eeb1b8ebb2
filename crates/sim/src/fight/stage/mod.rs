//! The stage: who is in the fight and in what condition, and what has happened on this tick.
//!
//! Every system may read the stage, but none gets at an actor to change it. They call the methods in `setters`, which
//! also wake whoever must react to the change.

mod actor;
mod agenda;
mod alarms;
mod counters;
mod coverage;
mod cues;
mod dropouts;
mod handle;
mod limits;
mod log;
mod mover;
mod raid_frames;
mod roster;
mod setters;
mod signs;
mod sleepers;
mod tagging;
mod tags;
mod vars;

use aggro_rules::Member;
use aggro_rules::dice::{Dice, Label, Purpose, Seed};
use aggro_rules::units::{Distance, Ticks};

pub(super) use actor::Cast;
pub use actor::{Actor, Origin, Totals};
pub(super) use agenda::Agenda;
use counters::Counters;
pub use coverage::{Coverage, Reach};
use cues::Cues;
pub(super) use cues::{Cue, Occasion, Spot};
pub use dropouts::Dropouts;
pub(super) use handle::{Handle, OnDemand};
pub(super) use limits::CountOfTick;
pub use limits::{Limit, Overrun};
pub(super) use log::EventLog;
pub(super) use mover::Mover;
use raid_frames::RaidFrames;
use roster::Roster;
pub(super) use setters::Injury;
pub(super) use signs::Sign;
use signs::Signs;
use tagging::TagTimers;
pub(super) use vars::Gauge;
use vars::Vars;

use crate::encounter::{ActorId, ActorRef, Cause, CounterId, Encounter, GroupId, IdVec, Mark, Name, VarId};
use crate::event::{Event, Watch};
use crate::expr::{Number, Reads};
use crate::finding::{Finding, Symptom};
use crate::ground::{Point, Walker};

#[derive(Clone)]
pub(super) struct Stage<'e> {
    encounter: &'e Encounter,
    /// A copy of the encounter's, which saves a look-up in every question of sides.
    members: u16,
    seed: Seed,
    now: Ticks,
    actors: IdVec<ActorId, Actor<'e>>,
    roster: Roster,
    raid_frames: RaidFrames,
    tag_timers: TagTimers,
    /// The scenario's own.
    vars: Vars<'e>,
    counters: Counters,
    cues: Cues,
    /// Whether any reaction or counter could follow a hit or a heal. Most encounters have none, and ask only this.
    has_followers: bool,
    overrun: Option<Overrun>,
    agenda: Agenda,
    log: EventLog,
    coverage: Coverage,
    signs: Signs,
    dropouts: Dropouts,
}

/// The stage taken apart, for a system that reads the actors while it logs events or wakes creatures.
pub(super) struct Parts<'a, 'e> {
    pub(super) actors: &'a IdVec<ActorId, Actor<'e>>,
    /// In creature order.
    pub(super) creatures: &'a [ActorId],
    pub(super) agenda: &'a mut Agenda,
    pub(super) log: &'a mut EventLog,
}

/// Time, and what is due.
impl<'e> Stage<'e> {
    /// The stage starts empty: the declared actors enter as spawned ones do, so that every system learns of them.
    pub(super) fn new(encounter: &'e Encounter, seed: Seed, watch: Watch) -> Self {
        Self {
            encounter,
            members: encounter.members,
            seed,
            now: Ticks::ZERO,
            actors: IdVec::new(),
            roster: Roster::new(encounter),
            raid_frames: RaidFrames::new(encounter.members),
            tag_timers: TagTimers::new(),
            vars: Vars::new(&encounter.vars, encounter.tick_rate, Ticks::ZERO, |var| {
                Dice::new(seed, label_of_var(encounter, var), Purpose::Amount)
            }),
            counters: Counters::new(encounter),
            cues: Cues::default(),
            has_followers: !encounter.reactions.is_empty() || !encounter.counters.is_empty(),
            overrun: None,
            agenda: Agenda::new(encounter.members),
            log: EventLog::new(watch),
            coverage: Coverage::new(encounter),
            signs: Signs::default(),
            dropouts: Dropouts::default(),
        }
    }

    /// Returns how many ticks have passed since the last that was played.
    #[inline]
    pub(super) fn begin_tick(&mut self, now: Ticks) -> Ticks {
        self.agenda.begin_tick(now, self.encounter.tick_rate);
        self.pass_to(now)
    }

    /// As [`Self::begin_tick`], for a tick that is not played.
    #[inline(always)]
    pub(super) fn pass_to(&mut self, now: Ticks) -> Ticks {
        self.log.clear();
        now - std::mem::replace(&mut self.now, now)
    }

    /// The next tick that the stage itself needs played.
    #[inline]
    pub(super) fn next_due(&mut self) -> Ticks {
        self.agenda.next_due(self.now).min(self.tag_timers.next_end())
    }

    /// Takes the tick on which the first timer of any system runs out, and returns the next tick to play.
    #[inline]
    pub(super) fn end_tick(&mut self, first_timer: Ticks) -> Ticks {
        self.agenda.end_tick(first_timer)
    }

    #[inline]
    pub(super) fn now(&self) -> Ticks {
        self.now
    }

    #[inline]
    pub(super) fn is_whole_second(&self) -> bool {
        self.now.get().is_multiple_of(self.encounter.tick_rate.get().into())
    }

    /// The first whole second after this tick.
    pub(super) fn next_whole_second(&self) -> Ticks {
        agenda::whole_second_from(self.now + Ticks::ONE, self.encounter.tick_rate)
    }

    /// Whether the [layout](agenda) has changed on this tick or on the one before.
    #[inline]
    pub(super) fn layout_has_changed(&self) -> bool {
        self.may_have_changed(Reads::Layout)
    }

    #[inline]
    pub(super) fn may_have_changed(&self, reads: Reads) -> bool {
        self.agenda.may_have_changed(reads, self.now)
    }

    #[inline]
    pub(super) fn agenda(&self) -> &Agenda {
        &self.agenda
    }

    /// Lets a system say when an actor's next turn or decision is due.
    #[inline]
    pub(super) fn agenda_mut(&mut self) -> &mut Agenda {
        &mut self.agenda
    }

    /// The next standing creature whose decision is due. `cursor` is the caller's cursor, which starts at 0. This is
    /// not an iterator, so that the caller can change the stage between calls. Creatures spawned meanwhile are
    /// included.
    #[inline(always)]
    pub(super) fn next_due_to_decide(&mut self, cursor: &mut usize) -> Option<ActorId> {
        self.agenda.decisions.next_standing(cursor, self.now, |id| self.actors[id].stands())
    }

    /// As [`Self::next_due_to_decide`], for the creatures' turns to use abilities.
    #[inline(always)]
    pub(super) fn next_due_to_act(&mut self, cursor: &mut usize) -> Option<ActorId> {
        self.agenda.creature_turns.next_standing(cursor, self.now, |id| self.actors[id].stands())
    }

    /// As [`Self::next_due_to_act`], for the party. It also gives the members that are not due if they pass `wants_turn`.
    #[inline(always)]
    pub(super) fn next_member_to_act(
        &mut self,
        cursor: &mut usize,
        wants_turn: Option<impl Fn(&Actor) -> bool>,
    ) -> Option<ActorId> {
        // With a loop for each case, the usual one looks at nothing but the alarms.
        match wants_turn {
            None => self.agenda.next_member_due(cursor, self.now, |_| false),
            Some(wants_turn) => self.agenda.next_member_due(cursor, self.now, |id| wants_turn(&self.actors[id])),
        }
    }

    /// Makes everything due on the coming tick. Tests compare a run that does this with one that relies on the setters
    /// to wake actors, so this must not call a setter: a bug there would then be in both runs.
    pub(super) fn wake_everything(&mut self) {
        self.tag_timers.wake();
        self.agenda.wake_everything(self.roster.creatures());
        self.actors.iter_mut().for_each(Actor::note_change);
    }
}

/// Events, and other notes for observers.
impl<'e> Stage<'e> {
    pub(super) fn events(&self) -> &[Event] {
        self.log.events()
    }

    /// Logs a major event, of the level [`Watch::Major`]. The event is only built if someone is watching.
    #[inline(always)]
    pub(super) fn log_major(&mut self, event: impl FnOnce(&Self) -> Event) {
        if self.log.wants_major() {
            self.log.push(event(self));
        }
    }

    /// Logs a detail. The event is only built if someone is watching that closely.
    #[inline(always)]
    pub(super) fn log_detail(&mut self, event: impl FnOnce(&Self) -> Event) {
        if self.log.wants_details() {
            self.log.push(event(self));
        }
    }

    #[inline]
    pub(super) fn log(&self) -> &EventLog {
        &self.log
    }

    #[inline(always)]
    pub(super) fn parts(&mut self) -> Parts<'_, 'e> {
        let Self { actors, roster, agenda, log, .. } = self;
        Parts { actors, creatures: roster.creatures(), agenda, log }
    }

    pub(super) fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    #[inline]
    pub(super) fn coverage_mut(&mut self) -> &mut Coverage {
        &mut self.coverage
    }

    #[cold]
    pub(super) fn note_sign(&mut self, creature: ActorId, sign: Sign) {
        self.signs.note(self.encounter, creature, &self.actors[creature], sign, self.now);
    }

    /// A full table turns members away on nearly every action, and only the first time needs noting.
    #[inline]
    pub(super) fn has_had_full_table(&self, creature: ActorId) -> bool {
        self.signs.last_full_table == Some(self.actors[creature].name.family)
    }

    /// Adds a finding, unless there is one like it already.
    #[cold]
    pub(super) fn report(&mut self, symptom: Symptom) {
        self.signs.report(symptom, self.now);
    }

    pub(super) fn findings(&self) -> &[Finding] {
        self.signs.found()
    }

    pub(super) fn dropouts(&self) -> &Dropouts {
        &self.dropouts
    }

    #[inline]
    pub(super) fn overrun(&self) -> Option<Overrun> {
        self.overrun
    }

    /// Ends the run with an error once this tick is over. Only the first limit that is passed counts.
    #[cold]
    pub(super) fn exceed(&mut self, limit: Limit) {
        self.overrun.get_or_insert(Overrun { limit, culprit: None });
    }

    /// Names `cause` as the culprit if a limit has been passed, and none has been named yet.
    pub(super) fn blame(&mut self, cause: Cause) {
        if let Some(overrun) = &mut self.overrun {
            overrun.culprit.get_or_insert(cause);
        }
    }
}

/// Questions about the actors.
impl<'e> Stage<'e> {
    #[inline]
    pub(super) fn encounter(&self) -> &'e Encounter {
        self.encounter
    }

    pub(super) fn seed(&self) -> Seed {
        self.seed
    }

    /// New dice for one `purpose` of an actor (N5). Two calls with the same arguments give the same rolls.
    pub(super) fn dice_of(&self, name: Name, purpose: Purpose) -> Dice {
        Dice::new(self.seed, self.encounter.label_of(name), purpose)
    }

    #[inline(always)]
    pub(super) fn actor(&self, id: ActorId) -> &Actor<'e> {
        &self.actors[id]
    }

    #[inline]
    pub(super) fn actors(&self) -> &IdVec<ActorId, Actor<'e>> {
        &self.actors
    }

    /// In party order.
    #[inline]
    pub(super) fn party(&self) -> &[Actor<'e>] {
        &self.actors.raw[..self.members.into()]
    }

    #[inline]
    pub(super) fn raid_frames(&self) -> &RaidFrames {
        &self.raid_frames
    }

    #[inline]
    pub(super) fn name_of(&self, who: Option<ActorId>) -> Option<Name> {
        who.map(|who| self.actors[who].name)
    }

    #[inline]
    pub(super) fn handle(&self, id: ActorId) -> Handle {
        Handle { id, name: self.actors[id].name }
    }

    /// `None` for a spawn that has dropped out, which it does on the tick after it falls.
    #[inline]
    pub(super) fn resolve(&self, handle: Handle) -> Option<ActorId> {
        let actor = &self.actors[handle.id];
        (actor.name == handle.name && (actor.origin == Origin::Declared || actor.fell_at >= self.now))
            .then_some(handle.id)
    }

    /// A var of an actor's, or with `None` of the scenario's.
    #[inline]
    pub(super) fn gauge(&self, owner: Option<ActorId>, var: VarId) -> Option<&Gauge<'e>> {
        owner.map_or(&self.vars, |owner| &self.actors[owner].vars).get(var)
    }

    pub(super) fn counter(&self, id: CounterId) -> Number {
        self.counters.get(id)
    }

    #[inline]
    pub(super) fn are_opponents(&self, one: ActorId, other: ActorId) -> bool {
        self.is_member(one) != self.is_member(other)
    }

    /// `None` for a creature.
    #[inline]
    pub(super) fn as_member(&self, id: ActorId) -> Option<Member> {
        (id.index() < self.members.into()).then_some(Member::new(id.index() as u16))
    }

    #[inline]
    pub(super) fn is_member(&self, id: ActorId) -> bool {
        self.as_member(id).is_some()
    }

    #[inline]
    pub(super) fn group(&self, group: GroupId) -> &[ActorId] {
        self.roster.group(group)
    }

    #[inline]
    pub(super) fn creatures(&self) -> &[ActorId] {
        self.roster.creatures()
    }

    /// Visits the standing creatures in creature order.
    #[inline(always)]
    pub(super) fn for_each_standing_creature(&mut self, mut visit: impl FnMut(&mut Self, ActorId)) {
        let mut cursor = 0;
        while let Some(&id) = self.creatures().get(cursor) {
            if self.actors[id].stands() {
                visit(self, id);
            }
            cursor += 1;
        }
    }

    /// Visits the standing members in party order.
    #[inline]
    pub(super) fn for_each_standing_member(&mut self, mut visit: impl FnMut(&mut Self, ActorId)) {
        for id in self.encounter.party().map(ActorId::from) {
            if self.actors[id].stands() {
                visit(self, id);
            }
        }
    }

    #[inline]
    pub(super) fn standing_members(&self) -> impl Iterator<Item = ActorId> {
        self.encounter.party().map(ActorId::from).filter(|&id| self.actors[id].stands())
    }

    /// The standing member nearest to a creature, in a straight line.
    #[inline]
    pub(super) fn nearest_member(&self, creature: ActorId) -> Option<ActorId> {
        self.actors[creature].nearest_of(self.party())
    }

    /// The actor that a file names. `None` for a spawned creature that has not appeared yet, or fell before this tick.
    #[inline]
    pub(super) fn find(&self, actor: ActorRef) -> Option<ActorId> {
        match actor {
            ActorRef::Declared(id) => Some(id),
            ActorRef::Spawned(group, name) => self.find_spawned(group, name),
        }
    }

    #[inline(never)]
    fn find_spawned(&self, group: GroupId, name: Name) -> Option<ActorId> {
        self.group(group).iter().copied().find(|&id| self.actors[id].name == name)
    }

    /// An actor faces its target. Without a target it faces as it last did (A7).
    #[inline]
    pub(super) fn facing(&self, id: ActorId) -> Point {
        let actor = &self.actors[id];
        actor.target.map_or(actor.last_facing, |target| actor.facing_toward(&self.actors[target]))
    }

    #[inline]
    pub(super) fn walker(&self, id: ActorId) -> Walker {
        if self.is_member(id) { Walker::Member } else { Walker::Creature }
    }

    #[inline]
    pub(super) fn sees(&self, one: ActorId, other: ActorId) -> bool {
        self.actors[one].sees(&self.encounter.ground, &self.actors[other])
    }

    #[inline(always)]
    pub(super) fn sees_within(&self, one: ActorId, other: ActorId, distance: Distance) -> bool {
        self.actors[one].sees_within(&self.encounter.ground, &self.actors[other], distance)
    }

    /// Whether `walker` can walk to `goal`, and no tag of `goal` forbids it (G2).
    #[inline(always)]
    pub(super) fn can_reach(&self, walker: ActorId, goal: ActorId) -> bool {
        let (from, to) = (&self.actors[walker], &self.actors[goal]);
        match self.walker(walker) {
            Walker::Creature => to.is_in_reach_of(from),
            Walker::Member => {
                !to.tags.has(Mark::Unreachable) && self.encounter.ground.connects(Walker::Member, from.pos, to.pos)
            }
        }
    }
}

/// Names the dice that roll a var's `start`.
fn label_of_var(encounter: &Encounter, var: VarId) -> Label {
    Label::of(&["var", &encounter.var_names[var]])
}
