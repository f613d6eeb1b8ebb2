//! The way to a goal (G3): straight where the line is walkable, and otherwise from cell to cell.

use aggro_rules::units::{Distance, Ticks};

use super::terrain::Terrain;
use crate::encounter::ActorId;
use crate::fight::stage::{Actor, Mover};
use crate::ground::{Bookmark, Cell, Goals, Point, Progress, Shortfall};

/// What an actor is walking toward, wherever that has moved to.
#[derive(Clone, Copy)]
pub(super) enum GoalId {
    Actor(ActorId),
    Behind(ActorId),
    Waypoint(u32),
    Detour,
    Home,
}

/// A [`GoalId`] as one number. A way is kept only while this stays the same, so it is compared for every step, and that
/// is much quicker than with the enum.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Aim(u64);

impl Aim {
    const FIXED: u64 = 1 << 40;

    #[inline(always)]
    pub(super) fn at(goal: GoalId) -> Self {
        Self(match goal {
            GoalId::Actor(id) => id.index() as u64,
            GoalId::Behind(id) => 1 << 32 | id.index() as u64,
            GoalId::Detour => 2 << 32,
            GoalId::Waypoint(index) => Self::FIXED | u64::from(index),
            GoalId::Home => Self::FIXED | 1 << 32,
        })
    }

    /// Whether it is a waypoint or a home, to which walkers go again and again.
    #[inline(always)]
    fn is_fixed(self) -> bool {
        self.0 >= Self::FIXED
    }
}

/// The way that one actor has planned.
#[derive(Clone, Default)]
pub(super) struct Way {
    /// The whole second on which the plan runs out.
    expires: Ticks,
    aim: Aim,
    /// `None` if the way is a straight line.
    path: Option<Path>,
    /// The goals of the distance field that the path follows.
    goals: Goals,
    /// Where that field is.
    bookmark: Bookmark,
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
    pub(super) fn share(&mut self, goals: &Goals, bookmark: Bookmark) {
        (self.goals, self.bookmark, self.is_sharing) = (Goals::from_slice(goals), bookmark, true);
    }

    #[inline]
    pub(super) fn stop_sharing(&mut self) {
        self.is_sharing = false;
    }

    /// Takes a whole `step` toward `point`, if that needs no line traced and passes no turn of the way. Most steps
    /// are such. Otherwise it returns false, and the caller must [`follow`](Self::follow) the way.
    #[inline(always)]
    pub(super) fn take_plain_step(
        &mut self,
        actor: &mut Mover,
        terrain: &Terrain,
        aim: Aim,
        point: Point,
        step: Distance,
    ) -> bool {
        if self.is_spent(actor, terrain, aim) {
            if step == Distance::ZERO || !actor.cell_info.is_clear_to(point) {
                return false;
            }
            self.plan_straight(terrain, aim);
        }
        let direction = self.path.as_ref().map_or(point, |path| path.heading) - actor.pos;
        let Some(to) = direction.plain_stride(step).map(|covered| actor.pos + covered) else { return false };
        if actor.cell_info.is_in_cell(to) {
            actor.step_within_cell(to, direction);
        } else if self.path.is_some() || actor.cell_info.is_clear_to(to) {
            actor.step_into_cell(terrain.ground, to, direction);
        } else {
            return false;
        }
        true
    }

    /// Walks toward `point`, and takes what it covers off `step`. Returns whether the actor got there.
    #[inline(never)]
    pub(super) fn follow(
        &mut self,
        mut actor: Mover,
        terrain: &Terrain,
        aim: Aim,
        point: Point,
        step: &mut Distance,
    ) -> bool {
        let actor = &mut actor;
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
    fn heading(&mut self, actor: &Actor, terrain: &Terrain, aim: Aim, point: Point) -> Point {
        if self.is_spent(actor, terrain, aim) {
            if actor.can_walk_straight(terrain.ground, terrain.walker, point) {
                self.plan_straight(terrain, aim);
            } else {
                (self.expires, self.aim) = (terrain.next_second, aim);
                self.go_round(actor, terrain, point);
            }
        }
        let Some(path) = &mut self.path else { return point };
        if path.heading == actor.pos {
            let next = if aim.is_fixed() {
                next_on_route(actor, terrain, path.end, &mut self.progress)
            } else {
                next_centre(actor, terrain, &self.goals, &mut self.bookmark)
            };
            path.heading = next.unwrap_or(actor.pos);
        }
        path.heading
    }

    /// Whether the plan no longer serves.
    #[inline(always)]
    fn is_spent(&self, actor: &Actor, terrain: &Terrain, aim: Aim) -> bool {
        let is_at_its_end = |path: &Path| path.end == actor.cell_info.cell;
        !self.is_fresh(terrain.next_second) || self.aim != aim || self.path.as_ref().is_some_and(is_at_its_end)
    }

    #[inline(always)]
    fn plan_straight(&mut self, terrain: &Terrain, aim: Aim) {
        (self.expires, self.aim, self.path, self.is_sharing) = (terrain.next_second, aim, None, false);
    }

    /// Plans a path from cell to cell, because the straight line is blocked.
    #[inline(never)]
    fn go_round(&mut self, actor: &Actor, terrain: &Terrain, point: Point) {
        let Some(end) = terrain.ground.map().map(|map| map.cell(point)) else { return };
        if !std::mem::take(&mut self.is_sharing) {
            self.goals.clear();
            self.goals.push(end);
            self.bookmark = Bookmark::default();
        }
        self.path = Some(Path { end, heading: actor.pos });
    }
}

#[inline(always)]
fn next_centre(actor: &Actor, terrain: &Terrain, goals: &Goals, bookmark: &mut Bookmark) -> Option<Point> {
    let map = terrain.ground.map()?;
    Some(map.centre(terrain.fields.next_cell(map, terrain.walker, goals, actor.cell_info.cell, bookmark)?))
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
