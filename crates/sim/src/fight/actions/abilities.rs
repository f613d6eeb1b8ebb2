//! The cooldowns and dice of each actor's abilities, and whether an ability can be used (A5).

use std::sync::Arc;

use aggro_rules::dice::{Dice, Purpose};
use aggro_rules::units::Ticks;
use smallvec::SmallVec;

use super::action::Action;
use super::aiming::{is_for_wounds_that_nobody_has, only_recipient};
use super::select::{self, Actors, can_receive};
use crate::encounter::{
    Ability, ActorId, Category, Cause, Cost, Defence, HitResult, IdVec, Kind, Limits, Selector, fill_slot,
};
use crate::event::Event;
use crate::expr::{Guard, Operator, Reads};
use crate::fight::evaluate::Scope;
use crate::fight::stage::{Gauge, Handle, Spot, Stage};
use crate::fight::world::World;
use crate::words::State;

#[derive(Clone, Default)]
pub(super) struct Abilities {
    users: IdVec<ActorId, User>,
}

/// One actor, with one of its abilities.
#[derive(Clone, Copy)]
pub(super) struct Use<'e> {
    pub(super) id: ActorId,
    pub(super) kind: &'e Kind,
    /// The place of `ability` among those of the actor's kind.
    pub(super) index: usize,
    pub(super) ability: &'e Ability,
}

impl<'e> Use<'e> {
    #[inline(always)]
    pub(super) fn new(id: ActorId, kind: &'e Kind, index: usize) -> Self {
        Self { id, kind, index, ability: &kind.abilities[index] }
    }

    #[inline(always)]
    pub(super) fn cause(self) -> Cause {
        Cause::Ability(self.kind.id, self.index as u32)
    }

    #[inline(always)]
    pub(super) fn action(self) -> Action<'e> {
        Action { who: Some(self.id), effects: &self.ability.effects, cause: self.cause() }
    }
}

/// The state of one actor's abilities.
#[derive(Clone)]
struct User {
    /// In the order of its kind's abilities.
    abilities: Vec<AbilityState>,
    /// Whom its latest cast is aimed at, or for a `ground` cast the spots that it has marked.
    cast_recipients: SmallVec<[Handle; 2]>,
    marked_spots: Option<Arc<[Spot]>>,
    /// The dice that roll the actor's `lag`.
    pause_dice: Dice,
}

/// Each kind of chance has its own dice, so that changing one chance leaves the other rolls as they were (N5).
#[derive(Clone)]
struct AbilityState {
    ready_at: Ticks,
    miss: Dice,
    parry: Dice,
    block: Dice,
    critical: Dice,
    amount: Dice,
    duration: Dice,
    pick: Dice,
}

impl Abilities {
    pub(super) fn add_actor(&mut self, stage: &Stage, id: ActorId, pause_dice: Dice) {
        let actor = stage.actor(id);
        let state = |ability: &Ability| {
            let label = ability.label.numbered(actor.name.number);
            let dice = |purpose| Dice::new(stage.seed(), label, purpose);
            AbilityState {
                ready_at: Ticks::ZERO,
                miss: dice(Purpose::Miss),
                parry: dice(Purpose::Parry),
                block: dice(Purpose::Block),
                critical: dice(Purpose::Critical),
                amount: dice(Purpose::Amount),
                duration: dice(Purpose::Duration),
                pick: dice(Purpose::Pick),
            }
        };
        let abilities = actor.kind.abilities.iter().map(state).collect();
        fill_slot(
            &mut self.users,
            id,
            User { abilities, cast_recipients: SmallVec::new(), marked_spots: None, pause_dice },
        );
    }

    /// The tick on which an ability's cooldown ends.
    pub(super) fn ready_at(&self, id: ActorId, index: usize) -> Ticks {
        self.users[id].abilities[index].ready_at
    }

