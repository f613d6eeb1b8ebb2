//! What is due when, so that a tick costs only what changes in it, and a tick in which nothing happens is not played.
//!
//! To *wake* something is to make it due. Waking too early never changes a result, and waking too late gives a wrong
//! one. The stage's setters do the waking, so that no system can forget to. There are three reasons to play a tick:
//!
//! - **The layout has changed.** The *layout* is every actor's position, state, target, aggro and way of moving, and
//!   whether it can act and be reached. Walking, standing in front of a creature and a member's choice of target
//!   depend on nothing else. The stage's setters note each such change, and wake the creatures that it concerns.
//! - **A timer runs out.** At the end of a tick, each system is asked for its `next_due`. The agenda itself keeps
//!   the *alarms*: the tick of each actor's next turn, and of each creature's next decision.
//! - **Someone is listening.** A *listener* is a `when` line, or an actor that could start no ability. It tests its
//!   condition on every tick that is played. If something happened on a tick, the next one is played for that test.
//!   An actor whose condition reads only the layout and the party's health is a *sleeper* instead, and gets no turn
//!   until one of those changes.
//!
//! Anything that is due on this tick or an earlier one is played on the next, so `Ticks::ZERO` means "as soon as
//! possible".

use aggro_rules::units::{TickRate, Ticks};

