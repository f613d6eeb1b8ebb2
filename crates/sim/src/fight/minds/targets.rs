//! Carrying out a creature's choice of target, however that choice was made.

use aggro_rules::threat::Reason;

use crate::encounter::ActorId;
use crate::event::{Event, TargetReason};
use crate::fight::stage::{Sign, Stage};
use crate::words::{Aggro, State};

/// Does nothing for a creature that is engaged already.
#[inline]
pub(super) fn engage(stage: &mut Stage, id: ActorId) {
    if stage.actor(id).state != State::Engaged {
        stage.set_state(id, State::Engaged);
        stage.log_major(|stage| Event::Engaged { creature: stage.actor(id).name });
        let kind = stage.actor(id).kind.id;
        stage.coverage_mut().note_engaged(id, kind);
    }
}

#[inline(always)]
pub(super) fn attack(stage: &mut Stage, id: ActorId, target: ActorId, aggro: Aggro, why: TargetReason) {
    // Most decisions change nothing, and this check spares them a call.
    let creature = stage.actor(id);
    if creature.state != State::Engaged || creature.aggro != Some(aggro) || creature.target != Some(target) {
        change_attack(stage, id, target, aggro, why);
    }
}

#[inline(never)]
fn change_attack(stage: &mut Stage, id: ActorId, target: ActorId, aggro: Aggro, why: TargetReason) {
    engage(stage, id);
    stage.set_aggro(id, Some(aggro));
    let previous = stage.actor(id).target;
    if previous == Some(target) {
        return;
    }
    stage.set_target(id, Some(target));
    if let Some(previous) = previous {
        stage.totals_mut(id).switches += 1;
        if let TargetReason::Table(reason) = why {
            let (from, to) = (stage.actor(previous).name, stage.actor(target).name);
            stage.note_sign(id, Sign::Switched { from, to, by_margin: matches!(reason, Reason::Challenge(_)) });
        }
    }
    stage.log_major(|stage| {
        let (creature, target) = (stage.actor(id), stage.actor(target));
        let distance = (target.pos - creature.pos).length();
        Event::Targeted { creature: creature.name, from: stage.name_of(previous), to: target.name, why, distance }
    });
}

pub(super) fn lose_target(stage: &mut Stage, id: ActorId) {
    let Some(target) = stage.actor(id).target else { return };
    stage.set_target(id, None);
    stage.set_aggro(id, None);
    stage.log_major(|stage| Event::TargetLost { creature: stage.actor(id).name, target: stage.actor(target).name });
}

/// Ends a creature's fight. `state` is idle or hunting.
pub(super) fn rest(stage: &mut Stage, id: ActorId, state: State) {
    stage.set_state(id, state);
    stage.log_major(|stage| Event::Rested { creature: stage.actor(id).name });
}
