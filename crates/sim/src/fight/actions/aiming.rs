//! On whom an ability can be used (A5).

use aggro_rules::units::Ratio;

use super::action::Viewpoint;
use super::select::{self, Actors, can_receive};
use crate::encounter::{Ability, ActorId, Mark, Selector};
use crate::expr::{Guard, Reads};
use crate::fight::evaluate::Scope;
use crate::fight::stage::Stage;
use crate::fight::world::World;
use crate::ground::Cone;

/// Whether an ability is only for members below some share of health, and none that could take it is.
#[inline(always)]
pub(super) fn is_for_wounds_that_nobody_has(stage: &Stage, ability: &Ability) -> bool {
    let Some(guard) = ability.guard.as_ref().filter(|guard| guard.about_it_reads == Reads::PartyWounds) else {
        return false;
    };
    !ability.effects.revives() && !stage.raid_frames().search(guard.most_health_share, |id| stage.actor(id).stands())
}

/// The recipient of an ability whose selector names one actor, if the ability can be used on it.
#[inline(always)]
pub(super) fn only_recipient(world: &World, id: ActorId, ability: &Ability) -> Option<ActorId> {
    let it = select::one(world, &Viewpoint::of_ability(id), &ability.on)?;
    // The `when` is asked first, because it is the likelier of the two to fail.
    (passes_when(world, id, ability, it) && can_aim_at(&world.stage, id, ability, it)).then_some(it)
}

/// The [shortlist](select::shortlist) of an ability that chooses among several.
#[inline(always)]
pub(super) fn possible_recipients<'s>(
    world: &World,
    id: ActorId,
    ability: &'s Ability,
    found: &mut Actors,
) -> Option<&'s Selector> {
    let (stage, from) = (&world.stage, world.stage.actor(id).pos);
    if is_for_wounds_that_nobody_has(stage, ability) {
        return None;
    }
    // `is_fit` checks these too, but most of a raid is healthy and most of a horde out of range, and not worth the call.
    let most_health_share = ability.guard.as_ref().map_or(Ratio::ONE, |guard| guard.most_health_share);
    let is_near = |it: ActorId| {
        let it = stage.actor(it);
        it.health_share <= most_health_share && from.is_within(it.pos, ability.range)
    };
    select::shortlist(
        world,
        &Viewpoint::of_ability(id),
        &ability.on,
        #[inline(always)]
        |it| is_near(it) && is_fit(world, id, ability, it),
        found,
    )
}

#[inline(never)]
fn is_fit(world: &World, id: ActorId, ability: &Ability, it: ActorId) -> bool {
    can_aim_at(&world.stage, id, ability, it) && passes_when(world, id, ability, it)
}

/// Whether `it` can take the ability's effects, and is in range, in sight, within the arc and not beyond melee.
#[inline(always)]
fn can_aim_at(stage: &Stage, id: ActorId, ability: &Ability, it: ActorId) -> bool {
    can_receive(stage, it, &ability.effects)
        && stage.sees_within(id, it, ability.range)
        && is_in_arc(stage, id, ability, it)
        && !is_beyond_melee(stage, id, ability, it)
}

#[inline(always)]
pub(super) fn is_in_arc(stage: &Stage, id: ActorId, ability: &Ability, it: ActorId) -> bool {
    matches!(ability.arc, Cone::Everywhere)
        || ability.arc.contains(stage.facing(id), stage.actor(it).pos - stage.actor(id).pos)
}

#[inline(always)]
pub(super) fn is_beyond_melee(stage: &Stage, id: ActorId, ability: &Ability, it: ActorId) -> bool {
    stage.actor(it).tags.has(Mark::BeyondMelee)
        && stage.are_opponents(id, it)
        && ability.range <= stage.actor(id).kind.reach
}

/// Whether what `when` and `requires` say of `it` holds for this recipient. `abilities::is_allowed` asks the rest.
#[inline(always)]
pub(super) fn passes_when(world: &World, id: ActorId, ability: &Ability, it: ActorId) -> bool {
    let Some(Guard { about_it: Some(condition), .. }) = &ability.guard else { return true };
    condition.holds(Scope::new(world, Some(id), Some(it)))
}