use super::alarms::Alarms;
use super::sleepers::Sleepers;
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
    /// The tick after the latest change of layout other than walking, such as a new state or target. It answers for
    /// [`Reads::States`], and has nothing to do with an actor's `Role`.
    after_state_change: Ticks,
    /// The first whole second after the latest change of layout.
    second_after_change: Ticks,
    /// The earliest tick that was due when the previous tick ended. A tick before it is played only for the listeners.
    first_timer: Ticks,
    /// Whether anything may have happened on this tick. It is false on a tick that is played only for the listeners.
    is_eventful: bool,
    /// The highest level of [`Reads`] among this tick's listeners; `None` if nobody is listening.
    listened_for: Option<Reads>,
    /// The actors that are listening on this tick. Each gets a turn on the next tick that is played.
    listening_actors: Vec<ActorId>,
    /// The actors that wait for a change of layout, for one other than walking, for a member to lose health, and for
    /// any change to its health.
    layout_sleepers: Sleepers,
    state_sleepers: Sleepers,
    wound_sleepers: Sleepers,
    health_sleepers: Sleepers,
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
            after_state_change: Ticks::ONE,
            second_after_change: Ticks::ZERO,
            first_timer: Ticks::ZERO,
            is_eventful: true,
            listened_for: None,
            listening_actors: Vec::new(),
            layout_sleepers: Sleepers::default(),
            state_sleepers: Sleepers::default(),
            wound_sleepers: Sleepers::default(),
            health_sleepers: Sleepers::default(),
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
        // After a change of layout, the next whole second must be played: see `is_second_after_change`.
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
        // Something may have made a listener's condition true after the listener tested it, so the next tick is played
        // for a retry. A tick with nothing but failed retries changes nothing, so it must not ask for a further tick,
        // or one idle actor would cause every tick to be played.
        if self.listened_for.is_some() && self.is_eventful { self.following } else { self.first_timer }
    }

    #[inline]
    pub(super) fn may_have_changed(&self, reads: Reads, now: Ticks) -> bool {
        match reads {
            Reads::States => now <= self.after_state_change,
            Reads::Layout => now <= self.after_layout_change,
            // A tick that is only looked at, and not played, changes nothing but the clock.
            Reads::PartyWounds | Reads::PartyHealth | Reads::Events => now < self.following,
            Reads::Clock => true,
        }
    }

    /// Whether `now` is the first whole second since the layout changed. Members choose their targets and directors
    /// note the party's travel once a second, but on any other second they would find what they found before.
    #[inline]
    pub(in crate::fight) fn is_second_after_change(&self, now: Ticks) -> bool {
        now == self.second_after_change
    }

    /// The next member whose turn is due, or who `wants_turn` anyway. `cursor` is the caller's cursor, and starts at 0.
    /// The pass also recomputes `first_party_turn`, so the caller must go on until it gets `None`, and must call
    /// [`Self::set_turn`] for each member that it is given.
    #[inline(always)]
    pub(super) fn next_member_due(
        &mut self,
        cursor: &mut usize,
        now: Ticks,
        wants_turn: impl Fn(ActorId) -> bool,
    ) -> Option<ActorId> {
        let so_far = if *cursor == 0 { Ticks::NEVER } else { self.first_party_turn };
        // Those that are due come before `first` too, so one comparison passes over most members.
        let mut first = so_far.max(self.following);
        let mut rest = self.party_turns[*cursor..].iter().zip(*cursor..);
        let found = rest.find(|&(&turn, index)| {
            if turn >= first {
                return wants_turn(ActorId::new(index));
            }
            let is_due = turn <= now || wants_turn(ActorId::new(index));
            first = if is_due { first } else { turn };
            is_due
        });
        self.first_party_turn = so_far.min(first);
        let (_, index) = found?;
        *cursor = index + 1;
        Some(ActorId::new(index))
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

    pub(in crate::fight) fn turn(&self, id: ActorId) -> Ticks {
        self.party_turns.get(id.index()).copied().unwrap_or_else(|| self.creature_turns.get(id))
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

    /// Registers a listener for this tick, so that the next tick on which its condition may change is played. `reads`
    /// is what the condition depends on. `actor` gets a turn on the next tick that is played; it is `None` for a line.
    pub(in crate::fight) fn listen(&mut self, reads: Reads, actor: Option<ActorId>) {
        self.listened_for = self.listened_for.max(Some(reads));
        if let Some(actor) = actor {
            self.listening_actors.push(actor);
        }
    }

    /// Gives an actor a turn once what its condition `reads` may have changed.
    #[inline]
    pub(in crate::fight) fn await_change(&mut self, reads: Reads, id: ActorId) {
        if reads > Reads::PartyHealth {
            return self.listen(reads, Some(id));
        }
        self.layout_sleepers.add(id);
        match reads {
            Reads::PartyWounds => self.wound_sleepers.add(id),
            Reads::PartyHealth => self.health_sleepers.add(id),
            _ => {}
        }
    }

    /// Gives an actor a turn once a member has lost health or anyone's state has changed, wherever anyone walks.
    #[inline]
    pub(in crate::fight) fn await_wound(&mut self, id: ActorId) {
        self.state_sleepers.add(id);
        self.wound_sleepers.add(id);
    }

    /// Call it once everyone has walked, if the layout has changed.
    #[inline]
    pub(in crate::fight) fn wake_layout_sleepers(&mut self) {
        if !self.layout_sleepers.is_empty() {
            self.wake_sleepers(|agenda| &mut agenda.layout_sleepers);
        }
    }

    #[inline]
    pub(super) fn note_members_health(&mut self, has_fallen: bool) {
        if has_fallen && !self.wound_sleepers.is_empty() {
            self.wake_sleepers(|agenda| &mut agenda.wound_sleepers);
        }
        if !self.health_sleepers.is_empty() {
            self.wake_sleepers(|agenda| &mut agenda.health_sleepers);
        }
    }

    /// One whose turn has passed on this tick gets it on the next.
    #[inline(never)]
    fn wake_sleepers(&mut self, sleepers: fn(&mut Self) -> &mut Sleepers) {
        while let Some(id) = sleepers(self).pop() {
            self.set_turn(id, Ticks::ZERO);
        }
    }

    /// Notes that an ability has started or an effect has landed, so that the listeners look again.
    #[inline]
    pub(in crate::fight) fn note_action(&mut self) {
        self.is_eventful = true;
    }

    /// Notes that an actor has walked, which changes the layout.
    #[inline]
    pub(super) fn note_step(&mut self) {
        self.after_layout_change = self.following;
    }

    #[inline]
    pub(in crate::fight) fn note_state_change(&mut self) {
        self.after_layout_change = self.following;
        self.after_state_change = self.following;
        self.wake_layout_sleepers();
        if !self.state_sleepers.is_empty() {
            self.wake_sleepers(|agenda| &mut agenda.state_sleepers);
        }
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
        self.after_state_change = self.following;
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
