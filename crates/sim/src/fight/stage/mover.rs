//! Handles through which walking changes an actor. Each step that is taken through one is noted on the agenda.

use std::ops::Deref;

use aggro_rules::units::Ticks;

use super::actor::Actor;
use super::agenda::Agenda;
use crate::encounter::ActorId;
use crate::ground::{Ground, Point};

/// One actor, which can be read, turned and moved on foot.
pub(in crate::fight) struct Mover<'a, 'e> {
    pub(super) actor: &'a mut Actor<'e>,
    pub(super) agenda: &'a mut Agenda,
}

impl<'e> Deref for Mover<'_, 'e> {
    type Target = Actor<'e>;

    #[inline(always)]
    fn deref(&self) -> &Actor<'e> {
        self.actor
    }
}

impl<'e> Mover<'_, 'e> {
    /// Moves the actor to `to`, which lies along `direction`. If it has no target, it also turns to face that way.
    #[inline(always)]
    pub(in crate::fight) fn step_to(&mut self, ground: &Ground, to: Point, direction: Point) {
        if direction == Point::ZERO {
            self.agenda.note_step();
        } else if self.actor.cell_info.is_in_cell(to) {
            self.step_within_cell(to, direction);
        } else {
            self.step_into_cell(ground, to, direction);
        }
    }

    /// As [`Self::step_to`], where `direction` is not zero.
    #[inline(always)]
    pub(in crate::fight) fn step_into_cell(&mut self, ground: &Ground, to: Point, direction: Point) {
        self.step_within_cell(to, direction);
        self.actor.cell_info.look_up(ground, to);
    }

    /// As [`Self::step_to`], where `to` is in the actor's cell and `direction` is not zero.
    #[inline(always)]
    pub(in crate::fight) fn step_within_cell(&mut self, to: Point, direction: Point) {
        self.agenda.note_step();
        self.actor.pos = to;
        if self.actor.target.is_none() {
            self.actor.last_facing = direction;
        }
    }

    /// Notes the way it faces, in case it ends up on its target's own spot, where no direction points at the target.
    #[inline(always)]
    pub(in crate::fight) fn remember_facing(&mut self, target: &Actor<'e>) {
        self.actor.last_facing = self.actor.facing_toward(target);
    }

    #[inline(always)]
    pub(in crate::fight) fn note_caught_up(&mut self, now: Ticks) {
        self.actor.caught_up_at = now;
    }
}

/// A split borrow of the actors, so that one loop can move the creatures while it reads the party.
pub(in crate::fight) struct Crowd<'a, 'e> {
    /// In party order.
    pub(in crate::fight) party: &'a [Actor<'e>],
    /// The creatures in creature order.
    pub(in crate::fight) order: &'a [ActorId],
    /// The slots after the party's.
    pub(super) creatures: &'a mut [Actor<'e>],
    pub(super) agenda: &'a mut Agenda,
}

impl<'e> Crowd<'_, 'e> {
    /// How many slots come after the party's.
    #[inline(always)]
    pub(in crate::fight) fn slots(&self) -> usize {
        self.creatures.len()
    }

    #[inline(always)]
    pub(in crate::fight) fn mover(&mut self, creature: ActorId) -> Mover<'_, 'e> {
        Mover { actor: &mut self.creatures[creature.index() - self.party.len()], agenda: self.agenda }
    }
}
