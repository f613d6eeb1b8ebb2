//! The way to a goal (G3): straight where the line is walkable, and otherwise from cell to cell.

use aggro_rules::units::{Distance, Ticks};

use crate::encounter::ActorId;
use crate::fight::stage::{Actor, Mover};
use crate::ground::{Bookmark, Cell, DistanceFields, Goals, Ground, Point, Walker};

/// What an actor is walking toward, wherever that has moved to. A way is kept only while its aim stays the same.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum GoalId {
    Actor(ActorId),
    Behind(ActorId),
    Waypoint(u32),
    #[default]
    Home,
}

/// What planning a way needs to know, apart from the actor.
pub(super) struct Terrain<'a> {
    pub(super) ground: &'a Ground,
    pub(super) fields: &'a DistanceFields,
    pub(super) walker: Walker,
    /// The first whole second after this tick. Every way is planned afresh on each whole second.
    pub(super) next_second: Ticks,
}

/// The way that one actor has planned.
#[derive(Clone, Default)]
pub(super) struct Way {
    /// The whole second on which the plan runs out.
    expires: Ticks,
    aim: GoalId,
    /// `None` if the way is a straight line.
    path: Option<Path>,
    /// The goals of the distance field that the path follows.
    goals: Goals,
    /// Whether `goals` were given by [`Self::share`], for a plan that is about to be made.
    is_sharing: bool,
}

#[derive(Clone, Copy)]
struct Path {
    end: Cell,
    /// The centre of the next cell. The actor walks there before it looks at the field again.
    heading: Point,
    bookmark: Bookmark,
}

impl Way {
    #[inline]
    pub(super) fn forget(&mut self) {
        self.expires = Ticks::ZERO;
    }

    /// Whether the way was planned in the present second, and has not been forgotten since.
    #[inline]
    pub(super) fn is_fresh(&self, next_second: Ticks) -> bool {
        self.expires == next_second
    }

    /// Makes the next plan follow the distance field of `goals`, which all hunters share, and not a field for its own
    /// goal. The request lapses when a plan is made, or at [`Self::stop_sharing`].
    pub(super) fn share(&mut self, goals: Goals) {
        (self.goals, self.is_sharing) = (goals, true);
    }

    #[inline]
    pub(super) fn stop_sharing(&mut self) {
        self.is_sharing = false;
    }

    /// Walks toward `point`, and takes what it covers off `step`. Returns whether the actor got there.
    #[inline(always)]
    pub(super) fn follow(
        &mut self,
        actor: &mut Mover,
        terrain: &Terrain,
        aim: GoalId,
        point: Point,
        step: &mut Distance,
    ) -> bool {
        while *step > Distance::ZERO {
            let (from, heading) = (actor.pos, self.heading(actor, terrain, aim, point));
            let (distance, covered) = (heading - from).stride(*step);
            let to = from + covered;
            if self.path.is_none() && !actor.can_walk_straight(terrain.ground, terrain.walker, to) {
                self.go_round(actor, terrain, point);
                continue;
            }
            actor.step_to(terrain.ground, to, heading - from);
            if distance > *step {
                *step = Distance::ZERO;
                break;
            }
            // What is left of the step at a cell's centre goes toward the next cell.
            *step -= distance;
            if heading == point || heading == from {
                return heading == point;
            }
        }
        false
    }

    /// The point to walk straight toward now. It plans the way first, if the old plan no longer serves.
    #[inline(always)]
    fn heading(&mut self, actor: &Actor, terrain: &Terrain, aim: GoalId, point: Point) -> Point {
        let cell = actor.cell_info.cell;
        if !self.is_fresh(terrain.next_second) || self.aim != aim || self.path.is_some_and(|path| path.end == cell) {
            (self.expires, self.aim, self.path) = (terrain.next_second, aim, None);
            if actor.can_walk_straight(terrain.ground, terrain.walker, point) {
                self.stop_sharing();
            } else {
                self.go_round(actor, terrain, point);
            }
        }
        let Some(path) = &mut self.path else { return point };
        if path.heading == actor.pos {
            path.heading = next_centre(actor, terrain, &self.goals, &mut path.bookmark).unwrap_or(actor.pos);
        }
        path.heading
    }

    /// Plans a path from cell to cell, because the straight line is blocked.
    #[inline(never)]
    fn go_round(&mut self, actor: &Actor, terrain: &Terrain, point: Point) {
        let Some(end) = terrain.ground.map().map(|map| map.cell(point)) else { return };
        if !std::mem::take(&mut self.is_sharing) {
            self.goals.clear();
            self.goals.push(end);
        }
        self.path = Some(Path { end, heading: actor.pos, bookmark: Bookmark::default() });
    }
}

#[inline(never)]
fn next_centre(actor: &Actor, terrain: &Terrain, goals: &Goals, bookmark: &mut Bookmark) -> Option<Point> {
    let map = terrain.ground.map()?;
    Some(map.centre(terrain.fields.next_step_cached(map, terrain.walker, goals, actor.cell_info.cell, bookmark)?.next))
}
