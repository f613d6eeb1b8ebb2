//! A creature's course. Nearly all creatures hunt or chase a member, and from one tick to the next nothing about that
//! changes but where the two stand. So whom it goes for and how fast are kept, until the creature is woken.

use aggro_rules::units::{Distance, Ticks};

use super::Fight;
use super::goal::Aim;
use super::way::Terrain;
use crate::encounter::{ActorId, Moves};
use crate::words::State;
use crate::world::Walker;

#[derive(Clone, Copy)]
pub(super) struct Course {
    /// It holds before this tick.
    until: Ticks,
    toward: ActorId,
    speed: Distance,
}

impl Course {
    pub(super) const NONE: Self = Self { until: Ticks::ZERO, toward: ActorId::new(0), speed: Distance::ZERO };
}

impl Fight<'_> {
    /// For a creature that has started, and has just walked.
    #[inline]
    pub(super) fn set_course(&mut self, id: ActorId) {
        let (actor, walk) = (&self.actors[id], &self.walks[id]);
        let (toward, until) = match (actor.state, walk.moves, actor.target, walk.quarry) {
            (State::Engaged, Moves::Chase, Some(target), _) if self.can_reach(id, target) => (target, Ticks::NEVER),
            // With each new way a hunter may pick another member, and on open ground on each tick.
            (State::Hunting, _, _, Some(quarry))
                if walk.way.is_fresh(self.next_second) && self.encounter.ground.map().is_some() =>
            {
                (quarry, self.next_second)
            }
            _ => return,
        };
        // Starting a cast ends a course. Nothing is noted on one about whether casts keep the creature from walking.
        let casts_are_moot =
            !actor.kind.casts() || (self.coverage.kinds[actor.kind.id].freed && self.kits[id].cast_lands().is_none());
        let speed = self.speed(id);
        if casts_are_moot && speed > Distance::ZERO {
            self.walks[id].course = Course { until, toward, speed };
        }
    }

    /// Walks the creatures from place `first` in creature order on. Stops at the first that stands and has no course,
    /// and gives its place.
    #[inline(never)]
    pub(super) fn keep_courses(&mut self, first: usize) -> Option<(usize, ActorId)> {
        let (party, creatures) = self.actors.split_at_mut(self.encounter.members.into());
        let (walks, rate) = (&mut self.walks[party.len()..][..creatures.len()], self.encounter.tick_rate);
        let ground = &self.encounter.ground;
        let terrain = Terrain { ground, fields: &self.fields, walker: Walker::Creature, next_second: self.next_second };
        let (order, now) = (self.roster.creatures(), self.now);
        let mut pending = order[first..].iter();
        while let Some(&id) = pending.next() {
            let (creature, walk) = (&mut creatures[id.index() - party.len()], &mut walks[id.index() - party.len()]);
            let Course { until, toward, speed } = walk.course;
            if now >= until {
                if creature.stands() {
                    return Some((order.len() - pending.len() - 1, id));
                }
                continue;
            }
            let member = &party[toward.index()];
            if creature.target.is_some() {
                creature.facing = creature.facing_toward(member);
                if creature.has_caught_up_with(ground, member) {
                    creature.caught_up_at = now;
                    walk.way.forget();
                    continue;
                }
            }
            self.agenda.note_step();
            let mut step = walk.step(speed, rate);
            walk.way.follow(creature, &terrain, Aim::Actor(toward), member.pos, &mut step);
        }
        None
    }
}
