//! What actors do: their turns in steps 3 and 5 of a tick (A5), and the landing of every action's effects.

mod abilities;
mod action;
mod aiming;
mod focus;
mod interruptions;
mod landing;
mod luck;
mod obstacles;
mod ongoing;
mod performer;
mod places;
mod pulses;
mod reactions;
mod roll;
pub(super) mod select;
mod spawning;
mod splash;
mod tokens;
mod upkeep;

use std::sync::Arc;

use aggro_rules::dice::Seed;
use aggro_rules::director::Spawn;
use aggro_rules::units::{Ratio, Ticks};

use self::abilities::Use;
pub(super) use self::action::{Action, Viewpoint};
use self::focus::Focus;
use self::landing::Landing;
use self::luck::Luck;
pub(super) use self::obstacles::hindrance;
use self::ongoing::Ongoing;
use self::performer::Performer;
pub(super) use self::performer::Source;
pub(super) use self::places::place;
use self::pulses::Pulses;
use self::reactions::Reactions;
use self::select::Actors;
pub(super) use self::splash::widen;
use self::tokens::TokenPools;
use super::minds::Evasion;
use super::stage::{Actor, Cast, Occasion, Spot, Stage};
use super::world::World;
use crate::encounter::{Ability, ActorId, DirectorId, Encounter, KindId, PoolId, Stimulus};
use crate::event::Event;
use crate::expr::Reads;
use crate::ground::Point;
use crate::reasons::Obstacle;

#[derive(Clone)]
pub(super) struct Actions<'e> {
    performer: Performer<'e>,
    focus: Focus,
    reactions: Reactions,
}

impl<'e> Actions<'e> {
    /// Brings in the declared actors.
    pub(super) fn new(world: &mut World<'e>, seed: Seed) -> Self {
        let encounter: &Encounter = world.stage.encounter();
        let mut performer = Performer::new(Ongoing {
            pulses: Pulses::default(),
            tokens: TokenPools::new(encounter),
            luck: Luck::default(),
        });
        spawning::add_declared_actors(world, &mut performer.abilities);
        Self { performer, focus: Focus::new(encounter, seed), reactions: Reactions::new() }
    }

    /// Brings in a creature that a director has ordered. Returns `None`, and ends the run, at a limit.
    pub(super) fn spawn(
        &mut self,
        world: &mut World<'e>,
        kind: KindId,
        pos: Point,
        by: (DirectorId, Spawn),
    ) -> Option<ActorId> {
        spawning::spawn(world, &mut self.performer.abilities, kind, pos, None, Some(by))
    }

    /// The next tick on which a pulse or a delayed reaction lands, a member draws a new target or someone asks again for
    /// a token.
    #[inline]
    pub(super) fn next_due(&self) -> Ticks {
        let Ongoing { pulses, tokens, .. } = &self.performer.ongoing;
        pulses.next_due().min(self.focus.next_due()).min(tokens.next_due()).min(self.reactions.next_due())
    }

    /// Ends step 1: takes back the tokens and the tags that have run out, and lets the tags react.
    #[inline]
    pub(super) fn end_timed_things(&mut self, world: &mut World<'e>) {
        self.performer.ongoing.tokens.begin_tick(&world.stage);
        if world.stage.may_end_tags() {
            upkeep::end_tags(world);
            self.react(world);
        }
    }

    /// Makes the coming tick look through the pulses, whether or not one is due.
    pub(super) fn wake_everything(&mut self) {
        self.performer.ongoing.pulses.wake();
    }

    pub(super) fn has_pulses_from(&self, who: ActorId) -> bool {
        self.performer.ongoing.pulses.has_any_from(who)
    }

    pub(super) fn token_holders(&self, pool: PoolId) -> &[ActorId] {
        self.performer.ongoing.tokens.holders(pool)
    }

