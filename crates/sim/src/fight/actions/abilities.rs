//! The cooldowns and dice of each actor's abilities, and whether an ability can be used and on whom (A5).

use aggro_rules::dice::{Dice, Purpose};
use aggro_rules::units::Ticks;
use smallvec::SmallVec;

use super::action::Roll;
use super::select::{self, Actors, can_receive};
use crate::encounter::{
    Ability, ActorId, Candidates, Category, Defence, HitResult, IdVec, Name, Pick, Selector, fill_slot,
};
use crate::event::Event;
use crate::expr::Reads;
use crate::fight::evaluate::Scope;
use crate::fight::stage::Stage;
use crate::fight::world::World;

#[derive(Clone, Default)]
pub(super) struct Abilities {
    users: IdVec<ActorId, User>,
}

/// The state of one actor's abilities.
#[derive(Clone)]
struct User {
    /// In the order of its kind's abilities.
    abilities: Vec<AbilityState>,
    /// Whom its latest cast is aimed at. The names are kept because a spawn's slot may have a new owner by the landing.
    cast_recipients: SmallVec<[(ActorId, Name); 2]>,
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
        fill_slot(&mut self.users, id, User { abilities, cast_recipients: SmallVec::new(), pause_dice });
    }

    /// The tick on which an ability's cooldown ends.
    pub(super) fn ready_at(&self, id: ActorId, index: usize) -> Ticks {
        self.users[id].abilities[index].ready_at
    }

    /// Whether an ability is off cooldown and its `when` holds. A `when` that mentions `it` depends on the recipient,
    /// so it counts as holding here and is tested later by [`passes_when`].
    #[inline(always)]
    pub(super) fn is_ready(&self, world: &World, id: ActorId, index: usize, ability: &Ability) -> bool {
        self.users[id].abilities[index].ready_at <= world.stage.now()
            && ability
                .when
                .as_ref()
                .is_none_or(|guard| guard.is_about_it || guard.condition.holds(Scope::new(world, Some(id), None)))
    }

    /// Leaves one of the `recipients`, drawn by the ability's dice, if `pick` is `random`.
    #[inline(always)]
    pub(super) fn draw_recipient(&mut self, id: ActorId, index: usize, pick: Pick, recipients: &mut Actors) {
        select::draw(pick, recipients, &mut self.users[id].abilities[index].pick);
    }

    /// Makes the actor busy, and starts the ability's cooldown.
    #[inline(always)]
    pub(super) fn start(&mut self, stage: &mut Stage, id: ActorId, index: usize, recipients: &[ActorId]) {
        let (kind, user) = (stage.actor(id).kind, &mut self.users[id]);
        let (ability, state) = (&kind.abilities[index], &mut user.abilities[index]);
        let busy_for = ability.cast.max(state.duration.ticks(ability.takes)) + user.pause_dice.ticks(kind.lag);
        state.ready_at = stage.now() + state.duration.ticks(ability.cooldown);
        stage.start_ability(id, index, busy_for);
        stage.log_detail(|stage| {
            let on = if let [only] = recipients { Some(stage.actor(*only).name) } else { None };
            Event::Started { actor: stage.actor(id).name, ability: ability.name, on }
        });
    }

    #[inline]
    pub(super) fn remember_recipients(&mut self, stage: &Stage, id: ActorId, recipients: &[ActorId]) {
        let remembered = &mut self.users[id].cast_recipients;
        remembered.clear();
        for &recipient in recipients {
            remembered.push((recipient, stage.actor(recipient).name));
        }
    }

    /// The actors that the cast was aimed at. A spawn that fell meanwhile is left out if a new spawn now has its id.
    pub(super) fn recipients_of_cast(&self, stage: &Stage, id: ActorId) -> Actors {
        let mut recipients = Actors::new();
        for &(recipient, name) in &self.users[id].cast_recipients {
            if stage.actor(recipient).name == name {
                recipients.push(recipient);
            }
        }
        recipients
    }

    /// Every die that applies is rolled, whatever the others show, so that one chance never shifts another (A2, N5).
    #[inline(always)]
    pub(super) fn roll(
        &mut self,
        stage: &Stage,
        id: ActorId,
        index: usize,
        ability: &Ability,
        recipient: ActorId,
    ) -> Roll {
        let (defender, state) = (stage.actor(recipient).kind, &mut self.users[id].abilities[index]);
        let is_hostile = stage.is_member(id) != stage.is_member(recipient);
        let (hurts, heals) = (ability.effects.includes(Category::Damage), ability.effects.includes(Category::Healing));
        let misses = is_hostile && state.miss.chance(ability.miss);
        let is_parried = is_hostile && hurts && state.parry.chance(defender.parry);
        let is_blocked = is_hostile && hurts && state.block.chance(defender.block);
        let defence = match (misses, is_parried, is_blocked) {
            (true, ..) => Some(Defence::Miss),
            (_, true, _) => Some(Defence::Parry),
            (.., true) => Some(Defence::Block),
            _ => None,
        };
        let critical = (hurts || heals) && state.critical.chance(ability.crit);
        Roll::new(&ability.effects, HitResult { defence, critical }, &mut state.amount)
    }

    /// Arranges the next turn of an actor that is free but could start no ability, and returns the tick on which its
    /// first cooldown ends. If an ability lacks a target in range, the actor waits for that. If one fails for any other
    /// reason, the actor retries on the next tick that is played. A new target wakes the actor in any case.
    #[inline(never)]
    pub(super) fn wait_for_a_chance(&self, world: &mut World, id: ActorId) -> Ticks {
        let World { stage, minds, .. } = world;
        let (actor, target) = (stage.actor(id), minds.journey.ability_target(stage, id));
        let (mut first_ready, mut awaited_range, mut reads) = (Ticks::NEVER, None, None);
        for (ability, state) in actor.kind.abilities.iter().zip(&self.users[id].abilities) {
            let is_far = |target: ActorId| !actor.pos.is_within(stage.actor(target).pos, ability.range);
            if state.ready_at > stage.now() {
                first_ready = first_ready.min(state.ready_at);
            } else if ability.on == Selector::Target && target.is_none_or(is_far) {
                awaited_range = awaited_range.max(Some(ability.range));
            } else {
                reads = reads.max(Some(ability.when.as_ref().map_or(Reads::Layout, |guard| guard.reads)));
            }
        }
        stage.await_range(id, awaited_range);
        if let Some(reads) = reads {
            stage.agenda_mut().listen(reads, Some(id));
        }
        first_ready
    }
}

