//! The way to a goal (G3): straight where the line is walkable, and otherwise from cell to cell.

use std::cell::RefCell;
use std::collections::BTreeMap;

use aggro_rules::units::{Distance, Ratio, Ticks};

use crate::encounter::{ActorId, KindId};
use crate::fight::stage::{Actor, Mover};
use crate::ground::{Bookmark, Cell, DistanceFields, Goals, Ground, Point, Progress, Shortfall, Walker};

/// What an actor is walking toward, wherever that has moved to. A way is kept only while its aim stays the same.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum GoalId {
    Actor(ActorId),
    Behind(ActorId),
    Waypoint(u32),
    Detour,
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
    pub(super) shortfalls: &'a Shortfalls,
}

/// What the short steps of each kind of actor have lost to rounding.
#[derive(Clone, Default)]
pub(super) struct Shortfalls(RefCell<BTreeMap<KindId, Shortfall>>);

impl Shortfalls {
    /// The arguments after `kind` are those of [`Shortfall::add`].
    #[cold]
    pub(super) fn add(&self, kind: KindId, step: Distance, direction: Point, length: Distance, covered: Point) {
        self.0.borrow_mut().entry(kind).or_default().add(step, direction, length, covered);
    }

    pub(super) fn excessive(&self) -> Vec<(KindId, Ratio)> {
        self.0.borrow().iter().filter_map(|(&kind, shortfall)| Some((kind, shortfall.excessive_loss()?))).collect()
    }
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
    /// The latest whole path to a goal that never moves. It outlasts a plan, since the next one mostly goes the same
    /// way.
    progress: Option<Progress>,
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
                if *step < Shortfall::SAFE_STEP {
                    terrain.shortfalls.add(actor.kind.id, *step, heading - from, distance, covered);
                }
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
            let next = match aim {
                GoalId::Waypoint(_) | GoalId::Home => next_on_route(actor, terrain, path.end, &mut self.progress),
                GoalId::Actor(_) | GoalId::Behind(_) | GoalId::Detour => {
                    next_centre(actor, terrain, &self.goals, &mut path.bookmark)
                }
            };
            path.heading = next.unwrap_or(actor.pos);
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

/// Gives what [`next_centre`] would, without keeping a distance field in use.
#[inline(never)]
fn next_on_route(actor: &Actor, terrain: &Terrain, goal: Cell, progress: &mut Option<Progress>) -> Option<Point> {
    let (map, cell) = (terrain.ground.map()?, actor.cell_info.cell);
    let next = progress.as_mut().and_then(|progress| progress.next_after(cell, goal)).or_else(|| {
        let route = terrain.fields.route(map, terrain.walker, cell, goal);
        progress.insert(Progress::at_start_of(route)).next_after(cell, goal)
    });
    Some(map.centre(next?))
}
