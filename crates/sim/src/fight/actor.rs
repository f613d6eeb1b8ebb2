//! One actor in a fight.

use aggro_rules::Member;
use aggro_rules::dice::Dice;
use aggro_rules::units::{Distance, Points, Ratio, Ticks};

use super::Fight;
use super::tags::Tags;
use crate::encounter::{ActorId, DirectorId, Kind, Name};
use crate::words::{Aggro, State};
use crate::world::{Footing, Ground, Point};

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
        self.tags.reachable() && creature.footing.connects_creatures(self.footing)
    }

    #[inline]
    pub(super) fn sees_within(&self, ground: &Ground, other: &Self, distance: Distance) -> bool {
        self.pos.is_within(other.pos, distance)
            && (self.footing.is_open_for(other.pos - self.pos) || ground.sees(self.pos, other.pos))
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
        self.actors[id].facing = self.facing(id);
    }

    pub(super) fn set_target(&mut self, id: ActorId, target: Option<ActorId>) {
        self.remember_facing(id);
        if std::mem::replace(&mut self.actors[id].target, target) != target {
            self.remember_facing(id);
            self.agenda.wake(id);
        }
    }
}
