//! The fight's side of its directors: what they are told, and what they decide in step 6 of a tick.

mod arena;
mod director;
mod history;
mod travel;

use aggro_rules::Member;
use aggro_rules::dice::Seed;
use aggro_rules::director::{Definition, Director, Phase, Refusal, Shortage, Spawn};
use aggro_rules::units::Ticks;

use self::arena::DirectorsArena;
pub use self::director::RunningDirector;
pub use self::history::PhaseHistory;
use self::travel::Travel;
use super::stage::{Origin, Stage};
use crate::encounter::{ActorId, DirectorId, Encounter, IdVec, Input, KindId, PoolId};
use crate::event::Event;
use crate::finding::{Pressure, Symptom};
use crate::ground::Point;

#[derive(Clone)]
pub(super) struct Pacing<'e> {
    directors: IdVec<DirectorId, RunningDirector<'e>>,
    travel: Travel,
}

/// A creature that a director has paid for. The caller spawns it, and then calls [`Pacing::count_spawn`].
pub(super) struct SpawnOrder {
    pub(super) kind: KindId,
    pub(super) pos: Point,
    pub(super) spawn: Spawn,
}

impl<'e> Pacing<'e> {
    pub(super) fn new(encounter: &'e Encounter, seed: Seed) -> Self {
        let setups = encounter.directors.iter_enumerated();
        let directors = setups.map(|(id, setup)| RunningDirector::new(id, setup, encounter.members, seed));
        Self { directors: directors.collect(), travel: Travel::default() }
    }

