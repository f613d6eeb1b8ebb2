//! When a creature's goal and speed can be kept for later ticks, as a [`Course`].

use aggro_rules::units::Ticks;

use super::hunt;
use super::walk::{Course, Walk, speed_of};
use crate::encounter::{ActorId, Moves};
use crate::fight::stage::Stage;
use crate::words::State;

/// Caches the goal and speed of a creature that `Motion::walk` has just moved. Returns [`Course::NONE`] if they may
/// change by the next tick, so that the creature goes through `Motion::walk` again.
#[inline]
pub(super) fn plan(stage: &Stage, id: ActorId, walk: &Walk, next_second: Ticks) -> Course {
    let actor = stage.actor(id);
    let is_on_a_map = stage.encounter().ground.map().is_some();
    let (toward, until) = match (actor.state, walk.moves, actor.target, walk.prey(stage)) {
        _ if stage.now() <= actor.start || walk.errand.is_some() => return Course::NONE,
        (_, Moves::Stay, ..) => return Course::NONE,
        (State::Engaged, Moves::Chase, Some(target), _) if stage.can_reach(id, target) => (target, Ticks::NEVER),
        // On a map a hunter may turn to another member whenever it plans its way, which is once a second. On open
        // ground it may do so on every tick, which `is_for_the_nearest` sees to.
        (State::Hunting, _, _, Some(hunted)) if !is_on_a_map => (hunted, Ticks::NEVER),
        (State::Hunting, _, _, Some(hunted)) if walk.way.is_fresh(next_second) => (hunted, next_second),
        _ => return Course::NONE,
    };
    // A creature on a course skips `Coverage::note_wish_to_walk`, which feeds the warning about a caster that never
    // walks. So a caster gets a course only once its kind has walked after a cast.
    let Ok(speed @ 1..) = u16::try_from(speed_of(actor).milli()) else { return Course::NONE };
    if actor.kind.casts && !stage.coverage().kinds[actor.kind.id].walked_after_cast {
        return Course::NONE;
    }
    // Starting a cast ends the course. The next one holds the creature still up to the tick on which the cast lands.
    let (speed, until) = actor.cast.map_or((speed, until), |cast| (0, until.min(cast.lands + Ticks::ONE)));
    let is_for_the_nearest = !is_on_a_map && hunt::goes_for_the_nearest(stage, id);
    Course { until, revision: actor.revision, toward, speed, is_for_the_nearest }
}
