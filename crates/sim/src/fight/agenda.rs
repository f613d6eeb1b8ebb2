//! What is due when, so that a tick costs only what changes in it and a quiet tick is not played at all.
//!
//! Being woken too early is harmless, and being woken too late is a wrong result. So whatever changes something that
//! another step reads must say so here:
//!
//! - [`Agenda::stir`] when the *layout* changes: a position, state, target or aggro, a way of moving, a group, or
//!   whether an actor can act or be reached. Walking, standing in front and a member's focus read nothing else.
//! - [`Agenda::wake`] when one actor has something new to decide or do.
//! - [`Agenda::note_action`] when an ability starts or a line fires.
//!
//! Whatever waits for a moment asks for that tick with [`Agenda::play_by`], anew on each tick that is played.

use aggro_rules::units::Ticks;

use super::Fight;
use crate::encounter::ActorId;
use crate::expr::Reads;

#[derive(Clone)]
pub(super) struct Agenda {
    /// By slot: when each actor next takes its turn. One that waits for a condition stays due, and is tried on every
    /// tick that is played.
    pub(super) turns: Vec<Ticks>,
    /// By slot: when each creature next advances its table and decides.
    pub(super) decisions: Vec<Ticks>,
    now: Ticks,
    /// The tick after the latest change of layout.
    astir_until: Ticks,
    /// The first tick after this one that something has asked for.
    next: Ticks,
    /// Whether anything may have changed on this tick.
    is_eventful: bool,
    /// Whether something on this tick found a condition false that the rest of the tick may turn true.
    has_listeners: bool,
    /// When the next actor that has not yet started may walk.
    pub(super) first_step: Ticks,
    /// The next whole second on which the party looks about and its travel is marked.
    pub(super) whole_second: Ticks,
}

impl Agenda {
    pub(super) fn new() -> Self {
        Self {
            turns: Vec::new(),
            decisions: Vec::new(),
            now: Ticks::ZERO,
            astir_until: Ticks::ONE,
            next: Ticks::ZERO,
            is_eventful: true,
            has_listeners: false,
            first_step: Ticks::NEVER,
            whole_second: Ticks::ZERO,
        }
    }

    #[inline]
    pub(super) fn stir(&mut self) {
        self.astir_until = Ticks::new(self.now.get() + 1);
    }

    /// Whether the layout has changed on this tick or the one before.
    #[inline]
    pub(super) fn is_astir(&self) -> bool {
        self.now <= self.astir_until
    }

    #[inline]
    pub(super) fn wake(&mut self, id: ActorId) {
        (self.turns[id], self.decisions[id]) = (Ticks::ZERO, Ticks::ZERO);
        self.stir();
    }

    #[inline]
    pub(super) fn decide_by(&mut self, id: ActorId, tick: Ticks) {
        self.decisions[id] = self.decisions[id].min(tick);
    }

    #[inline]
    pub(super) fn note_action(&mut self) {
        self.is_eventful = true;
    }

    #[inline]
    pub(super) fn play_by(&mut self, tick: Ticks) {
        self.next = self.next.min(tick);
    }

    /// Asks for every tick on which a condition that reads this may have another value.
    #[inline]
    pub(super) fn listen(&mut self, reads: Reads) {
        self.has_listeners = true;
        if reads == Reads::Clock {
            self.play_by(self.now);
        }
    }

    #[inline]
    pub(super) fn begin_tick(&mut self, now: Ticks) {
        self.now = now;
        self.is_eventful = now >= self.next;
        (self.next, self.has_listeners) = (Ticks::NEVER, false);
        if now >= self.first_step {
            self.astir_until = now;
        }
    }
}

impl Fight<'_> {
    /// Makes the coming tick do all its work, whatever was due.
    pub(crate) fn wake_everything(&mut self) {
        self.for_each_member(|fight, id| fight.agenda.wake(id));
        self.for_each_creature(|fight, id| fight.agenda.wake(id));
        self.agenda.stir();
        self.agenda.play_by(Ticks::ZERO);
    }

    /// For when a member appears somewhere, or comes into or out of reach.
    pub(super) fn wake_creatures(&mut self) {
        self.for_each_creature(|fight, id| fight.agenda.decisions[id] = fight.now);
    }

    /// Whether what an expression reads may have changed since the tick that was played before this one.
    #[inline]
    pub(crate) fn may_have_changed(&self, reads: Reads) -> bool {
        reads != Reads::Layout || self.agenda.is_astir()
    }

    /// Closes a tick, and gives the next one that must be played.
    #[inline]
    pub(super) fn end_tick(&mut self) -> Ticks {
        let (agenda, following) = (&mut self.agenda, Ticks::new(self.now.get() + 1));
        let mut next = following;
        if agenda.astir_until < following {
            next = agenda.next.min(agenda.first_step).min(agenda.whole_second);
            next = agenda.turns.iter().fold(next, |next, &turn| if turn > self.now { next.min(turn) } else { next });
            let creatures = &agenda.decisions[self.encounter.members.into()..];
            next = creatures.iter().fold(next, |next, &decision| next.min(decision));
        }
        agenda.next = next;
        // A listener's second look is no event in itself, so it leads to no third.
        if agenda.has_listeners && agenda.is_eventful { following } else { next.max(following) }
    }

    /// Visits the standing creatures whose time in `list` has come, in creature order, including any that the visits
    /// spawn.
    #[inline]
    pub(super) fn for_each_due(
        &mut self,
        list: impl Fn(&mut Agenda) -> &mut Vec<Ticks>,
        mut visit: impl FnMut(&mut Self, ActorId),
    ) {
        let mut index = 0;
        loop {
            let (creatures, times) = (self.roster.creatures(), list(&mut self.agenda));
            let Some(passed) = creatures[index..].iter().position(|&id| times[id] <= self.now) else { return };
            let id = creatures[index + passed];
            index += passed + 1;
            if self.actors[id].stands() { visit(self, id) } else { times[id] = Ticks::NEVER }
        }
    }
}
