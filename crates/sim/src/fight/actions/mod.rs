//! What actors do: their turns in steps 3 and 5 of a tick (A5), and the landing of every action's effects.

mod abilities;
mod action;
mod focus;
mod interruptions;
mod landing;
mod obstacles;
mod pulses;
mod select;
mod spawning;
mod tokens;

use aggro_rules::dice::Seed;
use aggro_rules::director::Spawn;
use aggro_rules::units::Ticks;

use self::abilities::Abilities;
pub(super) use self::action::{Action, Cause, Roll};
use self::focus::Focus;
use self::landing::Landing;
pub(super) use self::landing::place;
pub(super) use self::obstacles::hindrance;
use self::pulses::Pulses;
pub(super) use self::select::{Actors, can_receive, select};
use self::tokens::TokenPools;
use super::minds::Evasion;
use super::stage::{Actor, Cast, Origin, Stage};
use super::world::World;
use crate::encounter::{ActorId, DirectorId, Effect, Encounter, KindId, PoolId, Selector, Summon};
use crate::ground::Point;
use crate::reasons::Obstacle;

#[derive(Clone)]
pub(super) struct Actions<'e> {
    abilities: Abilities,
    focus: Focus,
    pulses: Pulses<'e>,
    tokens: TokenPools,
}

/// The director that an action's `input` is sent to. `reached` holds the members that the line's `on` selected, and is
/// `None` for a line without an `on`, whose input concerns every member.
pub(super) struct Addressee<'a> {
    pub(super) director: DirectorId,
    pub(super) reached: Option<&'a [ActorId]>,
}

impl<'e> Actions<'e> {
    pub(super) fn new(encounter: &'e Encounter, seed: Seed) -> Self {
        Self {
            abilities: Abilities::default(),
            focus: Focus::new(encounter, seed),
            pulses: Pulses::default(),
            tokens: TokenPools::new(encounter),
        }
    }

    pub(super) fn add_declared_actors(&mut self, world: &mut World<'e>) {
        let encounter = world.stage.encounter();
        for &(name, kind) in &encounter.declared {
            let kind = &encounter.kinds[kind];
            spawning::enter(world, &mut self.abilities, name, kind, Origin::Declared, kind.pos);
        }
    }

    /// `by` is the director that ordered the creature, if one did. Returns `None`, and ends the run, at a limit.
    pub(super) fn spawn(
        &mut self,
        world: &mut World<'e>,
        kind: KindId,
        pos: Point,
        by: Option<(DirectorId, Spawn)>,
    ) -> Option<ActorId> {
        spawning::spawn(world, &mut self.abilities, kind, pos, by)
    }

    /// The next tick on which a pulse lands, a member draws a new target or someone asks again for a token.
    #[inline]
    pub(super) fn next_due(&self) -> Ticks {
        self.pulses.next_due().min(self.focus.next_due()).min(self.tokens.next_due())
    }

    /// Takes back the tokens that have run out, in step 1.
    #[inline]
    pub(super) fn begin_tick(&mut self, stage: &Stage) {
        self.tokens.begin_tick(stage);
    }

    /// Makes the coming tick look through the pulses, whether or not one is due.
    pub(super) fn wake_everything(&mut self) {
        self.pulses.wake();
    }

    pub(super) fn has_pulses_from(&self, who: ActorId) -> bool {
        self.pulses.has_any_from(who)
    }

    pub(super) fn token_holders(&self, pool: PoolId) -> &[ActorId] {
        self.tokens.holders(pool)
    }

    pub(super) fn obstacle(&self, world: &World, id: ActorId, ability: usize) -> Option<Obstacle> {
        obstacles::obstacle(world, &self.abilities, &self.tokens, id, ability)
    }

    pub(super) fn begin_evading(&mut self, stage: &mut Stage, creature: ActorId, evasion: Evasion) {
        interruptions::begin_evading(stage, &mut self.tokens, creature, evasion);
    }
}