/// The recipient of an ability whose selector names one actor, if the ability can be used on it.
#[inline(always)]
pub(super) fn only_recipient(world: &World, id: ActorId, ability: &Ability) -> Option<ActorId> {
    let target = world.minds.journey.ability_target(&world.stage, id);
    let it = select::one(&world.stage, Some(id), target, ability.on)?;
    // The `when` is asked first, because it is the likelier of the two to fail.
    (passes_when(world, id, ability, it) && can_aim_at(&world.stage, id, ability, it)).then_some(it)
}

/// The recipients of an ability that picks among a group. For `random` these are all that it could draw.
#[inline(always)]
pub(super) fn possible_recipients(
    world: &World,
    id: ActorId,
    ability: &Ability,
    pick: Pick,
    among: Candidates,
) -> Actors {
    let (stage, from) = (&world.stage, world.stage.actor(id).pos);
    // `can_aim_at` checks the range too, but most of a horde is out of range and not worth the call.
    let is_near = |it| from.is_within(stage.actor(it).pos, ability.range);
    let is_fit = |it| can_aim_at(stage, id, ability, it) && passes_when(world, id, ability, it);
    select::among(stage, Some(id), pick, among, |it| is_near(it) && is_fit(it))
}

/// Whether `it` can take the ability's effects, and is in range, in sight and within the arc.
#[inline(always)]
fn can_aim_at(stage: &Stage, id: ActorId, ability: &Ability, it: ActorId) -> bool {
    can_receive(stage, it, &ability.effects)
        && stage.sees_within(id, it, ability.range)
        && is_in_arc(stage, id, ability, it)
}

#[inline(always)]
pub(super) fn is_in_arc(stage: &Stage, id: ActorId, ability: &Ability, it: ActorId) -> bool {
    ability.arc.is_full() || ability.arc.contains(stage.facing(id), stage.actor(it).pos - stage.actor(id).pos)
}

/// Whether a `when` that mentions `it` holds for this recipient. [`Abilities::is_ready`] asks any other `when`.
#[inline(always)]
pub(super) fn passes_when(world: &World, id: ActorId, ability: &Ability, it: ActorId) -> bool {
    let guard = ability.when.as_ref().filter(|guard| guard.is_about_it);
    guard.is_none_or(|guard| guard.condition.holds(Scope::new(world, Some(id), Some(it))))
}