    #[inline]
    pub(super) fn directors(&self) -> &IdVec<DirectorId, RunningDirector<'e>> {
        &self.directors
    }

    /// Whether any director's present phase shuts this token pool.
    pub(super) fn closes(&self, pool: PoolId) -> bool {
        self.directors.iter().any(|director| director.setup.closes.contains(&(director.rules.phase(), pool)))
    }

    /// The next tick on which a director starts, or on which time alone could change what one decides or make a
    /// finding of its state.
    #[inline]
    pub(super) fn next_due(&self, stage: &Stage<'e>) -> Ticks {
        let mut due = Ticks::NEVER;
        for director in &self.directors {
            let start = director.setup.start.unwrap_or(Ticks::NEVER);
            let timers = [start, director.fade_is_long_at(), director.is_starved_at()];
            due = timers.into_iter().filter(|&tick| tick > stage.now()).fold(due, Ticks::min);
            due = due.min(stage.now() + director.rules.next_change(director.is_decay_paused(stage)));
        }
        due
    }

    /// Lets intensity decay, budgets refill and phases run their time, in step 1.
    #[inline(always)]
    pub(super) fn advance(&mut self, stage: &Stage<'e>, elapsed: Ticks) {
        if !self.directors.is_empty() {
            self.advance_directors(stage, elapsed);
        }
    }

    #[inline(never)]
    fn advance_directors(&mut self, stage: &Stage<'e>, elapsed: Ticks) {
        for director in &mut self.directors {
            let is_decay_paused = director.is_decay_paused(stage);
            director.rules.advance(elapsed, is_decay_paused);
            if director.rules.phase() == Phase::Fade {
                director.history.note_time(elapsed, is_decay_paused);
            }
        }
    }

    #[inline]
    pub(super) fn start_due_directors(&mut self, stage: &mut Stage<'e>) {
        for id in self.directors.keys() {
            if self.directors[id].setup.start == Some(stage.now()) {
                self.send_input(stage, id, Input::Start, None);
            }
        }
    }

    /// Sends an input to a director (D4). If `reached` is given, an `Event` input raises only those members' intensity.
    pub(super) fn send_input(
        &mut self,
        stage: &mut Stage<'e>,
        id: DirectorId,
        input: Input,
        reached: Option<&[ActorId]>,
    ) {
        stage.log_detail(|_| Event::Input { director: id, input });
        let director = &mut self.directors[id];
        let from = director.rules.phase();
        match input {
            Input::Start => director.rules.start(),
            Input::Stop => director.rules.stop(),
            Input::SetPhase(phase) => director.rules.set_phase(phase),
            Input::TriggerWave(table, count, None) => director.rules.trigger_wave(table, count),
            Input::TriggerWave(table, count, Some(spawner)) => director.rules.trigger_wave_at(table, count, spawner),
            Input::Event(signal) => {
                let reaches = |member: Member| reached.is_none_or(|reached| reached.contains(&member.into()));
                director.tell(stage, |_| Pressure::Signal(signal.into()), |rules, _| rules.signal(signal, reaches));
            }
        }
        // Setting the phase that a running director is already in starts that phase again.
        let is_restarted = from.is_running() && matches!(input, Input::SetPhase(_));
        if director.rules.phase() != from || is_restarted {
            director.note_new_phase(stage, from, true);
        }
    }

    /// Tells every director of something that has happened to a member, and that may raise its intensity.
    #[inline]
    pub(super) fn press(
        &mut self,
        stage: &mut Stage,
        pressure: impl Fn(&Stage) -> Pressure,
        report: impl Fn(&mut Director<&'e Definition>),
    ) {
        for director in &mut self.directors {
            director.tell(stage, &pressure, |rules, _| report(rules));
        }
    }

    /// Tells every director of something that has happened to a member, and that raises no intensity.
    pub(super) fn tell_all(&mut self, report: impl Fn(&mut Director<&'e Definition>)) {
        self.directors.iter_mut().for_each(|director| report(&mut director.rules));
    }

    /// Tells the directors that own a creature that it has gone down.
    pub(super) fn note_death(&mut self, stage: &mut Stage, creature: ActorId) {
        let pos = stage.actor(creature).pos;
        for director in &mut self.directors {
            if director.owns(stage.actor(creature)) {
                director.tell(
                    stage,
                    |_| Pressure::EnemyDied,
                    |rules, stage| {
                        rules.enemy_died(|member, near| stage.actor(member.into()).pos.is_within(pos, near));
                    },
                );
            }
        }
    }

    /// Takes a creature that has gone down or left off the `alive` count of the director that spawned it.
    pub(super) fn note_spawn_fell(&mut self, stage: &Stage, creature: ActorId) {
        if let Origin::Director(director) = stage.actor(creature).origin {
            self.directors[director].alive -= 1;
        }
    }

    pub(super) fn note_travel(&mut self, stage: &Stage) {
        if stage.is_whole_second() {
            self.travel.update(stage.party());
        }
    }

    /// Lets a director move on to its next phase, if that is due.
    pub(super) fn review_phase(&mut self, stage: &mut Stage<'e>, id: DirectorId) {
        let director = &mut self.directors[id];
        let from = director.rules.phase();
        if director.rules.decide().is_some() {
            director.note_new_phase(stage, from, false);
        }
    }

    /// The next creature that a director wants, can pay for and has a spawner for.
    pub(super) fn next_spawn(&mut self, stage: &Stage<'e>, id: DirectorId) -> Option<SpawnOrder> {
        let arena = self.arena(stage, id);
        let spawn = self.directors[id].rules.next_spawn(&arena)?;
        let kind = arena.encounter.wave_table(spawn.draw.table).kinds[spawn.draw.entry];
        Some(SpawnOrder { kind, pos: arena.setup.spawners[spawn.spawner].pos, spawn })
    }

    /// Reports a fade or a shortage that has now lasted too long. Call it last in a director's step.
    #[inline]
    pub(super) fn look_for_symptoms(&mut self, stage: &mut Stage<'e>, id: DirectorId) {
        let (director, now) = (&mut self.directors[id], stage.now());
        director.note_hunger(now);
        if director.fade_is_long_at() == now {
            stage.report(director.long_fade(stage));
        }
        if director.is_starved_at() == now {
            stage.report(self.starvation(stage, id));
        }
    }

    #[cold]
    fn starvation(&self, stage: &Stage<'e>, director: DirectorId) -> Symptom {
        if self.directors[director].rules.waiting_for() == Some(Shortage::Budget) {
            return Symptom::StarvedOfBudget { director };
        }
        let refusals = self.spawner_refusals(stage, director).into_iter().flatten().collect();
        Symptom::StarvedOfSpawners { director, refusals }
    }

    pub(super) fn count_spawn(&mut self, id: DirectorId) {
        self.directors[id].alive += 1;
        self.directors[id].spawned += 1;
    }

    /// For each of a director's spawners, why it cannot be used now.
    pub(super) fn spawner_refusals(&self, stage: &Stage<'e>, id: DirectorId) -> Vec<Option<Refusal>> {
        let (arena, director) = (self.arena(stage, id), &self.directors[id]);
        (0..director.setup.spawners.len()).map(|spawner| director.rules.refusal(spawner, &arena)).collect()
    }

    fn arena<'a>(&self, stage: &'a Stage<'e>, id: DirectorId) -> DirectorsArena<'a, 'e> {
        let RunningDirector { setup, alive, .. } = self.directors[id];
        let direction = self.travel.direction;
        DirectorsArena { encounter: stage.encounter(), setup, party: stage.party(), alive, direction }
    }
}