/// Landing.
impl<'e> Actions<'e> {
    /// Lands an action on one of its recipients. [`Self::finish`] follows once it has landed on them all.
    #[inline(always)]
    pub(super) fn land(&mut self, world: &mut World<'e>, action: Action<'e>, recipient: ActorId, roll: Roll) {
        Landing { world, pulses: &mut self.pulses, tokens: &mut self.tokens, action, recipient, roll }.land();
    }

    /// Lands the effects that happen once for a whole action, however many recipients it had.
    #[inline]
    pub(super) fn finish(&mut self, world: &mut World<'e>, action: Action<'e>, addressee: Option<Addressee>) {
        world.stage.agenda_mut().note_action();
        for effect in action.effects.other_effects() {
            match (effect, &addressee) {
                (Effect::Spawn(summon), _) => self.summon(world, action.who, *summon),
                (Effect::Input(input), Some(Addressee { director, reached })) => {
                    world.pacing.send_input(&mut world.stage, *director, *input, *reached);
                }
                // `Landing::land_effect` names every effect, and has landed the others on each recipient.
                _ => {}
            }
        }
    }

    fn summon(&mut self, world: &mut World<'e>, who: Option<ActorId>, summon: Summon) {
        let pos = summon.pos.or(who.map(|who| world.stage.actor(who).pos)).unwrap_or_default();
        for _ in 0..summon.count {
            if self.spawn(world, summon.kind, pos, None).is_none() {
                break;
            }
        }
    }

    /// Lands the pulses that are due, oldest first, at the end of step 2.
    #[inline]
    pub(super) fn land_due_pulses(&mut self, world: &mut World<'e>) {
        if world.stage.now() >= self.pulses.next_due() {
            self.land_pulses(world);
        }
    }

    #[inline(never)]
    fn land_pulses(&mut self, world: &mut World<'e>) {
        let mut cursor = 0;
        while let Some((action, recipient, roll)) = self.pulses.take_next(&mut cursor, world.stage.now()) {
            Landing { world, pulses: &mut self.pulses, tokens: &mut self.tokens, action, recipient, roll }.land_pulse();
        }
        self.pulses.tidy();
    }
}

/// Turns. In its turn an actor lands a cast that is due, and then starts the first ability that it can.
impl<'e> Actions<'e> {
    /// Step 3. A member takes a turn when its alarm is due. After a change of layout it also takes one if it is free or
    /// may pick a target. One member's turn can change the layout for the next, so that is checked again in the loop.
    #[inline]
    pub(super) fn let_party_act(&mut self, world: &mut World<'e>) {
        let is_time_to_refocus = self.focus.begin_step(&world.stage);
        let mut may_see_change = is_time_to_refocus || world.stage.layout_has_changed();
        if !may_see_change && !world.stage.agenda().may_be_a_members_turn(world.stage.now()) {
            return;
        }
        let (now, is_whole_second) = (world.stage.now(), world.stage.is_whole_second());
        let can_react = |member: &Actor| member.busy_until <= now || focus::is_due(member, is_whole_second);
        let mut cursor = 0;
        while let Some(id) = world.stage.next_member_to_act(&mut cursor, |member| may_see_change && can_react(member)) {
            self.land_due_cast(world, id);
            may_see_change |= world.stage.layout_has_changed();
            if may_see_change && focus::is_due(world.stage.actor(id), is_whole_second) {
                self.focus.choose_target(&mut world.stage, id);
            }
            let next = self.act(world, id);
            world.stage.agenda_mut().set_turn(id, next);
            may_see_change |= world.stage.layout_has_changed();
        }
    }

    /// Step 5.
    #[inline]
    pub(super) fn let_creatures_act(&mut self, world: &mut World<'e>) {
        let mut cursor = 0;
        while let Some(id) = world.stage.next_due_to_act(&mut cursor) {
            self.land_due_cast(world, id);
            world.stage.await_range(id, None);
            let next = self.act(world, id);
            world.stage.agenda_mut().set_turn(id, next);
        }
    }

