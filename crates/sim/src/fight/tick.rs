//! The order of a tick, and when the next tick is due. No other code changes a [`Fight`] as a whole.

use aggro_rules::dice::Seed;
use aggro_rules::units::Ticks;

use super::actions::Actions;
use super::inputs::Inputs;
use super::minds::Minds;
use super::motion::Motion;
use super::pacing::Pacing;
use super::stage::{Overrun, Stage};
use super::world::World;
use crate::encounter::{ActorId, Encounter};
use crate::event::Watch;
use crate::ground::DistanceFields;

/// The whole state of one fight.
#[derive(Clone)]
pub struct Fight<'e> {
    pub(super) world: World<'e>,
    pub(super) actions: Actions<'e>,
    pub(super) inputs: Inputs<'e>,
}

impl<'e> Fight<'e> {
    pub(crate) fn new(encounter: &'e Encounter, run: u64, watch: Watch, fields: DistanceFields) -> Self {
        let seed = Seed::new(encounter.seed, run);
        let mut world = World {
            stage: Stage::new(encounter, seed, watch),
            motion: Motion::new(fields),
            minds: Minds::new(encounter),
            pacing: Pacing::new(encounter, seed),
        };
        let actions = Actions::new(&mut world, seed);
        Self { world, actions, inputs: Inputs::new(encounter, seed) }
    }

    /// Plays tick `now`, up to the judging in step 7. Returns the next tick on which anything can happen.
    #[inline(always)]
    pub(crate) fn play(&mut self, now: Ticks) -> Result<Ticks, Overrun> {
        let elapsed = self.world.stage.begin_tick(now);
        // Step 1.
        if now > Ticks::ZERO {
            self.let_time_pass(elapsed);
        } else {
            self.let_declared_actors_appear();
        }
        // Step 2.
        self.world.minds.journey.review_combat(&self.world.stage);
        self.world.pacing.start_due_directors(&mut self.world.stage);
        let recorded_rows = self.inputs.play(&mut self.world, &mut self.actions);
        self.actions.land_what_is_due(&mut self.world);
        // Step 3.
        self.actions.let_party_act(&mut self.world);
        // Step 4.
        self.let_creatures_decide();
        // Step 5.
        self.actions.let_creatures_act(&mut self.world);
        // Step 6.
        if !self.world.pacing.directors().is_empty() {
            self.let_directors_decide();
        }
        // Step 7.
        self.inputs.compare_sightings(&mut self.world.stage, recorded_rows);
        self.world.motion.look_for_holdups(&mut self.world.stage);

        match self.world.stage.overrun() {
            Some(overrun) => Err(overrun),
            None => Ok(self.schedule_next_tick()),
        }
    }

    /// Brings the fight to a tick on which nothing is due, so that it can be looked at.
    #[inline]
    pub(crate) fn pass_to(&mut self, now: Ticks) {
        let elapsed = self.world.stage.pass_to(now);
        self.world.pacing.advance(&self.world.stage, elapsed);
    }

    /// Makes all work due on the coming tick. Tests use this to check that skipping work changes no result.
    pub(crate) fn wake_everything(&mut self) {
        self.world.stage.wake_everything();
        self.actions.wake_everything();
        self.inputs.wake_everything();
    }

    #[inline]
    fn let_time_pass(&mut self, elapsed: Ticks) {
        let World { stage, motion, .. } = &self.world;
        if stage.layout_has_changed() || stage.now() >= motion.next_due() {
            self.let_everyone_walk();
        }
        let World { stage, minds, pacing, .. } = &mut self.world;
        minds.threats.advance_due_tables(stage);
        pacing.advance(stage, elapsed);
        self.actions.end_timed_things(&mut self.world);
    }

    /// The start of step 2 on tick 0. Combat begins first, so that the reactions earn Journey threat as lines do (J1).
    #[cold]
    fn let_declared_actors_appear(&mut self) {
        self.world.minds.journey.review_combat(&self.world.stage);
        self.actions.react(&mut self.world);
    }

    #[inline(never)]
    fn let_everyone_walk(&mut self) {
        let World { stage, motion, minds, .. } = &mut self.world;
        // A pulse refers to the actor that started it by its id, so no new spawn gets that id until the last pulse.
        // A creature that falls changes the layout, so this function always runs on the tick after.
        stage.drop_fallen_spawns(|id| self.actions.has_pulses_from(id));
        motion.begin_tick(stage);
        let mut has_party_walked = false;
        for member in stage.encounter().party() {
            if let Some(distance) = motion.walk_member(stage, ActorId::from(member)) {
                minds.journey.note_movement(member.into(), distance);
                has_party_walked = true;
            }
        }
        motion.walk_creatures(stage);
        minds.look_around(stage, has_party_walked);
        if stage.layout_has_changed() {
            stage.agenda_mut().wake_layout_sleepers();
        }
    }

    #[inline]
    fn let_creatures_decide(&mut self) {
        let (world, mut cursor) = (&mut self.world, 0);
        while let Some(creature) = world.stage.next_due_to_decide(&mut cursor) {
            if let Some(evasion) = world.minds.decide(&mut world.stage, creature) {
                self.actions.begin_evading(world, creature, evasion);
            }
            world.minds.schedule_decision(&mut world.stage, creature);
        }
        world.minds.answer_calls_for_help(&mut world.stage);
    }

    fn let_directors_decide(&mut self) {
        let world = &mut self.world;
        world.pacing.note_travel(&world.stage);
        for director in world.stage.encounter().directors.keys() {
            world.pacing.review_phase(&mut world.stage, director);
            while let Some(order) = world.pacing.next_spawn(&world.stage, director)
                && self.actions.spawn(world, order.kind, order.pos, (director, order.spawn)).is_some()
            {
                world.pacing.count_spawn(director);
                self.actions.react(world);
            }
            world.pacing.look_for_symptoms(&mut world.stage, director);
        }
    }

    /// Asks each system when its next timer runs out. A system with a timer must be listed here.
    #[inline]
    fn schedule_next_tick(&mut self) -> Ticks {
        let World { stage, motion, pacing, .. } = &mut self.world;
        let mut due = stage.next_due();
        // No timer can ask for anything sooner than the next tick, so the systems are not asked if that is due anyway.
        if due > stage.now() + Ticks::ONE {
            due = due
                .min(motion.next_due())
                .min(motion.next_look_for_holdups())
                .min(pacing.next_due(stage))
                .min(self.actions.next_due())
                .min(self.inputs.next_due());
        }
        stage.end_tick(due)
    }
}
