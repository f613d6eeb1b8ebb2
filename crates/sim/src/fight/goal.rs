//! Where an actor wants to go (G4, D7, T11).

use aggro_rules::units::{Distance, Ratio};

use super::select::Actors;
use super::{Fight, Origin};
use crate::encounter::{ActorId, Moves, Role};
use crate::words::State;
use crate::world::{Goals, Point, Walker};

#[derive(Clone, Copy)]
pub(super) enum Goal {
    Toward(Aim, Point),
    /// Straight back from its target.
    Away,
}

/// What a goal is, whatever point it has moved to.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Aim {
    Actor(ActorId),
    Behind(ActorId),
    Waypoint(u32),
    #[default]
    Home,
}

impl Fight<'_> {
    pub fn has_somewhere_to_go(&self, id: ActorId) -> bool {
        self.actors[id].stands() && self.goal(id).is_some()
    }

    /// `None` if it has arrived, or cannot get there.
    #[inline(always)]
    pub(super) fn goal(&self, id: ActorId) -> Option<Goal> {
        let (actor, walk) = (&self.actors[id], &self.walks[id]);
        let goal = match (actor.state, walk.moves, actor.target) {
            (State::Evading, ..) => return Some(Goal::Toward(Aim::Home, actor.home)),
            (_, Moves::Stay, _) => return None,
            (State::Engaged, _, None) if matches!(actor.kind.role, Role::Journey(_)) => return None,
            (State::Hunting, ..) => self.toward(walk.quarry.or_else(|| self.nearest_member(id))?),
            (_, Moves::Chase, target) => self.chase(id, target?)?,
            (_, Moves::Behind, target) => self.get_behind(id, target?)?,
            (_, &Moves::KeepAway(distance), target) => self.keep_away(id, target?, distance)?,
            (_, &Moves::Follow(leader, distance), _) => {
                let leader = self.find(leader).filter(|&leader| self.actors[leader].state != State::Gone)?;
                (!actor.pos.is_within(self.actors[leader].pos, distance)).then(|| self.toward(leader))?
            }
            (_, Moves::Advance(_), Some(target))
                if [actor.state, self.actors[target].state].contains(&State::Engaged) =>
            {
                self.chase(id, target)?
            }
            (_, Moves::Route(points) | Moves::Loop(points) | Moves::Advance(points), _) => {
                Goal::Toward(Aim::Waypoint(walk.waypoint as u32), *points.get(walk.waypoint)?)
            }
        };
        let walker = self.walker(id);
        let is_thwarted = walker == Walker::Creature && actor.target.is_some_and(|target| !self.can_reach(id, target));
        let is_cut_off = match goal {
            Goal::Toward(Aim::Actor(other), _) if walker == Walker::Creature => {
                !actor.footing.connects_creatures(&self.actors[other].footing)
            }
            Goal::Toward(_, point) => {
                !actor.footing.is_clear_to(point) && !self.encounter.ground.connects(walker, actor.pos, point)
            }
            Goal::Away => false,
        };
        (!is_thwarted && !is_cut_off).then_some(goal)
    }

    #[inline]
    fn toward(&self, other: ActorId) -> Goal {
        Goal::Toward(Aim::Actor(other), self.actors[other].pos)
    }

    #[inline(always)]
    fn chase(&self, id: ActorId, target: ActorId) -> Option<Goal> {
        (!self.actors[id].has_caught_up_with(&self.encounter.ground, &self.actors[target])).then(|| self.toward(target))
    }

    fn get_behind(&self, id: ActorId, target: ActorId) -> Option<Goal> {
        let (actor, other) = (&self.actors[id], &self.actors[target]);
        let spot = (other.pos - self.facing(target).resized(actor.kind.range * Ratio::percent(50))).confined();
        if other.target == Some(id) || !self.encounter.ground.connects(self.walker(id), actor.pos, spot) {
            return self.chase(id, target);
        }
        (spot != actor.pos).then_some(Goal::Toward(Aim::Behind(target), spot))
    }

    fn keep_away(&self, id: ActorId, target: ActorId, distance: Distance) -> Option<Goal> {
        if self.actors[id].pos.compare_distance(self.actors[target].pos, distance).is_lt() {
            return self.can_retreat(id, target).then_some(Goal::Away);
        }
        self.chase(id, target)
    }

    /// How far an actor can back away and still have its target in range. Any further, and it would come forward again.
    pub(super) fn room_to_back(&self, id: ActorId, target: ActorId) -> Distance {
        let (actor, other) = (&self.actors[id], &self.actors[target]);
        let apart = (other.pos - actor.pos).length();
        let is_exact = actor.pos.is_within(other.pos, apart);
        actor.kind.range - apart - Distance::from_milli((!is_exact).into())
    }

    /// Whether a hunter shares the field toward the nearest member, rather than being given one at random.
    fn flows(&self, id: ActorId) -> bool {
        match self.actors[id].origin {
            Origin::Director(director) => self.directors[director].setup.flow,
            _ => true,
        }
    }

    /// Settles whom a hunter walks toward. On a map the nearest is the nearest by path, which is looked up only when a
    /// way is planned.
    #[inline(never)]
    pub(super) fn pick_quarry(&mut self, id: ActorId) {
        let quarry = self.walks[id].quarry.filter(|&quarry| self.actors[quarry].stands());
        let is_fresh = self.walks[id].way.is_fresh(self.next_second);
        self.walks[id].quarry = match self.encounter.ground.map() {
            _ if !self.flows(id) => quarry.or_else(|| {
                let count = self.standing_members().count() as u64;
                let pick = self.actors[id].pick_dice.below(count);
                self.standing_members().nth(pick as usize)
            }),
            None => self.nearest_member(id),
            Some(_) if quarry.is_some() && is_fresh => quarry,
            Some(map) => {
                let (from, mut members, mut cells) = (&self.actors[id].footing, Actors::new(), Goals::new());
                for member in self.standing_members() {
                    if from.connects_creatures(&self.actors[member].footing) {
                        members.push(member);
                        cells.push(self.actors[member].footing.cell);
                    }
                }
                let nearest = self.fields.nearest_goal(map, Walker::Creature, &cells, from.cell);
                // A change of way within the second is toward the quarry alone.
                if !is_fresh {
                    self.walks[id].way.share(cells);
                }
                nearest.map(|nearest| members[nearest])
            }
        };
    }

    /// For when a member appears somewhere without walking there, and may now be the nearest.
    pub(super) fn let_hunters_replan(&mut self) {
        self.for_each_creature(|fight, id| {
            if fight.actors[id].state == State::Hunting && fight.flows(id) {
                fight.walks[id].way.forget();
            }
        });
    }
}
