//! Why an actor starts no ability, or not a certain one. These questions change nothing, and use the same tests as an
//! actor's turn.

use std::cmp::Reverse;

use aggro_rules::units::Ticks;

use super::abilities::{Abilities, is_allowed, opens_at, purse};
use super::action::Viewpoint;
use super::aiming::{is_beyond_melee, is_in_arc, passes_when};
use super::select::{self, can_receive};
use super::tokens::TokenPools;
use crate::encounter::{Ability, ActorId, Selector};
use crate::expr::Cond;
use crate::fight::evaluate::Scope;
use crate::fight::world::World;
use crate::reasons::{Hindrance, Obstacle, Unfitness};

/// `None` if the actor is free to start an ability.
pub(in crate::fight) fn hindrance(world: &World, id: ActorId) -> Option<Hindrance> {
    let (actor, now) = (world.stage.actor(id), world.stage.now());
    if let Some(incapacity) = actor.incapacity() {
        Some(incapacity)
    } else if let Some(cast) = actor.cast {
        Some(Hindrance::Casting { ability: cast.ability, lands: cast.lands })
    } else if now < actor.start {
        Some(Hindrance::BeforeItsStart)
    } else if now < actor.busy_until {
        Some(Hindrance::Busy { until: actor.busy_until })
    } else {
        world.minds.journey.is_between_decisions(id, now).then_some(Hindrance::BetweenDecisions)
    }
}

/// `None` if the actor could start the ability of this index, were it free and had it no earlier one to start.
pub(super) fn obstacle(
    world: &World,
    abilities: &Abilities,
    tokens: &TokenPools,
    id: ActorId,
    index: usize,
) -> Option<Obstacle> {
    let (stage, ready_at) = (&world.stage, abilities.ready_at(id, index));
    let ability = &stage.actor(id).kind.abilities[index];
    if ready_at > stage.now() {
        return Some(Obstacle::Cooldown { until: ready_at });
    }
    let opens = opens_at(stage, id, ability);
    if opens > stage.now() {
        return Some(Obstacle::TooEarly { until: (opens != Ticks::NEVER).then_some(opens) });
    }
    for cost in ability.costs() {
        if let Some(gauge) =
            purse(stage, id, cost).filter(|gauge| gauge.affords_from(cost.amount, stage.now()) > stage.now())
        {
            return Some(Obstacle::CannotPay {
                var: cost.var,
                cost: cost.amount,
                has: gauge.value(stage.now()),
                min: gauge.var.min,
            });
        }
    }
    if !is_allowed(world, id, ability) {
        let requirement = ability.requires.as_ref().and_then(|requires| requires.general.as_ref());
        return Some(if holds(world, requirement, id, None) {
            Obstacle::WhenFails
        } else {
            Obstacle::RequirementFails
        });
    }
    let view = Viewpoint::of_ability(id);
    let fault_in = |part: &Selector, it| match part {
        Selector::Ranked(ranking) if !select::meets_condition(world, &view, ranking, it) => {
            unfitness(world, id, ability, it).or(Some(Unfitness::WhereFails))
        }
        _ => unfitness(world, id, ability, it),
    };
    let faults = ability.on.parts().iter().flat_map(|part| {
        select::considered(world, &view, part).into_iter().map(move |it| Some((it, fault_in(part, it)?)))
    });
    let Some(faults) = faults.collect::<Option<Vec<_>>>() else {
        return ability.token.filter(|&pool| !tokens.has_one_free(world, pool)).map(Obstacle::NoToken);
    };
    let distance = |it| (stage.actor(it).pos - stage.actor(id).pos).length_squared();
    // One that the ability is wanted for, and cannot be aimed at, says more than those who have no need of it.
    let is_wanted = |it, fault| fault != Unfitness::WhereFails && passes_when(world, id, ability, it);
    let rank = |it, fault| (fault == Unfitness::WrongState, !is_wanted(it, fault), Reverse(fault));
    let closest = faults.into_iter().min_by_key(|&(it, fault)| (rank(it, fault), distance(it)));
    Some(closest.map_or(Obstacle::NoRecipient, |(it, fault)| Obstacle::Unfit(it, fault)))
}

pub(super) fn unfitness(world: &World, id: ActorId, ability: &Ability, it: ActorId) -> Option<Unfitness> {
    let stage = &world.stage;
    let (from, to) = (stage.actor(id).pos, stage.actor(it).pos);
    let requirement = ability.requires.as_ref().and_then(|requires| requires.about_it.as_ref());
    Unfitness::first_of([
        (can_receive(stage, it, &ability.effects), Unfitness::WrongState),
        (from.is_within(to, ability.range), Unfitness::OutOfRange),
        (stage.sees(id, it), Unfitness::OutOfSight),
        (is_in_arc(stage, id, ability, it), Unfitness::OutsideArc),
        (!is_beyond_melee(stage, id, ability, it), Unfitness::BeyondMelee),
        (holds(world, requirement, id, Some(it)), Unfitness::RequirementFails),
        (passes_when(world, id, ability, it), Unfitness::WhenFails),
    ])
}

fn holds(world: &World, condition: Option<&Cond>, id: ActorId, it: Option<ActorId>) -> bool {
    condition.is_none_or(|condition| condition.holds(Scope::new(world, Some(id), it)))
}