    #[inline(always)]
    fn land_due_cast(&mut self, world: &mut World<'e>, id: ActorId) {
        if let Some(cast) = world.stage.take_due_cast(id) {
            let recipients = self.abilities.recipients_of_cast(&world.stage, id);
            self.land_ability(world, id, cast.ability, &recipients);
        }
    }

    /// Starts an ability if the actor can, and returns the tick of its next turn.
    fn act(&mut self, world: &mut World<'e>, id: ActorId) -> Ticks {
        let (actor, now) = (world.stage.actor(id), world.stage.now());
        let free_at = actor.busy_until.max(actor.start);
        let next_turn = if !actor.can_act() || world.minds.journey.is_between_decisions(id, now) {
            // No alarm is needed: the end of the stun or the evasion, or the next decision, wakes the actor.
            Ticks::NEVER
        } else if now < free_at {
            free_at
        } else if self.start_first_usable(world, id) {
            world.stage.actor(id).busy_until
        } else {
            return self.abilities.wait_for_a_chance(world, id);
        };
        world.stage.actor(id).cast.map_or(next_turn, |cast| cast.lands)
    }

    /// Returns false if the actor can start none of its abilities.
    #[inline(always)]
    fn start_first_usable(&mut self, world: &mut World<'e>, id: ActorId) -> bool {
        for (index, ability) in world.stage.actor(id).kind.abilities.iter().enumerate() {
            if !self.abilities.is_ready(world, id, index, ability) {
                continue;
            }
            let has_started = match ability.on {
                Selector::Among(..) => self.start_on_group(world, id, index),
                // Most abilities name one actor, and this spares them building a list.
                _ => match abilities::only_recipient(world, id, ability) {
                    Some(recipient) if self.tokens.take_for(world, id, ability) => {
                        self.start(world, id, index, &[recipient]);
                        true
                    }
                    _ => false,
                },
            };
            if has_started {
                return true;
            }
        }
        false
    }

    /// Tries to start an ability whose selector picks among a group. Returns whether it started.
    #[inline(never)]
    fn start_on_group(&mut self, world: &mut World<'e>, id: ActorId, index: usize) -> bool {
        let ability = &world.stage.actor(id).kind.abilities[index];
        let Selector::Among(pick, candidates) = ability.on else { return false };
        let mut recipients = abilities::possible_recipients(world, id, ability, pick, candidates);
        // The dice are rolled last, so that waiting for a token does not use them up.
        let starts = !recipients.is_empty() && self.tokens.take_for(world, id, ability);
        if starts {
            self.abilities.draw_recipient(id, index, pick, &mut recipients);
            self.start(world, id, index, &recipients);
        }
        starts
    }

    #[inline(always)]
    fn start(&mut self, world: &mut World<'e>, id: ActorId, index: usize, recipients: &[ActorId]) {
        let World { stage, minds, .. } = world;
        let ability = &stage.actor(id).kind.abilities[index];
        minds.journey.note_ability_started(stage, id);
        self.abilities.start(stage, id, index, recipients);
        // An ability that takes no time gives its token back at once (D8).
        if ability.token.is_some() && stage.actor(id).busy_until == stage.now() {
            self.tokens.give_back(id);
        }
        if ability.cast == Ticks::ZERO {
            self.land_ability(world, id, index, recipients);
        } else {
            self.abilities.remember_recipients(stage, id, recipients);
            stage.start_cast(id, Cast { ability: index, lands: stage.now() + ability.cast });
        }
    }

    fn land_ability(&mut self, world: &mut World<'e>, id: ActorId, index: usize, recipients: &[ActorId]) {
        let ability = &world.stage.actor(id).kind.abilities[index];
        let action = Action { who: Some(id), effects: &ability.effects, cause: Cause::Ability(index) };
        let mut has_landed = false;
        for &recipient in recipients {
            if can_receive(&world.stage, recipient, &ability.effects) {
                let roll = self.abilities.roll(&world.stage, id, index, ability, recipient);
                self.land(world, action, recipient, roll);
                has_landed = true;
            }
        }
        if has_landed {
            self.finish(world, action, None);
        }
    }
}
