//! An actor's step toward its goal (G3): straight where the line is walkable, and otherwise from cell to cell.

use aggro_rules::units::{Carry, Distance, Ratio, Ticks};

use super::Fight;
use super::decide::Mind;
use super::goal::{Aim, Goal};
use super::tables::Ledger;
use crate::encounter::{ActorId, Moves};
use crate::words::{Aggro, State};
use crate::world::{Cell, Goals, Map, Point};

/// Bounds a tick's work when a tiny loop is walked at a huge speed.
const MOST_LEGS: usize = 4096;

#[derive(Clone)]
pub(super) struct Walk<'e> {
    pub(super) moves: &'e Moves,
    pub(super) waypoint: usize,
    /// Whom it hunts.
    pub(super) quarry: Option<ActorId>,
    carry: Carry,
    plan: Option<Plan>,
}

/// A way to a goal on a map.
#[derive(Clone)]
struct Plan {
    aim: Aim,
    /// The next whole second, before whose step the way is taken afresh.
    stale_at: Ticks,
    /// `None` is straight.
    path: Option<Path>,
}

#[derive(Clone)]
struct Path {
    /// Those of the field that it follows.
    goals: Goals,
    end: Cell,
    /// The centre of the neighbour that it keeps until it gets there.
    heading: Point,
}

impl<'e> Walk<'e> {
    pub(super) fn new(moves: &'e Moves) -> Self {
        Self { moves, waypoint: 0, quarry: None, carry: Carry::default(), plan: None }
    }

    pub(super) fn change_to(&mut self, moves: &'e Moves) {
        (self.moves, self.waypoint, self.plan) = (moves, 0, None);
    }

    pub(super) fn forget_plan(&mut self) {
        self.plan = None;
    }

    fn pass_waypoint(&mut self) {
        self.waypoint += 1;
        if matches!(self.moves, Moves::Loop(points) if self.waypoint == points.len()) {
            self.waypoint = 0;
        }
    }
}

