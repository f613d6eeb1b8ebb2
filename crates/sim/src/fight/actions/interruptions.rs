//! What stops an actor in the middle of what it is doing: a stun, evading, going down and leaving (A3, A5, T11).

use aggro_rules::units::Ticks;

use super::pulses::Pulses;
use super::tokens::TokenPools;
use crate::encounter::{ActorId, TagId};
use crate::event::Event;
use crate::fight::minds::Evasion;
use crate::fight::stage::Stage;
use crate::fight::world::World;
use crate::finding::Pressure;
use crate::words::State;

/// Gives an actor a tag, and interrupts it if that tag stops it from acting.
pub(super) fn give_tag(stage: &mut Stage, tokens: &mut TokenPools, id: ActorId, tag: TagId, duration: Ticks) {
    stage.add_tag(id, tag, duration);
    if !stage.encounter().tags[tag].acts {
        interrupt(stage, tokens, id);
    }
}

pub(super) fn begin_evading(stage: &mut Stage, tokens: &mut TokenPools, creature: ActorId, evasion: Evasion) {
    release_attackers(stage, creature);
    interrupt(stage, tokens, creature);
    stage.remove_all_tags(creature);
    give_tag(stage, tokens, creature, evasion.immune_tag, Ticks::NEVER);
}

/// `by` is who struck the blow.
#[inline(never)]
pub(super) fn go_down(
    world: &mut World,
    pulses: &mut Pulses,
    tokens: &mut TokenPools,
    id: ActorId,
    by: Option<ActorId>,
) {
    let World { stage, pacing, .. } = world;
    stage.totals_mut(id).downs += 1;
    stage.log_major(|stage| Event::Downed { actor: stage.actor(id).name, by: stage.name_of(by) });
    match stage.as_member(id) {
        Some(member) => pacing.press(stage, |_| Pressure::Downed, |director| director.downed(member)),
        None => pacing.note_death(stage, id),
    }
    take_out_of_fight(world, pulses, tokens, id, State::Down);
}

#[inline(never)]
pub(super) fn leave(world: &mut World, pulses: &mut Pulses, tokens: &mut TokenPools, id: ActorId) {
    let World { stage, pacing, .. } = world;
    stage.log_major(|stage| Event::Left { actor: stage.actor(id).name });
    if let Some(member) = stage.as_member(id) {
        pacing.tell_all(|director| director.left(member));
    }
    take_out_of_fight(world, pulses, tokens, id, State::Gone);
}

/// `state` is down or gone.
fn take_out_of_fight(world: &mut World, pulses: &mut Pulses, tokens: &mut TokenPools, id: ActorId, state: State) {
    let World { stage, minds, pacing, .. } = world;
    let stood = stage.actor(id).stands();
    stage.set_state(id, state);
    // An actor that leaves while it is down has been through the rest already.
    if !stood {
        return;
    }
    stage.remove_all_tags(id);
    interrupt(stage, tokens, id);
    pulses.cancel_on(id);
    match stage.as_member(id) {
        Some(member) => {
            stage.set_target(id, None);
            minds.forget_member(stage, member);
        }
        None => {
            minds.forget_creature(stage, id);
            release_attackers(stage, id);
            pacing.note_spawn_fell(stage, id);
        }
    }
}

/// Cancels a cast, ends being busy and frees the token. Cooldowns keep running.
fn interrupt(stage: &mut Stage, tokens: &mut TokenPools, id: ActorId) {
    stage.stop_acting(id);
    tokens.give_back(id);
}

/// Members lose a target at the moment it evades or falls (A7).
fn release_attackers(stage: &mut Stage, creature: ActorId) {
    stage.for_each_standing_member(|stage, member| {
        if stage.actor(member).target == Some(creature) {
            stage.set_target(member, None);
        }
    });
}
