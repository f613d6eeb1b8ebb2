//! Walking, in step 1 of a tick: how far each actor gets (N4), and by which way.
//!
//! An actor's `Moves` is what the scenario tells it to do, such as `Chase`. From that follows its `Goal`, which is
//! where it wants to be now. Its `Way` is the plan for getting there round walls. `Walk` holds these for one actor. A
//! [`Course`] caches a creature's goal and speed, for the ticks on which neither can have changed.

mod course;
mod errand;
mod goal;
mod holdups;
mod hunt;
mod retreat;
mod walk;
mod way;

use aggro_rules::dice::Purpose;
use aggro_rules::units::{Distance, Ratio, Ticks};

use self::errand::{Errand, Progress};
use self::goal::Goal;
use self::holdups::Holdups;
use self::walk::{Course, Walk, speed_of};
use self::way::{GoalId, Shortfalls, Terrain};
use super::stage::Stage;
use crate::encounter::{ActorId, IdVec, KindId, Moves, Role, fill_slot};
use crate::event::Event;
use crate::ground::{DistanceFields, Point, Walker};
use crate::reasons::{Heading, Standstill};
use crate::words::State;

/// Bounds a tick's work when a tiny loop is walked at a huge speed.
const MAX_WAYPOINTS: usize = 4096;
/// On a map each cell costs work too, so there a tick's walk ends at the first waypoint beyond this distance.
const FURTHEST_ON_A_MAP: Distance = Distance::blocks(4096);

#[derive(Clone)]
pub(super) struct Motion<'e> {
    walks: IdVec<ActorId, Walk<'e>>,
    fields: DistanceFields,
    /// The first whole second after the latest tick on which walking was worked out. Every way is planned afresh then.
    next_second: Ticks,
    /// From this tick on, someone may walk even if the layout stays as it is.
    next_due: Ticks,
    holdups: Holdups,
    shortfalls: Shortfalls,
}

impl<'e> Motion<'e> {
    pub(super) fn new(fields: DistanceFields) -> Self {
        Self {
            walks: IdVec::new(),
            fields,
            next_second: Ticks::ZERO,
            next_due: Ticks::NEVER,
            holdups: Holdups::new(),
            shortfalls: Shortfalls::default(),
        }
    }

    /// Sets up the walking of an actor that has just entered the stage.
    pub(super) fn add_actor(&mut self, stage: &Stage<'e>, id: ActorId) {
        let actor = stage.actor(id);
        fill_slot(&mut self.walks, id, Walk::new(&actor.kind.moves, stage.dice_of(actor.name, Purpose::Pick)));
        self.holdups.follow(stage, id, &actor.kind.moves);
    }

    #[inline]
    pub(super) fn next_due(&self) -> Ticks {
        self.next_due
    }

    pub(super) fn has_somewhere_to_go(&self, stage: &Stage, id: ActorId) -> bool {
        stage.actor(id).stands() && goal::of(stage, id, &self.walks[id]).is_ok()
    }

    pub(super) fn heading(&self, stage: &Stage, id: ActorId) -> Result<Heading, Standstill> {
        goal::heading(stage, id, &self.walks[id])
    }

    pub(super) fn slow_walkers(&self) -> Vec<(KindId, Ratio)> {
        self.shortfalls.excessive()
    }

    /// The next tick on which someone may turn out to have been getting nowhere for too long.
    #[inline]
    pub(super) fn next_look_for_holdups(&self) -> Ticks {
        self.holdups.next_due()
    }

    #[inline]
    pub(super) fn look_for_holdups(&mut self, stage: &mut Stage) {
        if stage.now() >= self.holdups.next_due() {
            self.holdups.look(stage, &self.walks);
        }
    }

    /// The cost of the cheapest path from an actor's cell to that of a point.
    pub(super) fn path_cost(&self, stage: &Stage, from: ActorId, to: Point) -> Option<u32> {
        let ground = &stage.encounter().ground;
        ground.path_cost(stage.walker(from), stage.actor(from).pos, to, &self.fields)
    }

    pub(super) fn set_moves(&mut self, stage: &mut Stage, id: ActorId, moves: &'e Moves) {
        self.walks[id].change_to(moves);
        self.holdups.follow(stage, id, moves);
        stage.set_patrolling(id, matches!(moves, Moves::Patrol(_)));
        stage.wake(id);
    }

