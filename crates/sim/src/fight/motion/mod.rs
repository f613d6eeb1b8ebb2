//! Walking, in step 1 of a tick: how far each actor gets (N4), and by which way.
//!
//! An actor's `Moves` is what the scenario tells it to do, such as `Chase`. From that follows its `Goal`, which is
//! where it wants to be now. Its `Way` is the plan for getting there round walls. `Walk` holds these for one actor. A
//! [`Course`](walk::Course) caches a creature's goal and speed, for the ticks on which neither can have changed.

mod course;
mod errand;
mod goal;
mod holdups;
mod hunt;
mod retreat;
mod terrain;
mod travel;
mod walk;
mod way;

use aggro_rules::dice::Purpose;
use aggro_rules::units::{Distance, Ratio, Ticks};

use self::errand::{Errand, Progress};
use self::goal::Goal;
use self::holdups::Holdups;
use self::hunt::Quarry;
use self::terrain::Atlas;
use self::travel::travel;
use self::walk::{Walk, speed_of};
use self::way::{Aim, GoalId};
use super::stage::Stage;
use crate::encounter::{ActorId, IdVec, KindId, Moves, Role, fill_slot};
use crate::event::Event;
use crate::ground::{DistanceFields, Point, Walker};
use crate::reasons::{Heading, Standstill};
use crate::words::State;

#[derive(Clone)]
pub(super) struct Motion<'e> {
    walks: IdVec<ActorId, Walk<'e>>,
    atlas: Atlas,
    /// From this tick on, someone may walk even if the layout stays as it is.
    next_due: Ticks,
    holdups: Holdups,
    quarry: Quarry,
}

impl<'e> Motion<'e> {
    pub(super) fn new(fields: DistanceFields) -> Self {
        Self {
            walks: IdVec::new(),
            atlas: Atlas::new(fields),
            next_due: Ticks::NEVER,
            holdups: Holdups::new(),
            quarry: Quarry::default(),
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
        self.atlas.shortfalls.excessive()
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
        ground.path_cost(stage.walker(from), stage.actor(from).pos, to, &self.atlas.fields)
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
        self.atlas.begin_tick(stage);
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

    /// Walks the creatures in creature order. One with a course reuses its cached goal and speed. For any other
    /// they are worked out in full, and then cached if possible.
    #[inline]
    pub(super) fn walk_creatures(&mut self, stage: &mut Stage<'e>) {
        let mut first = 0;
        while let Some(place) = self.keep_courses(stage, first) {
            let id = stage.creatures()[place];
            self.walk(stage, id);
            self.walks[id].course = course::plan(stage, id, &self.walks[id], self.atlas.next_second);
            first = place + 1;
        }
    }

    /// Walks the creatures that are on a course, from the place `first` in creature order. It stops at the first
    /// standing creature that has no course, and returns that one's place.
    #[inline(never)]
    fn keep_courses(&mut self, stage: &mut Stage<'e>, first: usize) -> Option<usize> {
        let (encounter, now) = (stage.encounter(), stage.now());
        let (ground, rate) = (&encounter.ground, encounter.tick_rate);
        let terrain = self.atlas.terrain(ground, Walker::Creature);
        let mut crowd = stage.crowd();
        let (party, order) = (crowd.party, crowd.order);
        let (mut pending, walks) = (order[first..].iter(), &mut self.walks.raw[party.len()..][..crowd.slots()]);
        while let Some(&id) = pending.next() {
            let (mut creature, walk) = (crowd.mover(id), &mut walks[id.index() - party.len()]);
            let toward = walk.course.toward;
            if !walk.course.holds_for(&creature, now) {
                if creature.stands() {
                    return Some(order.len() - pending.len() - 1);
                }
                continue;
            }
            let member = &party[toward.index()];
            if creature.target.is_some() {
                let has_caught_up = creature.has_caught_up_with(ground, member);
                creature.remember_facing(member);
                if has_caught_up {
                    creature.note_caught_up(now);
                    walk.way.forget();
                    continue;
                }
            } else if walk.course.is_for_the_nearest && creature.nearest_of(party) != Some(toward) {
                return Some(order.len() - pending.len() - 1);
            }
            // A step changes the layout, which makes walking due on the next tick.
            let (aim, step) = (Aim::at(GoalId::Actor(toward)), walk.step_on_course(rate));
            if !walk.way.take_plain_step(&mut creature, &terrain, aim, member.pos, step) {
                // This step may be too short to move the creature, which is on its way all the same.
                self.next_due = now;
                walk.way.follow(creature, &terrain, aim, member.pos, &mut { step });
            }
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
        let (now, walk) = (stage.now(), &mut self.walks[id]);
        if walk.always_stays() {
            return Distance::ZERO;
        }
        let held_until = if walk.errand.is_some() { walk.wait_on_errand(now) } else { None };
        if let Some(until) = held_until.or((now <= actor.start).then(|| actor.start + Ticks::ONE)) {
            self.next_due = self.next_due.min(until);
            return Distance::ZERO;
        }
        if actor.state == State::Hunting && walk.errand.is_none() {
            self.quarry.choose_member(stage, id, walk, &self.atlas);
        }
        let mut walked = Distance::ZERO;
        match goal::of(stage, id, walk) {
            Ok(goal) if goal.is_held_by_wait(walk, now) => self.next_due = now,
            Ok(goal) => {
                let (kind, is_casting, speed) = (actor.kind, actor.cast.is_some(), speed_of(actor));
                stage.coverage_mut().note_wish_to_walk(kind.id, is_casting);
                // An actor with a goal needs the next tick played even if it does not move now, because nothing wakes
                // it when a cast ends. One whose speed is 0 and that never casts does not: a new speed wakes it.
                if speed > Distance::ZERO || kind.casts {
                    self.next_due = now;
                }
                if !is_casting {
                    let terrain = self.atlas.terrain(&stage.encounter().ground, stage.walker(id));
                    walked = travel(stage, id, walk, &terrain, goal, speed);
                }
            }
            Err(standstill) => {
                if let Standstill::Waiting { until } = standstill {
                    self.next_due = self.next_due.min(until);
                }
                walk.way.forget();
            }
        }
        walk.way.stop_sharing();
        walked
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
        let terrain = self.atlas.terrain(&encounter.ground, Walker::Creature);
        travel(stage, id, &mut self.walks[id], &terrain, Goal::Toward(GoalId::Home, home), speed);
    }
}