    pub(super) fn obstacle(&self, world: &World, id: ActorId, ability: usize) -> Option<Obstacle> {
        obstacles::obstacle(world, &self.performer.abilities, &self.performer.ongoing.tokens, id, ability)
    }

    pub(super) fn begin_evading(&mut self, world: &mut World, creature: ActorId, evasion: Evasion) {
        interruptions::begin_evading(world, &mut self.performer.ongoing, creature, evasion);
    }
}

/// Landing.
impl<'e> Actions<'e> {
    /// Whether an action that has this `chance` happens.
    #[inline]
    pub(super) fn is_lucky(&mut self, stage: &Stage, action: Action, view: &Viewpoint, chance: Ratio) -> bool {
        self.performer.ongoing.luck.allows(stage, action, view, chance)
    }

    /// Carries out an action, and then the reactions to it.
    #[inline(always)]
    pub(super) fn perform(
        &mut self,
        world: &mut World<'e>,
        action: Action<'e>,
        view: &Viewpoint,
        recipients: &[ActorId],
        source: Source,
    ) {
        self.performer.perform(world, action, view, recipients, source);
        self.react(world);
    }

    /// Handles the events that wait for reactions.
    #[inline(always)]
    pub(super) fn react(&mut self, world: &mut World<'e>) {
        self.reactions.answer_cues(world, &mut self.performer);
    }

    /// Ends step 2: lands the pulses that are due, and then the delayed reactions, each oldest first.
    #[inline]
    pub(super) fn land_what_is_due(&mut self, world: &mut World<'e>) {
        if world.stage.now() >= self.performer.ongoing.pulses.next_due() {
            self.land_pulses(world);
        }
        if world.stage.now() >= self.reactions.next_due() {
            self.reactions.land_due(world, &mut self.performer);
        }
    }

    #[inline(never)]
    fn land_pulses(&mut self, world: &mut World<'e>) {
        let mut cursor = 0;
        while let Some((action, recipient, roll)) =
            self.performer.ongoing.pulses.take_next(&mut cursor, world.stage.now())
        {
            Landing { world, ongoing: &mut self.performer.ongoing, action, recipient, roll }.land_pulse();
            self.react(world);
        }
        self.performer.ongoing.pulses.tidy();
    }
}

/// Turns. In its turn an actor lands a cast that is due, uses each ability with `own_timer` that it can, and then
/// starts the first other ability that it can.
impl<'e> Actions<'e> {
    /// Step 3. A member takes a turn when its alarm is due, and if it is free also after any change of state. After a
    /// change of layout it may pick a target. One member's turn can make such changes for the next.
    #[inline]
    pub(super) fn let_party_act(&mut self, world: &mut World<'e>) {
        let is_time_to_refocus = self.focus.begin_step(&world.stage);
        let now = world.stage.now();
        let may_see_change = |stage: &Stage| is_time_to_refocus || stage.layout_has_changed();
        if !may_see_change(&world.stage) && !world.stage.agenda().may_be_a_members_turn(now) {
            return;
        }
        let is_whole_second = world.stage.is_whole_second();
        let mut cursor = 0;
        loop {
            let states_have_changed = world.stage.may_have_changed(Reads::States);
            let can_react = |member: &Actor| {
                (states_have_changed && member.busy_until <= now) || focus::is_due(member, is_whole_second)
            };
            let can_react = may_see_change(&world.stage).then_some(can_react);
            let Some(id) = world.stage.next_member_to_act(&mut cursor, can_react) else { return };
            self.land_due_cast(world, id);
            if (may_see_change(&world.stage) || self.focus.has_rankings)
                && focus::is_due(world.stage.actor(id), is_whole_second)
            {
                self.focus.choose_target(world, id);
            }
            let mut next = world.stage.agenda().turn(id);
            if next <= now || world.stage.may_have_changed(Reads::States) {
                world.stage.await_range(id, None);
                next = self.act(world, id);
            }
            world.stage.agenda_mut().set_turn(id, next);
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
            self.land_cast(world, id, cast.ability);
        }
    }