    /// Does nothing for an evading creature, or if the actor cannot walk there (W4).
    pub(super) fn start_detour(&mut self, stage: &mut Stage, id: ActorId, to: Point, wait: Ticks, goes_back: bool) {
        let (actor, walk) = (stage.actor(id), &mut self.walks[id]);
        if actor.state == State::Evading || !stage.encounter().ground.connects(stage.walker(id), actor.pos, to) {
            return;
        }
        let origin = goes_back.then(|| walk.errand.as_ref().and_then(|errand| errand.origin).unwrap_or(actor.pos));
        walk.set_errand(Some(Errand { progress: Progress::Going { to, wait }, origin }));
        stage.wake(id);
        stage.log_detail(|stage| Event::Detoured { actor: stage.actor(id).name, to });
    }

    /// Call it when an actor falls or starts to evade. Either has woken it.
    pub(super) fn end_detour(&mut self, id: ActorId) {
        if self.walks[id].errand.is_some() {
            self.walks[id].set_errand(None);
        }
    }

    /// Puts an actor somewhere without walking.
    #[inline(never)]
    pub(super) fn place(&mut self, stage: &mut Stage, id: ActorId, at: Point) {
        stage.place(id, at);
        self.walks[id].way.forget();
        if stage.is_member(id) {
            self.let_hunters_plan_again(stage);
        }
    }

    /// Makes hunters look again for the nearest member, after one has turned up somewhere without walking there.
    pub(super) fn let_hunters_plan_again(&mut self, stage: &Stage) {
        for &id in stage.creatures() {
            if stage.actor(id).state == State::Hunting && hunt::goes_for_the_nearest(stage, id) {
                self.walks[id].way.forget();
            }
        }
    }

    /// Prepares a tick's walking. Call it before anyone walks.
    #[inline]
    pub(super) fn begin_tick(&mut self, stage: &Stage) {
        if stage.now() >= self.next_second {
            self.next_second = stage.next_whole_second();
            self.fields.begin_second();
        }
        self.next_due = Ticks::NEVER;
    }

    /// Returns how far the member walked, if it did.
    #[inline]
    pub(super) fn walk_member(&mut self, stage: &mut Stage<'e>, id: ActorId) -> Option<Distance> {
        if !stage.actor(id).stands() {
            return None;
        }
        if self.walks[id].always_stays() {
            stage.remember_facing(id);
            return None;
        }
        Some(self.walk(stage, id)).filter(|&walked| walked > Distance::ZERO)
    }

    /// Walks the creatures in creature order. One with a [`Course`] reuses its cached goal and speed. For any other
    /// they are worked out in full, and then cached if possible.
    #[inline]
    pub(super) fn walk_creatures(&mut self, stage: &mut Stage<'e>) {
        let mut first = 0;
        while let Some(place) = self.keep_courses(stage, first) {
            let id = stage.creatures()[place];
            self.walk(stage, id);
            self.walks[id].course = course::plan(stage, id, &self.walks[id], self.next_second);
            first = place + 1;
        }
    }

    /// Walks the creatures that are on a course, from the place `first` in creature order. It stops at the first
    /// standing creature that has no course, and returns that one's place.
    #[inline(never)]
    fn keep_courses(&mut self, stage: &mut Stage<'e>, first: usize) -> Option<usize> {
        let (encounter, now) = (stage.encounter(), stage.now());
        let (ground, rate) = (&encounter.ground, encounter.tick_rate);
        let terrain = Terrain {
            ground,
            fields: &self.fields,
            walker: Walker::Creature,
            next_second: self.next_second,
            shortfalls: &self.shortfalls,
        };
        let mut crowd = stage.crowd();
        let (party, order) = (crowd.party, crowd.order);
        let mut pending = order[first..].iter();
        while let Some(&id) = pending.next() {
            let (mut creature, walk) = (crowd.mover(id), &mut self.walks[id]);
            let Course { toward, speed, .. } = walk.course;
            if !walk.course.holds_for(&creature, now) {
                if creature.stands() {
                    return Some(order.len() - pending.len() - 1);
                }
                continue;
            }
            let member = &party[toward.index()];
            if creature.target.is_some() {
                creature.remember_facing(member);
                if creature.has_caught_up_with(ground, member) {
                    creature.note_caught_up(now);
                    walk.way.forget();
                    continue;
                }
            } else if walk.course.is_for_the_nearest && creature.nearest_of(party) != Some(toward) {
                return Some(order.len() - pending.len() - 1);
            }
            // The creature is still on its way, so walking is due again on the next tick.
            self.next_due = now;
            let mut step = walk.step_length(speed, rate);
            walk.way.follow(&mut creature, &terrain, GoalId::Actor(toward), member.pos, &mut step);
        }
        None
    }