    /// The first ordinary ability, from the index `first` on, that the actor may start. Most name one actor, and come
    /// with that recipient. One that chooses among several comes without, and may yet find nobody.
    #[inline(always)]
    pub(super) fn next_choice<'e>(
        &self,
        world: &World,
        id: ActorId,
        kind: &'e Kind,
        first: usize,
    ) -> Option<(Use<'e>, Option<ActorId>)> {
        let (abilities, now) = (&kind.abilities[..], world.stage.now());
        let states = &self.users[id].abilities[..abilities.len()];
        for index in first..abilities.len() {
            let usage @ Use { ability, .. } = Use { id, kind, index, ability: &abilities[index] };
            if states[index].ready_at > now || ability.has_own_timer || !is_allowed(world, id, ability) {
                continue;
            }
            if matches!(ability.on, Selector::Among(..) | Selector::Ranked(_) | Selector::Fallbacks(_)) {
                return Some((usage, None));
            } else if let Some(it) = only_recipient(world, id, ability) {
                return Some((usage, Some(it)));
            }
        }
        None
    }

    /// Draws the `recipients` from their shortlist, if `part` of the ability's selector is a random one.
    #[inline(always)]
    pub(super) fn draw_recipients(&mut self, id: ActorId, index: usize, part: &Selector, recipients: &mut Actors) {
        select::draw(part, recipients, &mut self.users[id].abilities[index].pick);
    }

    /// Makes the actor busy, starts the ability's cooldown and pays its cost.
    #[inline(always)]
    pub(super) fn start(&mut self, stage: &mut Stage, Use { id, kind, index, ability }: Use, recipients: &[ActorId]) {
        let user = &mut self.users[id];
        let state = &mut user.abilities[index];
        let busy_until = if ability.has_own_timer {
            stage.actor(id).busy_until
        } else {
            stage.now() + (ability.cast.max(state.duration.ticks(ability.takes)) + user.pause_dice.ticks(kind.lag))
        };
        state.ready_at = stage.now() + state.duration.ticks(ability.cooldown);
        stage.start_ability(id, index, busy_until);
        stage.log_detail(
            #[inline(always)]
            |stage| {
                let on = if let [only] = recipients { Some(stage.actor(*only).name) } else { None };
                Event::Started { actor: stage.actor(id).name, ability: ability.name, on }
            },
        );
        if let Some(limits) = &ability.limits {
            pay(stage, id, &limits.costs);
        }
    }

    #[inline]
    pub(super) fn remember_recipients(&mut self, stage: &Stage, id: ActorId, recipients: &[ActorId]) {
        let remembered = &mut self.users[id].cast_recipients;
        remembered.clear();
        for &recipient in recipients {
            remembered.push(stage.handle(recipient));
        }
    }

    /// Those of the actors that the cast was aimed at who can still take its effects.
    #[inline(always)]
    pub(super) fn recipients_of_cast(&self, stage: &Stage, id: ActorId, ability: &Ability, recipients: &mut Actors) {
        for &recipient in &self.users[id].cast_recipients {
            if let Some(recipient) = stage.resolve(recipient).filter(|&it| can_receive(stage, it, &ability.effects)) {
                recipients.push(recipient);
            }
        }
    }

    pub(super) fn remember_spots(&mut self, id: ActorId, spots: Arc<[Spot]>) {
        self.users[id].marked_spots = Some(spots);
    }

    /// The spots of the actor's latest `ground` cast.
    pub(super) fn marked_spots(&self, id: ActorId) -> &[Spot] {
        self.users[id].marked_spots.as_deref().unwrap_or_default()
    }

    /// Every die that applies is rolled, whatever the others show, so that one chance never shifts another (A2, N5).
    /// Returns the outcome, and the dice for the amounts.
    #[inline(always)]
    pub(super) fn roll_outcome(
        &mut self,
        stage: &Stage,
        id: ActorId,
        index: usize,
        ability: &Ability,
        recipient: ActorId,
    ) -> (HitResult, &mut Dice) {
        let (defender, state) = (stage.actor(recipient).kind, &mut self.users[id].abilities[index]);
        let is_hostile = stage.are_opponents(id, recipient);
        let (hurts, heals) = (ability.effects.includes(Category::Damage), ability.effects.includes(Category::Healing));
        // Each that comes up overrides those before it.
        let mut defence = None;
        if is_hostile && hurts && state.block.chance(defender.block) {
            defence = Some(Defence::Block);
        }
        if is_hostile && hurts && state.parry.chance(defender.parry) {
            defence = Some(Defence::Parry);
        }
        if is_hostile && state.miss.chance(ability.miss) {
            defence = Some(Defence::Miss);
        }
        let critical = (hurts || heals) && state.critical.chance(ability.crit);
        (HitResult { defence, critical }, &mut state.amount)
    }

    /// Arranges the next turn of an actor that is free but could start no ordinary ability, and returns the tick on
    /// which the first of those is ready. If an ability lacks a target in range, the actor waits for that. If one fails
    /// for any other reason, the actor retries when that may have changed. A new target wakes the actor in any case.
    #[inline(never)]
    pub(super) fn wait_for_a_chance(&self, world: &mut World, id: ActorId) -> Ticks {
        let (stage, actor) = (&world.stage, world.stage.actor(id));
        let (target, mut first_ready, mut awaited_range, mut reads) =
            (world.minds.journey.ability_target(stage, id), Ticks::NEVER, None, None);
        let mut awaits_wound = false;
        for (index, ability) in actor.kind.abilities.iter().enumerate().filter(|(_, ability)| !ability.has_own_timer) {
            let is_far = |target: ActorId| !actor.pos.is_within(stage.actor(target).pos, ability.range);
            if self.ready_at(id, index) <= stage.now()
                && matches!(ability.on, Selector::Target)
                && target.is_none_or(is_far)
            {
                awaited_range = awaited_range.max(Some(ability.range));
            } else if is_for_wounds_that_nobody_has(stage, ability) {
                awaits_wound = true;
            } else {
                let prospect = self.prospect(world, id, index, ability);
                (first_ready, reads) = (first_ready.min(prospect.0), reads.max(prospect.1));
            }
        }
        world.stage.await_range(id, awaited_range);
        if awaits_wound {
            world.stage.agenda_mut().await_wound(id);
        }
        reads.inspect(|&reads| world.stage.agenda_mut().await_change(reads, id));
        first_ready
    }

    /// Likewise for one ability with `own_timer`, which the actor has just used or failed to. A busy member gets no turn
    /// when the layout changes, so it waits for that even if all that it lacks is a target in range.
    pub(super) fn wait_for_own_timer(&self, world: &mut World, id: ActorId, index: usize, ability: &Ability) -> Ticks {
        let (ready_at, reads) = self.prospect(world, id, index, ability);
        reads.inspect(|&reads| world.stage.agenda_mut().await_change(reads, id));
        ready_at
    }

    /// For an ability that the actor cannot start: when time alone could change that, and what else could.
    #[inline(always)]
    fn prospect(&self, world: &World, id: ActorId, index: usize, ability: &Ability) -> (Ticks, Option<Reads>) {
        let (ready_at, now) = (self.ready_at(id, index), world.stage.now());
        if ready_at > now {
            return (ready_at, None);
        }
        if let Some(limits) = &ability.limits
            && let allowed = allowed_from(&world.stage, id, ability, limits)
            && allowed > now
        {
            // Any action may change a var, and so bring that tick nearer.
            return (allowed, (!limits.costs.is_empty()).then_some(Reads::Events));
        }
        // Only the part that fails has to change. One who waits for a token must ask for it on every tick.
        let reads = match &ability.guard {
            Some(guard) if ability.token.is_some() => guard.reads.max(Reads::Events),
            None if ability.token.is_some() => Reads::Events,
            Some(guard) if guard.general_reads > guard.about_it_reads && holds_in_general(world, id, ability) => {
                guard.about_it_reads
            }
            Some(guard) => guard.reads,
            None => Reads::Layout,
        };
        (Ticks::NEVER, Some(reads).max(ability.on.reads()))
    }
}

