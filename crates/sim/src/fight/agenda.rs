//! What is due when, so that a tick costs only what changes in it and a quiet tick is not played at all.
//!
//! Being woken too early is harmless, and being woken too late is a wrong result. So whatever changes something that
//! another step reads must say so here:
//!
//! - [`Agenda::stir`] when the *layout* changes: a position, state, target or aggro, a way of moving, a group, or
//!   whether an actor can act or be reached. Walking, standing in front and a member's focus read nothing else.
//!   For a mere step it is [`Agenda::note_step`].
//! - [`Fight::wake`] when one actor has something new to decide or do, which is a stir too.
//! - [`Agenda::note_action`] when an ability starts or a line fires.
//!
//! Whatever else waits for a moment asks for that tick with [`Agenda::play_by`], anew on each tick that is played.
//! Only a creature's alarms and a member's turn stay set.

use aggro_rules::units::Ticks;

use super::Fight;
use super::alarms::Alarms;
use super::course::Course;
use crate::encounter::ActorId;
use crate::expr::Reads;

#[derive(Clone)]
pub(super) struct Agenda {
    /// When each member next takes its turn, by party order.
    pub(super) party_turns: Vec<Ticks>,
    pub(super) creature_turns: Alarms,
    /// When each creature next advances its table and decides.
    pub(super) decisions: Alarms,
    /// The actors that found nothing to start on this tick, and try again on the next that is played.
    listeners: Vec<ActorId>,
    /// The tick after this one.
    following: Ticks,
    /// The tick after the latest change of layout.
    astir_until: Ticks,
    /// The tick after the latest change of layout that was more than a step.
    new_roles_until: Ticks,
    /// The first tick that something has asked for.
    next: Ticks,
    /// Whether anything may have changed on this tick.
    is_eventful: bool,
    /// Whether something on this tick read a condition that the rest of the tick may change.
    is_listening: bool,
    /// When the next actor that has not yet started may walk.
    pub(super) first_step: Ticks,
    /// The next whole second on which the party looks about and its travel is marked.
    pub(super) whole_second: Ticks,
}

impl Agenda {
    pub(super) fn new(members: u16) -> Self {
        Self {
            party_turns: vec![Ticks::ZERO; members.into()],
            creature_turns: Alarms::default(),
            decisions: Alarms::default(),
            listeners: Vec::new(),
            following: Ticks::ONE,
            astir_until: Ticks::ONE,
            new_roles_until: Ticks::ONE,
            next: Ticks::ZERO,
            is_eventful: true,
            is_listening: false,
            first_step: Ticks::NEVER,
            whole_second: Ticks::ZERO,
        }
    }

    pub(super) fn enlist(&mut self, creature: ActorId) {
        self.creature_turns.add(creature);
        self.decisions.add(creature);
    }

    pub(super) fn strike_off(&mut self, creature: ActorId) {
        self.creature_turns.remove(creature);
        self.decisions.remove(creature);
    }

    #[inline]
    pub(super) fn stir(&mut self) {
        (self.astir_until, self.new_roles_until) = (self.following, self.following);
    }

    /// A stir that changes nothing but where someone stands.
    #[inline]
    pub(super) fn note_step(&mut self) {
        self.astir_until = self.following;
    }

    /// If so, the next tick is played in any case.
    #[inline]
    pub(super) fn is_stirred(&self) -> bool {
        self.astir_until == self.following
    }

    #[inline]
    pub(super) fn set_turn(&mut self, id: ActorId, tick: Ticks) {
        match self.party_turns.get_mut(id.index()) {
            Some(turn) => *turn = tick,
            None => self.creature_turns.set(id, tick),
        }
    }

    #[inline]
    pub(super) fn note_action(&mut self) {
        self.is_eventful = true;
    }

    #[inline]
    pub(super) fn play_by(&mut self, tick: Ticks) {
        self.next = self.next.min(tick);
    }

    /// Asks for every tick on which a condition that reads this may have another value, and for `who`'s turn on them.
    pub(super) fn listen(&mut self, reads: Reads, who: Option<ActorId>) {
        self.is_listening = true;
        self.listeners.extend(who);
        if reads == Reads::Clock {
            self.play_by(self.following);
        }
    }

    #[inline]
    pub(super) fn begin_tick(&mut self, now: Ticks) {
        self.following = Ticks::new(now.get() + 1);
        self.is_eventful = now >= std::mem::replace(&mut self.next, Ticks::NEVER);
        if std::mem::take(&mut self.is_listening) {
            while let Some(id) = self.listeners.pop() {
                self.set_turn(id, now);
            }
        }
        if now >= self.first_step {
            self.astir_until = now;
        }
    }

    /// Gives the next tick that must be played.
    #[inline]
    pub(super) fn end_tick(&mut self, now: Ticks) -> Ticks {
        if self.is_stirred() {
            self.next = self.following;
            return self.next;
        }
        let alarms = self.creature_turns.earliest(now).min(self.decisions.earliest(now));
        self.next = self.next.min(alarms).min(self.first_step).min(self.whole_second);
        // A listener's second look is no event in itself, so it leads to no third.
        if self.is_listening && self.is_eventful { self.following } else { self.next }
    }
}

impl Fight<'_> {
    /// Whether the layout has changed on this tick or the one before.
    #[inline]
    pub(super) fn is_astir(&self) -> bool {
        self.now <= self.agenda.astir_until
    }

    /// Whether what an expression reads may have changed since the tick that was played before this one.
    #[inline]
    pub(crate) fn may_have_changed(&self, reads: Reads) -> bool {
        match reads {
            Reads::Roles => self.now <= self.agenda.new_roles_until,
            Reads::Layout => self.is_astir(),
            Reads::Events | Reads::Clock => true,
        }
    }

    pub(super) fn wake(&mut self, id: ActorId) {
        self.agenda.stir();
        self.walks[id].course = Course::NONE;
        if self.as_member(id).is_none() && self.actors[id].stands() {
            self.agenda.creature_turns.set(id, self.now);
            self.agenda.decisions.set(id, self.now);
        }
    }

    /// For when a member appears, falls, or comes into or out of reach.
    #[cold]
    pub(super) fn wake_creatures(&mut self) {
        self.for_each_creature(Self::wake);
    }

    /// Makes the coming tick do all its work, whatever was due. The other ways of waking are tested against this one,
    /// so it uses none of them.
    pub(crate) fn wake_everything(&mut self) {
        let Agenda { party_turns, creature_turns, decisions, astir_until, following, .. } = &mut self.agenda;
        *astir_until = *following;
        party_turns.fill(Ticks::ZERO);
        for &id in self.roster.creatures() {
            self.walks[id].course = Course::NONE;
            creature_turns.set(id, Ticks::ZERO);
            decisions.set(id, Ticks::ZERO);
        }
    }

    /// Visits the standing creatures whose alarm has gone off, in creature order, including any that the visits spawn.
    #[inline(always)]
    pub(super) fn for_each_due(
        &mut self,
        alarms: impl Fn(&mut Agenda) -> &mut Alarms,
        mut visit: impl FnMut(&mut Self, ActorId),
    ) {
        let mut first = 0;
        while let Some((place, id)) = alarms(&mut self.agenda).next_due(first, self.now) {
            first = place + 1;
            if self.actors[id].stands() { visit(self, id) } else { alarms(&mut self.agenda).set(id, Ticks::NEVER) }
        }
    }
}