    /// Works out a standing actor's goal and speed, and takes its step. Returns how far it got.
    #[inline(never)]
    fn walk(&mut self, stage: &mut Stage<'e>, id: ActorId) -> Distance {
        stage.remember_facing(id);
        let actor = stage.actor(id);
        if actor.state == State::Evading {
            self.walk_home(stage, id);
            return Distance::ZERO;
        }
        if self.walks[id].always_stays() || (self.walks[id].errand.is_some() && self.waits_on_errand(id, stage.now())) {
            return Distance::ZERO;
        }
        if stage.now() <= actor.start {
            self.next_due = self.next_due.min(actor.start + Ticks::ONE);
            return Distance::ZERO;
        }
        if actor.state == State::Hunting && self.walks[id].errand.is_none() {
            hunt::choose_member(stage, id, &mut self.walks[id], &self.fields, self.next_second);
        }
        let mut walked = Distance::ZERO;
        match goal::of(stage, id, &self.walks[id]) {
            Ok(goal) if goal.is_held_by_wait(&self.walks[id], stage.now()) => self.next_due = stage.now(),
            Ok(goal) => {
                let (kind, is_casting, speed) = (actor.kind, actor.cast.is_some(), speed_of(actor));
                stage.coverage_mut().note_wish_to_walk(kind.id, is_casting);
                // An actor with a goal needs the next tick played even if it does not move now, because nothing wakes
                // it when a cast ends. One whose speed is 0 and that never casts does not: a new speed wakes it.
                if speed > Distance::ZERO || kind.casts() {
                    self.next_due = stage.now();
                }
                if !is_casting {
                    walked = self.travel(stage, id, goal, speed);
                }
            }
            Err(standstill) => {
                if let Standstill::Waiting { until } = standstill {
                    self.next_due = self.next_due.min(until);
                }
                self.walks[id].way.forget();
            }
        }
        self.walks[id].way.stop_sharing();
        walked
    }

    /// Whether an actor takes no step because it waits at the end of a detour. It ends a wait that is over.
    #[cold]
    fn waits_on_errand(&mut self, id: ActorId, now: Ticks) -> bool {
        let walk = &mut self.walks[id];
        let Some(Progress::Waiting { until }) = walk.errand.as_ref().map(|errand| errand.progress) else {
            return false;
        };
        if now <= until {
            self.next_due = self.next_due.min(until);
        } else {
            walk.advance_errand(now);
        }
        now <= until
    }

    /// An evading creature that cannot walk home is put there (T11).
    #[inline(never)]
    fn walk_home(&mut self, stage: &mut Stage<'e>, id: ActorId) {
        let (actor, encounter) = (stage.actor(id), stage.encounter());
        let Role::Table(profile) = actor.kind.role else { return };
        let (home, speed) = (actor.home, speed_of(actor) * encounter.profiles[profile].profile.evade.return_speed_mult);
        if speed == Distance::ZERO || !encounter.ground.connects(Walker::Creature, actor.pos, home) {
            return self.place(stage, id, home);
        }
        self.next_due = stage.now();
        self.travel(stage, id, Goal::Toward(GoalId::Home, home), speed);
    }

    /// Takes one tick's step toward a goal, and returns how far the actor got. What is left of the step at a waypoint
    /// goes toward the next.
    #[inline(always)]
    fn travel(&mut self, stage: &mut Stage<'e>, id: ActorId, mut goal: Goal, speed: Distance) -> Distance {
        let (encounter, walk) = (stage.encounter(), &mut self.walks[id]);
        let (ground, walker) = (&encounter.ground, stage.walker(id));
        let terrain = Terrain {
            ground,
            fields: &self.fields,
            walker,
            next_second: self.next_second,
            shortfalls: &self.shortfalls,
        };
        let step = walk.step_length(speed, encounter.tick_rate);
        let mut left = step;
        for _ in 0..MAX_WAYPOINTS {
            let (aim, point) = match goal {
                Goal::Toward(aim, point) => (aim, point),
                Goal::Away => {
                    left -= retreat::back_away(stage, id, &mut walk.way, left, &self.shortfalls);
                    break;
                }
                Goal::Pause(_, time) => {
                    walk.waits_until = stage.now() + time;
                    walk.pass_waypoint();
                    stage.wake(id);
                    break;
                }
            };
            if !stage.move_on_foot(id, |actor| walk.way.follow(actor, &terrain, aim, point, &mut left)) {
                break;
            }
            let next = match aim {
                GoalId::Waypoint(_) => {
                    walk.pass_waypoint();
                    goal::after_waypoint(stage, id, walk)
                }
                GoalId::Detour => {
                    walk.advance_errand(stage.now());
                    walk.errand.is_none().then(|| goal::after_errand(stage, id, walk)).flatten()
                }
                GoalId::Actor(_) | GoalId::Behind(_) | GoalId::Home => None,
            };
            let has_gone_far = step - left > FURTHEST_ON_A_MAP && ground.map().is_some();
            let Some(next) = next.filter(|_| !has_gone_far) else { break };
            goal = next;
        }
        step - left
    }
}
