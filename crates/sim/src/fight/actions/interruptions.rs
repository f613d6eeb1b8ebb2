//! What stops an actor in the middle of what it is doing: a stun, an interrupt, evading, going down and leaving (A3, A5,
//! T11).

use super::ongoing::Ongoing;
use super::tokens::TokenPools;
use crate::encounter::{ActorId, Mark, TagGrant};
use crate::event::Event;
use crate::fight::minds::Evasion;
use crate::fight::stage::Stage;
use crate::fight::world::World;
use crate::finding::Pressure;
use crate::words::State;

/// Gives an actor a tag, and interrupts it if that tag stops it from acting.
pub(super) fn give_tag(
    world: &mut World,
    tokens: &mut TokenPools,
    id: ActorId,
    grant: TagGrant,
    giver: Option<ActorId>,
) {
    let World { stage, minds, .. } = world;
    if stage.add_tag(id, grant, giver) && stage.encounter().tags[grant.tag].marks.contains(Mark::Stunned) {
        interrupt(stage, tokens, id);
    }
    minds.follow_tags(stage);
}

pub(super) fn begin_evading(world: &mut World, ongoing: &mut Ongoing, creature: ActorId, evasion: Evasion) {
    let World { stage, motion, .. } = world;
    release_attackers(stage, creature);
    interrupt(stage, &mut ongoing.tokens, creature);
    stage.strip(creature);
    motion.end_detour(creature);
    if stage.encounter().evade_ends_pulses {
        ongoing.pulses.cancel_on(creature);
    }
    give_tag(world, &mut ongoing.tokens, creature, TagGrant::for_good(evasion.immune_tag), None);
}

/// `by` is who struck the blow.
#[inline(never)]
pub(super) fn go_down(world: &mut World, ongoing: &mut Ongoing, id: ActorId, by: Option<ActorId>) {
    let World { stage, pacing, .. } = world;
    stage.note_downing(by, id);
    stage.log_major(|stage| Event::Downed { actor: stage.actor(id).name, by: stage.name_of(by) });
    match stage.as_member(id) {
        Some(member) => pacing.press(stage, |_| Pressure::Downed, |director| director.downed(member)),
        None => pacing.note_death(stage, id),
    }
    take_out_of_fight(world, ongoing, id, State::Down);
}

#[inline(never)]
pub(super) fn leave(world: &mut World, ongoing: &mut Ongoing, id: ActorId) {
    let World { stage, pacing, .. } = world;
    stage.log_major(|stage| Event::Left { actor: stage.actor(id).name });
    if let Some(member) = stage.as_member(id) {
        pacing.tell_all(|director| director.left(member));
    }
    take_out_of_fight(world, ongoing, id, State::Gone);
}

/// `state` is down or gone.
fn take_out_of_fight(world: &mut World, ongoing: &mut Ongoing, id: ActorId, state: State) {
    let World { stage, motion, minds, pacing } = world;
    let stood = stage.actor(id).stands();
    stage.set_state(id, state);
    // An actor that leaves while it is down has been through the rest already.
    if !stood {
        return;
    }
    stage.strip(id);
    minds.follow_tags(stage);
    interrupt(stage, &mut ongoing.tokens, id);
    ongoing.pulses.cancel_on(id);
    motion.end_detour(id);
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
pub(super) fn interrupt(stage: &mut Stage, tokens: &mut TokenPools, id: ActorId) {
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