    #[inline(never)]
    fn land_cast(&mut self, world: &mut World<'e>, id: ActorId, index: usize) {
        let (stage, abilities) = (&mut world.stage, &self.performer.abilities);
        let (usage @ Use { ability, .. }, mut recipients) = (Use::new(id, stage.actor(id).kind, index), Actors::new());
        if ability.marks_ground {
            recipients = splash::land_around(stage, &ability.effects, abilities.marked_spots(id), recipients);
        } else {
            abilities.recipients_of_cast(stage, id, ability, &mut recipients);
            if ability.effects.splash.is_some() {
                recipients = widen(stage, &ability.effects, recipients);
            }
        }
        if !recipients.is_empty() {
            self.land_ability(world, &usage, &recipients);
        }
    }

    /// Starts what abilities the actor can, and returns the tick of its next turn.
    #[inline(always)]
    fn act(&mut self, world: &mut World<'e>, id: ActorId) -> Ticks {
        if world.stage.actor(id).kind.has_own_timers {
            self.act_with_own_timers(world, id)
        } else {
            self.act_ordinarily(world, id)
        }
    }

    /// Starts one ability without `own_timer` if the actor can, and returns the tick of its next turn for those.
    fn act_ordinarily(&mut self, world: &mut World<'e>, id: ActorId) -> Ticks {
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
            return self.performer.abilities.wait_for_a_chance(world, id);
        };
        world.stage.actor(id).cast.map_or(next_turn, |cast| cast.lands)
    }

    #[inline(never)]
    fn act_with_own_timers(&mut self, world: &mut World<'e>, id: ActorId) -> Ticks {
        let (actor, now) = (world.stage.actor(id), world.stage.now());
        if now < actor.start || now == actor.came_home_at {
            return actor.start.max(now);
        }
        let (abilities, mut next) = (&actor.kind.abilities, Ticks::NEVER);
        // What the actor goes on to do may wake it for an ability that it has already tried, and this lets that show.
        world.stage.agenda_mut().set_turn(id, Ticks::NEVER);
        for (index, ability) in abilities.iter().enumerate().filter(|(_, ability)| ability.has_own_timer) {
            if world.stage.actor(id).can_act() {
                if self.performer.abilities.ready_at(id, index) <= now && abilities::is_allowed(world, id, ability) {
                    self.start_on_several(world, id, index);
                }
                next = next.min(self.performer.abilities.wait_for_own_timer(world, id, index, ability));
            }
        }
        self.act_ordinarily(world, id).min(next).min(world.stage.agenda().turn(id))
    }

    /// Returns false if the actor can start none of its ordinary abilities.
    #[inline(always)]
    fn start_first_usable(&mut self, world: &mut World<'e>, id: ActorId) -> bool {
        let (kind, mut first) = (world.stage.actor(id).kind, 0);
        while let Some((usage, recipient)) = self.performer.abilities.next_choice(world, id, kind, first) {
            let has_started = match recipient {
                Some(it) => self.start_on_one(world, usage, it),
                None => self.start_on_several(world, id, usage.index),
            };
            if has_started {
                return true;
            }
            first = usage.index + 1;
        }
        false
    }

    /// Returns false if the ability must wait for a token.
    #[inline(never)]
    fn start_on_one(&mut self, world: &mut World<'e>, usage: Use<'e>, recipient: ActorId) -> bool {
        let starts = self.performer.ongoing.tokens.take_for(world, usage.id, usage.ability);
        if starts {
            self.start(world, usage, &[recipient]);
        }
        starts
    }

    /// Tries to start an ability with any selector. Returns whether it started.
    #[inline(never)]
    fn start_on_several(&mut self, world: &mut World<'e>, id: ActorId, index: usize) -> bool {
        let usage @ Use { ability, .. } = Use::new(id, world.stage.actor(id).kind, index);
        let mut recipients = Actors::new();
        let Some(part) = aiming::possible_recipients(world, id, ability, &mut recipients) else { return false };
        // The dice are rolled last, so that waiting for a token does not use them up.
        let starts = self.performer.ongoing.tokens.take_for(world, id, ability);
        if starts {
            self.performer.abilities.draw_recipients(id, index, part, &mut recipients);
            select::log_rankings(
                world,
                &Viewpoint::of_ability(id),
                &ability.on,
                Some(usage.cause()),
                &recipients,
                |world, it| obstacles::unfitness(world, id, ability, it),
            );
            self.start(world, usage, &recipients);
        }
        starts
    }

    #[inline(always)]
    fn start(&mut self, world: &mut World<'e>, usage: Use<'e>, recipients: &[ActorId]) {
        let (World { stage, minds, .. }, Use { id, index, ability, .. }) = (&mut *world, usage);
        minds.journey.note_ability_started(stage, id);
        self.performer.abilities.start(stage, usage, recipients);
        // An ability that takes no time gives its token back at once (D8).
        if ability.token.is_some() && stage.actor(id).busy_until == stage.now() {
            self.performer.ongoing.tokens.give_back(id);
        }
        if ability.cast > Ticks::ZERO {
            self.performer.abilities.remember_recipients(stage, id, recipients);
            stage.start_cast(id, Cast { ability: index, lands: stage.now() + ability.cast });
            if ability.marks_ground || recipients.iter().any(|&it| stage.actor(it).reacts_to(Stimulus::CastAt)) {
                self.announce_cast(world, id, ability, recipients);
            }
        } else if ability.effects.splash.is_some() {
            let recipients = widen(stage, &ability.effects, recipients.into());
            self.land_in_full(world, &usage, &recipients);
        } else {
            self.land_ability(world, &usage, recipients);
        }
    }

    /// Marks the spots of a `ground` cast, and lets the opponents that a cast threatens react to it.
    #[inline(never)]
    fn announce_cast(&mut self, world: &mut World<'e>, id: ActorId, ability: &Ability, recipients: &[ActorId]) {
        let stage = &mut world.stage;
        let mut occasion = Occasion { other: Some(stage.handle(id)), ..Occasion::default() };
        let mut threatened = Actors::from_slice(recipients);
        if let Some(radius) = ability.effects.splash.filter(|_| ability.marks_ground) {
            let spots: Arc<[Spot]> = splash::spots_of(stage, recipients).into();
            stage.log_detail(|stage| Event::Marked {
                caster: stage.actor(id).name,
                spots: spots.iter().map(|spot| spot.at).collect(),
                radius,
                lands: stage.now() + ability.cast,
            });
            threatened = splash::standing_near(stage, &spots, radius, |_| true);
            self.performer.abilities.remember_spots(id, Arc::clone(&spots));
            occasion.spots = Some(spots);
        }
        for it in threatened {
            if stage.are_opponents(id, it) && stage.actor(it).reacts_to(Stimulus::CastAt) {
                stage.raise_on(Stimulus::CastAt, it, occasion.clone());
            }
        }
        self.react(world);
    }

    #[inline(always)]
    fn land_ability(&mut self, world: &mut World<'e>, usage: &Use<'e>, recipients: &[ActorId]) {
        match usage.ability.effects.sole_damage() {
            Some(damage) if usage.ability.lands_if.is_none() => {
                for &recipient in recipients {
                    self.performer.strike(world, usage, damage, recipient);
                }
                self.react(world);
            }
            _ => self.land_in_full(world, usage, recipients),
        }
    }

    #[inline(never)]
    fn land_in_full(&mut self, world: &mut World<'e>, usage: &Use<'e>, recipients: &[ActorId]) {
        let &Use { id, index, ability, .. } = usage;
        self.perform(
            world,
            usage.action(),
            &Viewpoint::of_ability(id),
            recipients,
            Source::Ability { user: id, index, ability },
        );
    }
}