/// Whether an ability is within its limits, and its `when` and `requires` hold. What those say of `it` depends on the
/// recipient, so it is tested later by `aiming::passes_when`.
#[inline(always)]
pub(super) fn is_allowed(world: &World, id: ActorId, ability: &Ability) -> bool {
    let is_within = |limits| allowed_from(&world.stage, id, ability, limits) <= world.stage.now();
    ability.limits.as_deref().is_none_or(is_within) && holds_in_general(world, id, ability)
}

#[inline(always)]
fn holds_in_general(world: &World, id: ActorId, ability: &Ability) -> bool {
    let Some(Guard { general: Some(condition), .. }) = &ability.guard else { return true };
    condition.holds(Scope::new(world, Some(id), None))
}

/// The first tick on which an ability's `first_after` has passed and its cost can be paid, if nothing happens till then.
#[inline(never)]
fn allowed_from(stage: &Stage, id: ActorId, ability: &Ability, limits: &Limits) -> Ticks {
    let affordable =
        |cost: &Cost| purse(stage, id, cost).map_or(Ticks::NEVER, |gauge| gauge.affords_from(cost.amount, stage.now()));
    limits.costs.iter().map(affordable).fold(opens_at(stage, id, ability), Ticks::max)
}

/// When an ability's `first_after` has passed; `NEVER` while its user is a creature that is not engaged.
pub(super) fn opens_at(stage: &Stage, id: ActorId, ability: &Ability) -> Ticks {
    let Some(wait) = ability.limits.as_ref().and_then(|limits| limits.first_after) else { return Ticks::ZERO };
    let actor = stage.actor(id);
    let since = match actor.state {
        _ if stage.is_member(id) => actor.start,
        State::Engaged => actor.engaged_at,
        _ => return Ticks::NEVER,
    };
    // Each engagement has dice of its own, so the same wait is rolled however often this is asked.
    let label = ability.label.numbered(actor.name.number).numbered(actor.engagements);
    since + Dice::new(stage.seed(), label, Purpose::Duration).ticks(wait)
}

/// The var that a cost is paid from.
pub(super) fn purse<'a, 'e>(stage: &'a Stage<'e>, id: ActorId, cost: &Cost) -> Option<&'a Gauge<'e>> {
    stage.gauge(payer(stage, id, cost), cost.var)
}

fn payer(stage: &Stage, id: ActorId, cost: &Cost) -> Option<ActorId> {
    (!stage.encounter().owns_var(cost.var)).then_some(id)
}

#[inline(never)]
fn pay(stage: &mut Stage, id: ActorId, costs: &[Cost]) {
    for cost in costs {
        stage.change_var(payer(stage, id, cost), cost.var, |_, old| old.apply(Operator::Subtract, cost.amount));
    }
}
