//! One actor in a fight.

use aggro_rules::Member;
use aggro_rules::dice::Dice;
use aggro_rules::units::{Distance, Points, Ratio, Ticks};

use super::Fight;
use super::tags::Tags;
use crate::encounter::{ActorId, DirectorId, Kind, Name};
use crate::words::{Aggro, State};
use crate::world::{Footing, Ground, Point, Walker};

#[derive(Clone)]
pub struct Actor<'e> {
    pub name: Name,
    pub kind: &'e Kind,
    pub origin: Origin,
    pub born: Ticks,
    /// When it begins to move and act.
    pub start: Ticks,
    pub state: State,
    pub target: Option<ActorId>,
    pub aggro: Option<Aggro>,
    pub health: Points,
    pub wounds: u32,
    pub pos: Point,
    pub(super) footing: Footing,
    pub home: Point,
    /// The way it faced when last looked at. [`Fight::facing`] has the way it faces now.
    pub(super) facing: Point,
    pub(crate) tags: Tags<'e>,
    pub(super) redirect: Option<Redirect>,
    /// How near a member must come for an idle or hunting creature to notice it.
    pub(super) notice_radius: Distance,
    /// The latest tick on which a creature stood still on its course, having caught up with its target.
    pub(super) caught_up_at: Ticks,
    /// For a creature whose abilities wait only for its target to come this near.
    pub(super) awaited_range: Option<Distance>,
    pub(super) called_at: Option<Ticks>,
    /// For a `random` focus, and for the participant that a hunter is given.
    pub(super) pick_dice: Dice,
    pub totals: Totals,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Declared,
    /// A `spawn` effect made it.
    Summoned,
    Director(DirectorId),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub damage_dealt: Points,
    pub damage_taken: Points,
    pub healing_done: Points,
    pub downs: u64,
    pub evades: u64,
    pub evictions: u64,
    pub switches: u64,
    pub mismatches: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Redirect {
    pub(super) to: Member,
    pub(super) share: Ratio,
    pub(super) until: Ticks,
}

impl Actor<'_> {
    #[inline]
    pub fn stands(&self) -> bool {
        self.state.stands()
    }

    /// Whether `creature` can walk to it, and no tag says otherwise (G2).
    #[inline]
    pub(super) fn is_in_reach_of(&self, creature: &Self) -> bool {
        self.tags.reachable() && creature.footing.connects_creatures(&self.footing)
    }

    #[inline(always)]
    pub(super) fn sees_within(&self, ground: &Ground, other: &Self, distance: Distance) -> bool {
        self.pos.is_within(other.pos, distance) && self.sees(ground, other)
    }

    #[inline(always)]
    pub(super) fn sees(&self, ground: &Ground, other: &Self) -> bool {
        self.footing.is_clear_to(other.pos) || other.footing.is_clear_to(self.pos) || ground.sees(self.pos, other.pos)
    }

    /// Whether it has `target` in sight within its range, where a chase ends and an attack begins (G4, T4).
    #[inline(always)]
    pub(super) fn has_caught_up_with(&self, ground: &Ground, target: &Self) -> bool {
        self.sees_within(ground, target, self.kind.range)
    }

    #[inline(always)]
    pub(super) fn can_walk_straight(&self, ground: &Ground, walker: Walker, to: Point) -> bool {
        self.footing.is_clear_to(to) || ground.can_walk_straight(walker, self.pos, to)
    }

    #[inline(always)]
    pub(super) fn step_to(&mut self, ground: &Ground, to: Point, way: Point) {
        self.pos = to;
        if self.target.is_none() && way != Point::ZERO {
            self.facing = way;
        }
        self.footing.move_to(ground, to);
    }

    /// On the same spot as its target it faces as it last did (A7).
    #[inline]
    pub(super) fn facing_toward(&self, target: &Self) -> Point {
        if target.pos == self.pos { self.facing } else { target.pos - self.pos }
    }

    /// Whether it stands, is not evading, and has no tag that stops it.
    #[inline]
    pub fn can_act(&self) -> bool {
        self.stands() && self.state != State::Evading && self.tags.acts()
    }
}

impl Fight<'_> {
    /// An actor faces its target; with none, as it last did (A7).
    #[inline]
    pub fn facing(&self, id: ActorId) -> Point {
        let actor = &self.actors[id];
        actor.target.map_or(actor.facing, |target| actor.facing_toward(&self.actors[target]))
    }

    #[inline]
    pub(super) fn remember_facing(&mut self, id: ActorId) {
        if let Some(target) = self.actors[id].target {
            self.actors[id].facing = self.actors[id].facing_toward(&self.actors[target]);
        }
    }

    pub(super) fn set_target(&mut self, id: ActorId, target: Option<ActorId>) {
        self.remember_facing(id);
        if std::mem::replace(&mut self.actors[id].target, target) != target {
            self.remember_facing(id);
            self.wake(id);
        }
    }
}
