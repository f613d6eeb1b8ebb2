//! An actor's step in step 1 of a tick: how far it gets (N4), and what follows from having walked.

use aggro_rules::units::{Carry, Distance, Ratio, TickRate, Ticks};

use super::Fight;
use super::course::Course;
use super::goal::{Aim, Goal};
use super::way::{Terrain, Way};
use crate::encounter::{ActorId, Moves};
use crate::words::{Aggro, State};
use crate::world::Point;

/// Bounds a tick's work when a tiny loop is walked at a huge speed.
const MOST_WAYPOINTS: usize = 4096;
/// On a map each cell costs work too, so a tick ends at the first waypoint beyond this.
const FURTHEST_ON_A_MAP: Distance = Distance::blocks(4096);

#[derive(Clone)]
pub(super) struct Walk<'e> {
    pub(super) moves: &'e Moves,
    pub(super) waypoint: usize,
    /// Whom it hunts.
    pub(super) quarry: Option<ActorId>,
    carry: Carry,
    pub(super) way: Way,
    pub(super) course: Course,
}

impl<'e> Walk<'e> {
    pub(super) fn new(moves: &'e Moves) -> Self {
        Self { moves, waypoint: 0, quarry: None, carry: Carry::default(), way: Way::default(), course: Course::NONE }
    }

    pub(super) fn change_to(&mut self, moves: &'e Moves) {
        (self.moves, self.waypoint) = (moves, 0);
        self.way.forget();
    }

    #[inline(always)]
    pub(super) fn step(&mut self, speed: Distance, rate: TickRate) -> Distance {
        Distance::from_milli(self.carry.pay(speed.milli(), Ticks::ONE, rate))
    }

    fn pass_waypoint(&mut self) {
        self.waypoint += 1;
        if matches!(self.moves, Moves::Loop(points) if self.waypoint == points.len()) {
            self.waypoint = 0;
        }
    }
}

impl Fight<'_> {
    #[inline(never)]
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
        match self.goal(id) {
            Some(goal) => {
                let is_casting = self.kits[id].cast_lands().is_some();
                self.coverage.note_urge_to_walk(self.actors[id].kind.id, is_casting);
                // A cast ends without a stir, and a tag that changes a speed makes one.
                let speed = self.speed(id);
                if speed > Distance::ZERO || self.actors[id].kind.casts() {
                    self.agenda.note_step();
                }
                if !is_casting {
                    self.travel(id, goal, speed);
                }
            }
            None => self.walks[id].way.forget(),
        }
        self.walks[id].way.stop_sharing();
        if self.as_member(id).is_none() {
            self.set_course(id);
        }
    }

    #[inline(never)]
    fn walk_home(&mut self, id: ActorId) {
        let (actor, Some(ledger)) = (&self.actors[id], self.ledger(id)) else { return };
        let (home, speed) = (actor.home, self.speed(id) * ledger.rules.profile.evade.return_speed_mult);
        if speed == Distance::ZERO || !self.encounter.ground.connects(self.walker(id), actor.pos, home) {
            return self.place(id, home);
        }
        self.agenda.note_step();
        self.travel(id, Goal::Toward(Aim::Home, home), speed);
    }

    #[inline(always)]
    pub(super) fn speed(&self, id: ActorId) -> Distance {
        let actor = &self.actors[id];
        let speed = actor.tags.scale(actor.kind.speed, |tag| tag.speed);
        if actor.aggro == Some(Aggro::Weak) { speed * Ratio::percent(50) } else { speed }
    }

    /// What is left of the step at a waypoint carries on.
    #[inline(always)]
    fn travel(&mut self, id: ActorId, mut goal: Goal, speed: Distance) {
        let (step, region) = (self.walks[id].step(speed, self.encounter.tick_rate), self.actors[id].footing.region());
        let mut left = step;
        for _ in 0..MOST_WAYPOINTS {
            let Goal::Toward(aim, point) = goal else {
                left -= self.back_away(id, left);
                break;
            };
            let (ground, walker) = (&self.encounter.ground, self.walker(id));
            let terrain = Terrain { ground, fields: &self.fields, walker, next_second: self.next_second };
            let has_arrived = self.walks[id].way.follow(&mut self.actors[id], &terrain, aim, point, &mut left);
            let (true, Aim::Waypoint(_)) = (has_arrived, aim) else { break };
            self.walks[id].pass_waypoint();
            if step - left > FURTHEST_ON_A_MAP && self.encounter.ground.map().is_some() {
                break;
            }
            let Some(next) = self.next_goal(id) else { break };
            goal = next;
        }
        if left < step {
            self.note_movement(id, step - left);
        }
        // Only a member can walk into or out of the creatures' region, by a ledge.
        if self.actors[id].footing.region() != region {
            self.wake_creatures();
        }
    }

    /// Keeps a second copy of `goal` out of every step.
    #[cold]
    fn next_goal(&self, id: ActorId) -> Option<Goal> {
        self.goal(id)
    }

    /// Gives how far it got.
    #[inline(never)]
    fn back_away(&mut self, id: ActorId, step: Distance) -> Distance {
        let Some(target) = self.actors[id].target.filter(|_| step > Distance::ZERO) else { return Distance::ZERO };
        self.walks[id].way.forget();
        let Some(to) = self.retreat(id, target, step) else { return Distance::ZERO };
        let covered = step.min(self.room_to_back(id, target));
        let actor = &mut self.actors[id];
        actor.step_to(&self.encounter.ground, to, to - actor.pos);
        covered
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
}
