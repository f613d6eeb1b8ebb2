//! What is due when, so that a tick costs only what changes in it, and a tick in which nothing happens is not played.
//!
//! To *wake* something is to make it due. Waking too early never changes a result, and waking too late gives a wrong
//! one. So no system has to remember to wake another. There are three reasons to play a tick:
//!
//! - **The layout has changed.** The *layout* is every actor's position, state, target, aggro and way of moving, and
//!   whether it can act and be reached. Walking, standing in front of a creature and a member's choice of target
//!   depend on nothing else. The stage's setters note each such change, and wake the creatures that it concerns.
//! - **A timer runs out.** At the end of a tick, each system is asked for its `next_due`. An actor's turn and a
//!   creature's decision each say when the next is due, and those alarms are kept here.
//! - **Someone is listening.** A `when` line, or an actor that could start no ability, waits for a condition. It looks
//!   again on every tick that is played, and once more after a tick on which something happened.

use aggro_rules::units::{TickRate, Ticks};

use super::alarms::Alarms;
use crate::encounter::ActorId;
use crate::expr::Reads;

#[derive(Clone)]
pub(in crate::fight) struct Agenda {
    /// When each member next takes its turn, by party order.
    party_turns: Vec<Ticks>,
    /// No member's turn is due before this tick.
    first_party_turn: Ticks,
    pub(super) creature_turns: Alarms,
    /// When each creature next advances its table and decides.
    pub(super) decisions: Alarms,
    /// The tick after the one being played.
    following: Ticks,
    /// The tick after the latest change of layout.
    after_layout_change: Ticks,
    /// The tick after the latest change of layout that was more than someone taking a step.
    after_role_change: Ticks,
    /// The first whole second after the latest change of layout.
    second_after_change: Ticks,
    /// The first tick that a timer asked for, at the end of the last tick.
    first_timer: Ticks,
    /// Whether anything may have happened on this tick. It is false on a tick that is played only for the listeners.
    is_eventful: bool,
    /// The most that any listener of this tick reads.
    listened_for: Option<Reads>,
    /// The actors that are listening on this tick. Each gets a turn on the next tick that is played.
    listening_actors: Vec<ActorId>,
}

