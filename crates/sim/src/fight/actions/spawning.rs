//! Bringing an actor into the fight, which every system must hear of.

use aggro_rules::dice::Purpose;
use aggro_rules::director::Spawn;

use super::abilities::Abilities;
use crate::encounter::{ActorId, DirectorId, Kind, KindId, Name, Role, Stimulus};
use crate::event::Event;
use crate::fight::stage::{Actor, Origin};
use crate::fight::world::World;
use crate::ground::Point;

/// `spawner` is the actor that spawns it, and `by` the director. Returns `None` if the creature would pass a limit.
pub(super) fn spawn(
    world: &mut World,
    abilities: &mut Abilities,
    kind: KindId,
    pos: Point,
    spawner: Option<ActorId>,
    by: Option<(DirectorId, Spawn)>,
) -> Option<ActorId> {
    let kind = &world.stage.encounter().kinds[kind];
    let name = world.stage.admit_spawn(kind, pos)?;
    world.stage.log_major(|_| Event::Spawned { creature: name, kind: kind.id, by });
    let origin = by.map_or(Origin::Summoned, |(director, _)| Origin::Director(director));
    let id = enter(world, abilities, name, kind, origin, pos);
    if let Role::Journey(_) = kind.role {
        world.minds.journey.review_combat(&world.stage);
    }
    world.stage.raise(Stimulus::Appeared, id, spawner, None);
    Some(id)
}

pub(super) fn add_declared_actors(world: &mut World, abilities: &mut Abilities) {
    let encounter = world.stage.encounter();
    for (id, &(name, kind)) in encounter.declared.iter_enumerated() {
        let (kind, mut dice) = (&encounter.kinds[kind], world.stage.dice_of(name, Purpose::Spot));
        // The loader has refused a scenario in which there is no such spot.
        let pos =
            kind.spread.spot(&encounter.ground, world.stage.walker(id), kind.pos, encounter.nth_of(name), &mut dice);
        enter(world, abilities, name, kind, Origin::Declared, pos.unwrap_or(kind.pos));
    }
    for id in encounter.declared.keys() {
        world.stage.raise(Stimulus::Appeared, id, None, None);
    }
}

fn enter<'e>(
    world: &mut World<'e>,
    abilities: &mut Abilities,
    name: Name,
    kind: &'e Kind,
    origin: Origin,
    pos: Point,
) -> ActorId {
    let World { stage, motion, minds, .. } = world;
    // One set of dice rolls the actor's `start` first, and its `lag` from then on.
    let mut pause_dice = stage.dice_of(name, Purpose::Duration);
    let delay = pause_dice.ticks(kind.start);
    let id = stage.add_actor(Actor::new(stage.encounter(), name, kind, origin, pos, stage.now(), delay));
    motion.add_actor(stage, id);
    minds.add_actor(stage, id);
    abilities.add_actor(stage, id, pause_dice);
    id
}
