//! The way to a goal (G3): straight where the line is walkable, and otherwise from cell to cell.

use aggro_rules::units::{Distance, Ticks};

use super::Actor;
use super::goal::Aim;
use crate::world::{Bookmark, Cell, Fields, Goals, Ground, Point, Walker};

/// What a walker needs to know beside itself.
pub(super) struct Terrain<'a> {
    pub(super) ground: &'a Ground,
    pub(super) fields: &'a Fields,
    pub(super) walker: Walker,
    /// The next whole second after this tick, before whose step every way is taken afresh.
    pub(super) next_second: Ticks,
}

#[derive(Clone, Default)]
pub(super) struct Way {
    /// It is fresh for as long as this is the next whole second.
    made_for: Ticks,
    aim: Aim,
    /// `None` is straight.
    path: Option<Path>,
    /// Those of the field that the path follows.
    goals: Goals,
    /// Whether `goals` are those of the hunters' shared field, and meant for the way that is about to be planned.
    is_sharing: bool,
}

#[derive(Clone, Copy)]
struct Path {
    end: Cell,
    /// The centre of the neighbour that it keeps until it gets there.
    heading: Point,
    bookmark: Bookmark,
}

impl Way {
    #[inline]
    pub(super) fn forget(&mut self) {
        self.made_for = Ticks::ZERO;
    }

    #[inline]
    pub(super) fn is_fresh(&self, next_second: Ticks) -> bool {
        self.made_for == next_second
    }

    /// Has the next plan follow the field of these goals, if it is made before [`Self::stop_sharing`].
    pub(super) fn share(&mut self, goals: Goals) {
        (self.goals, self.is_sharing) = (goals, true);
    }

    #[inline]
    pub(super) fn stop_sharing(&mut self) {
        self.is_sharing = false;
    }

    /// Walks toward `point`, and takes what it covers off `step`. Gives whether it got there.
    #[inline(always)]
    pub(super) fn follow(
        &mut self,
        actor: &mut Actor,
        terrain: &Terrain,
        aim: Aim,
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
            // What is left at a neighbour's centre carries on.
            *step -= distance;
            if heading == point || heading == from {
                return heading == point;
            }
        }
        false
    }

    #[inline(always)]
    fn heading(&mut self, actor: &Actor, terrain: &Terrain, aim: Aim, point: Point) -> Point {
        let cell = actor.footing.cell;
        if !self.is_fresh(terrain.next_second) || self.aim != aim || self.path.is_some_and(|path| path.end == cell) {
            (self.made_for, self.aim, self.path) = (terrain.next_second, aim, None);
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
    Some(map.centre(terrain.fields.lead_again(map, terrain.walker, goals, actor.footing.cell, bookmark)?.next))
}
