//! Why an actor starts no ability, or not a certain one. These questions change nothing, and use the same tests as an
//! actor's turn.

use std::cmp::Reverse;

use super::abilities::{Abilities, is_in_arc, passes_when};
use super::select::{self, can_receive};
use super::tokens::TokenPools;
use crate::encounter::{Ability, ActorId, Selector};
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
    if !abilities.is_ready(world, id, index, ability) {
        return Some(Obstacle::WhenFails);
    }
    let candidates = match ability.on {
        Selector::Among(_, among) => select::candidates(stage, Some(id), among).to_vec(),
        one => Vec::from_iter(select::one(stage, Some(id), world.minds.journey.ability_target(stage, id), one)),
    };
    let faults = candidates.into_iter().map(|it| Some((it, unfitness(world, id, ability, it)?)));
    let Some(faults) = faults.collect::<Option<Vec<_>>>() else {
        return ability.token.filter(|&pool| !tokens.has_one_free(world, pool)).map(Obstacle::NoToken);
    };
    let distance = |it| (stage.actor(it).pos - stage.actor(id).pos).length_squared();
    // One that the ability is wanted for, and cannot be aimed at, says more than those who have no need of it.
    let rank = |it, fault| (fault == Unfitness::WrongState, !passes_when(world, id, ability, it), Reverse(fault));
    let closest = faults.into_iter().min_by_key(|&(it, fault)| (rank(it, fault), distance(it)));
    Some(closest.map_or(Obstacle::NoRecipient, |(it, fault)| Obstacle::Unfit(it, fault)))
}

fn unfitness(world: &World, id: ActorId, ability: &Ability, it: ActorId) -> Option<Unfitness> {
    let stage = &world.stage;
    let (from, to) = (stage.actor(id).pos, stage.actor(it).pos);
    let tests = [
        (can_receive(stage, it, &ability.effects), Unfitness::WrongState),
        (from.is_within(to, ability.range), Unfitness::OutOfRange),
        (stage.sees(id, it), Unfitness::OutOfSight),
        (is_in_arc(stage, id, ability, it), Unfitness::OutsideArc),
        (passes_when(world, id, ability, it), Unfitness::WhenFails),
    ];
    tests.into_iter().find(|&(passes, _)| !passes).map(|(_, fault)| fault)
}