impl Fight<'_> {
    pub(super) fn walk(&mut self, id: ActorId) {
        self.remember_facing(id);
        let actor = &self.actors[id];
        if actor.state == State::Evading {
            return self.walk_home(id);
        }
        if matches!(self.walks[id].moves, Moves::Stay) {
            return;
        }
        if self.now <= actor.start {
            self.agenda.first_step = self.agenda.first_step.min(actor.start + Ticks::ONE);
            return;
        }
        if actor.state == State::Hunting {
            self.pick_quarry(id);
        }
        let Some(goal) = self.goal(id) else { return self.walks[id].forget_plan() };
        self.agenda.stir();
        let is_casting = self.kits[id].is_casting();
        self.coverage.note_urge_to_walk(self.actors[id].kind.id, is_casting);
        if !is_casting {
            let step = self.step(id, self.speed(id));
            self.travel(id, goal, step);
        }
    }

    fn walk_home(&mut self, id: ActorId) {
        let (actor, Mind::Table(Ledger { rules, .. })) = (&self.actors[id], &self.minds[id]) else { return };
        let (home, speed) = (actor.home, self.speed(id) * rules.profile.evade.return_speed_mult);
        if speed == Distance::ZERO || !self.encounter.ground.connects(self.walker(id), actor.pos, home) {
            return self.place(id, home);
        }
        self.agenda.stir();
        let step = self.step(id, speed);
        self.travel(id, Goal::Toward(Aim::Home, home), step);
    }

    #[inline]
    fn speed(&self, id: ActorId) -> Distance {
        let actor = &self.actors[id];
        let speed = actor.tags.scale(actor.kind.speed, |tag| tag.speed);
        if actor.aggro == Some(Aggro::Weak) { speed * Ratio::percent(50) } else { speed }
    }

    #[inline]
    fn step(&mut self, id: ActorId, speed: Distance) -> Distance {
        Distance::from_milli(self.walks[id].carry.pay(speed.milli(), Ticks::ONE, self.encounter.tick_rate))
    }

    /// What is left of the step at a waypoint or at a neighbour's centre carries on.
    #[inline]
    fn travel(&mut self, id: ActorId, mut goal: Goal, mut left: Distance) {
        for _ in 0..MOST_LEGS {
            let (aim, point) = match goal {
                _ if left <= Distance::ZERO => return,
                Goal::AwayFrom(target) => return self.back_away(id, target, left),
                Goal::Toward(aim, point) => (aim, point),
            };
            let from = self.actors[id].pos;
            let (heading, to) = self.next_leg(id, aim, point, left);
            let covered = if to == heading { (to - from).length() } else { left };
            self.move_to(id, to, heading - from, covered);
            left -= covered;
            if to == heading && to == point {
                let Aim::Waypoint(_) = aim else { return };
                self.walks[id].pass_waypoint();
                let Some(next) = self.goal(id) else { return };
                goal = next;
            }
        }
    }

    /// The point that the actor heads for on its way to `point`, and how far `step` gets it.
    #[inline]
    fn next_leg(&mut self, id: ActorId, aim: Aim, point: Point, step: Distance) -> (Point, Point) {
        let (from, footing, walker) = (self.actors[id].pos, self.actors[id].footing, self.walker(id));
        let leg = |heading| (heading, stride(from, heading, step));
        let Some(map) = self.encounter.ground.map() else { return leg(point) };
        let is_walkable = |to: Point| footing.is_open_for(to - from) || map.can_walk_straight(walker, from, to);
        let is_sound = |plan: &Plan| plan.aim == aim && plan.path.as_ref().is_none_or(|path| path.end != footing.cell);
        if !(self.has_fresh_plan(id) && self.walks[id].plan.as_ref().is_some_and(is_sound)) {
            self.plan(id, map, aim, point, is_walkable(point));
        }
        if self.walks[id].plan.as_ref().is_some_and(|plan| plan.path.is_none()) {
            let straight = leg(point);
            if is_walkable(straight.1) {
                return straight;
            }
            self.plan(id, map, aim, point, false);
        }
        let Some(Plan { path: Some(path), .. }) = &mut self.walks[id].plan else { return leg(from) };
        if path.heading == from {
            path.heading =
                self.fields.lead(map, walker, &path.goals, footing.cell).map_or(from, |lead| map.centre(lead.next));
        }
        leg(path.heading)
    }

    #[inline]
    pub(super) fn has_fresh_plan(&self, id: ActorId) -> bool {
        self.walks[id].plan.as_ref().is_some_and(|plan| self.now < plan.stale_at)
    }

    fn plan(&mut self, id: ActorId, map: &Map, aim: Aim, point: Point, is_straight: bool) {
        let (actor, end) = (&self.actors[id], map.cell(point));
        let path = (!is_straight).then(|| {
            // A hunter's quarry was picked from the shared field just now, unless this is a change of plan on the way.
            let shares = actor.state == State::Hunting && self.flows(id) && !self.has_fresh_plan(id);
            let goals = if shares { self.flow_goals(id) } else { Goals::from_slice(&[end]) };
            Path { goals, end, heading: actor.pos }
        });
        self.walks[id].plan = Some(Plan { aim, stale_at: self.whole_second_from(self.now + Ticks::ONE), path });
    }

    fn back_away(&mut self, id: ActorId, target: ActorId, step: Distance) {
        if let Some(to) = self.retreat(id, target, step) {
            self.move_to(id, to, to - self.actors[id].pos, step.min(self.room_to_back(id, target)));
        }
        self.walks[id].forget_plan();
    }

    /// Whether a tick's step back would get anywhere.
    pub(super) fn can_retreat(&self, id: ActorId, target: ActorId) -> bool {
        let step = self.actors[id].kind.speed.milli() / i64::from(self.encounter.tick_rate.get());
        self.retreat(id, target, Distance::from_milli(step.max(1))).is_some()
    }

    /// Straight back, or at a wall along it.
    fn retreat(&self, id: ActorId, target: ActorId, step: Distance) -> Option<Point> {
        let (from, step) = (self.actors[id].pos, step.min(self.room_to_back(id, target)).max(Distance::ZERO));
        let away = Some(from - self.actors[target].pos).filter(|&away| away != Point::ZERO).unwrap_or(-self.facing(id));
        let along = |x: i64, y: i64| Point { x: x * step.milli(), y: y * step.milli() };
        let (sideways, upright) = (along(away.x.signum(), 0), along(0, away.y.signum()));
        let slides = match (away.x, away.y) {
            (0, _) => [along(1, 0), along(-1, 0)],
            (_, 0) => [along(0, 1), along(0, -1)],
            (x, y) if x.abs() >= y.abs() => [sideways, upright],
            _ => [upright, sideways],
        };
        let mut spots = [away.resized(step)].into_iter().chain(slides).map(|way| (from + way).confined());
        spots.find(|&to| to != from && self.encounter.ground.can_walk_straight(self.walker(id), from, to))
    }

    #[inline]
    fn move_to(&mut self, id: ActorId, to: Point, way: Point, covered: Distance) {
        if covered > Distance::ZERO {
            self.note_movement(id, covered);
        }
        let actor = &mut self.actors[id];
        actor.pos = to;
        if actor.target.is_none() && way != Point::ZERO {
            actor.facing = way;
        }
        // Only a member can walk out of the creatures' region, onto a ledge.
        if self.encounter.ground.update_footing(&mut actor.footing, to) {
            self.wake_creatures();
        }
    }
}

#[inline]
fn stride(from: Point, heading: Point, step: Distance) -> Point {
    if from.is_within(heading, step) {
        return heading;
    }
    let way = heading - from;
    match way.resized(step) {
        // A step of one unit on a slant would round to nothing, and the walker would never arrive.
        Point::ZERO if way.x.abs() >= way.y.abs() => Point { x: from.x + way.x.signum(), ..from },
        Point::ZERO => Point { y: from.y + way.y.signum(), ..from },
        covered => from + covered,
    }
}