impl Agenda {
    pub(super) fn new(members: u16) -> Self {
        Self {
            party_turns: vec![Ticks::ZERO; members.into()],
            first_party_turn: Ticks::ZERO,
            creature_turns: Alarms::default(),
            decisions: Alarms::default(),
            following: Ticks::ONE,
            after_layout_change: Ticks::ONE,
            after_role_change: Ticks::ONE,
            second_after_change: Ticks::ZERO,
            first_timer: Ticks::ZERO,
            is_eventful: true,
            listened_for: None,
            listening_actors: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn begin_tick(&mut self, now: Ticks, rate: TickRate) {
        self.following = Ticks::new(now.get() + 1);
        self.is_eventful = now >= self.first_timer;
        if self.listened_for.take().is_some() {
            while let Some(id) = self.listening_actors.pop() {
                self.set_turn(id, now);
            }
        }
        if self.may_have_changed(Reads::Layout, now) && self.second_after_change < now {
            self.second_after_change = whole_second_from(now, rate);
        }
    }

    /// The first tick that a change of layout or an actor's alarm needs played.
    #[inline]
    pub(super) fn next_due(&mut self, now: Ticks) -> Ticks {
        if self.after_layout_change == self.following {
            return self.following;
        }
        let second = if self.second_after_change > now { self.second_after_change } else { Ticks::NEVER };
        let creatures = self.creature_turns.earliest(now).min(self.decisions.earliest(now));
        self.first_party_turn.min(creatures).min(second)
    }

    /// Returns the next tick to play.
    #[inline]
    pub(super) fn end_tick(&mut self, first_timer: Ticks) -> Ticks {
        self.first_timer = if self.listened_for == Some(Reads::Clock) { self.following } else { first_timer };
        // Something later in this tick may have made a listener's condition true, so listeners look again on the next.
        // A look that starts nothing changes nothing, so it must not ask for a further tick. Otherwise one idle actor
        // would have every tick played.
        if self.listened_for.is_some() && self.is_eventful { self.following } else { self.first_timer }
    }

    #[inline]
    pub(super) fn may_have_changed(&self, reads: Reads, now: Ticks) -> bool {
        match reads {
            Reads::Roles => now <= self.after_role_change,
            Reads::Layout => now <= self.after_layout_change,
            Reads::Events | Reads::Clock => true,
        }
    }

    /// Whether `now` is the first whole second since the layout changed. Members choose their targets and directors
    /// note the party's travel once a second, but on any other second they would find what they found before.
    #[inline]
    pub(in crate::fight) fn is_second_after_change(&self, now: Ticks) -> bool {
        now == self.second_after_change
    }

    /// The next member whose turn is due, or who `wants_turn` anyway. `place` is how far along the party the caller has
    /// got, from 0. The caller goes on to the end and sets the next turn of each member that it is given, so one pass
    /// also finds the party's first turn.
    #[inline(always)]
    pub(super) fn next_member_due(
        &mut self,
        place: &mut usize,
        now: Ticks,
        wants_turn: impl Fn(ActorId) -> bool,
    ) -> Option<ActorId> {
        if *place == 0 {
            self.first_party_turn = Ticks::NEVER;
        }
        while let Some(&turn) = self.party_turns.get(*place) {
            let id = ActorId::new(*place);
            *place += 1;
            if turn <= now || wants_turn(id) {
                return Some(id);
            }
            self.first_party_turn = self.first_party_turn.min(turn);
        }
        None
    }

    #[inline]
    pub(in crate::fight) fn may_be_a_members_turn(&self, now: Ticks) -> bool {
        self.first_party_turn <= now
    }

    #[inline]
    pub(in crate::fight) fn set_turn(&mut self, id: ActorId, tick: Ticks) {
        match self.party_turns.get_mut(id.index()) {
            Some(turn) => {
                *turn = tick;
                self.first_party_turn = self.first_party_turn.min(tick);
            }
            None => self.creature_turns.set(id, tick),
        }
    }

    #[inline]
    pub(in crate::fight) fn set_decision(&mut self, creature: ActorId, tick: Ticks) {
        self.decisions.set(creature, tick);
    }

    /// Makes a creature's decision due on `tick`, unless it is due sooner.
    #[inline]
    pub(in crate::fight) fn decide_by(&mut self, creature: ActorId, tick: Ticks) {
        self.decisions.bring_forward(creature, tick);
    }

    /// Asks for each tick on which a condition that reads this much may have another value. If `actor` is the one who
    /// is waiting, it gets a turn on the next of them.
    pub(in crate::fight) fn listen(&mut self, reads: Reads, actor: Option<ActorId>) {
        self.listened_for = self.listened_for.max(Some(reads));
        if let Some(actor) = actor {
            self.listening_actors.push(actor);
        }
    }

    /// Notes that an ability has started or an effect has landed, so that the listeners look again.
    #[inline]
    pub(in crate::fight) fn note_action(&mut self) {
        self.is_eventful = true;
    }

    #[inline]
    pub(super) fn note_step(&mut self) {
        self.after_layout_change = self.following;
    }

    #[inline]
    pub(super) fn note_role_change(&mut self) {
        self.after_layout_change = self.following;
        self.after_role_change = self.following;
    }

    pub(super) fn add_creature(&mut self, creature: ActorId) {
        self.creature_turns.add(creature);
        self.decisions.add(creature);
    }

    pub(super) fn remove_creature(&mut self, creature: ActorId) {
        self.creature_turns.remove(creature);
        self.decisions.remove(creature);
    }

    pub(super) fn wake_everything(&mut self, creatures: &[ActorId]) {
        self.after_layout_change = self.following;
        self.party_turns.fill(Ticks::ZERO);
        self.first_party_turn = Ticks::ZERO;
        for &id in creatures {
            self.creature_turns.set(id, Ticks::ZERO);
            self.decisions.set(id, Ticks::ZERO);
        }
    }
}

/// The first whole second that is not before `tick`.
pub(super) fn whole_second_from(tick: Ticks, rate: TickRate) -> Ticks {
    Ticks::new(tick.get().next_multiple_of(rate.get().into()))
}
