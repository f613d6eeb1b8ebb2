//! Backing away from a target, for `KeepAway` (G4).

use aggro_rules::units::Distance;

use super::terrain::Shortfalls;
use super::way::Way;
use crate::encounter::ActorId;
use crate::fight::stage::Stage;
use crate::ground::{Point, Shortfall};

/// Takes a step back, and returns how far the actor got.
#[inline(never)]
pub(super) fn back_away(
    stage: &mut Stage,
    id: ActorId,
    way: &mut Way,
    step: Distance,
    shortfalls: &Shortfalls,
) -> Distance {
    let Some(target) = stage.actor(id).target.filter(|_| step > Distance::ZERO) else { return Distance::ZERO };
    way.forget();
    let Some(to) = spot_behind(stage, id, target, step) else { return Distance::ZERO };
    let (covered, ground) = (step.min(room_to_back(stage, id, target)), &stage.encounter().ground);
    if covered < Shortfall::SAFE_STEP {
        let moved = to - stage.actor(id).pos;
        // Any way back will do, so only the length of the move counts, and not its direction.
        let along = moved.resized(Distance::blocks(1));
        shortfalls.add(stage.actor(id).kind.id, covered, along, along.length(), moved);
    }
    stage.move_on_foot(id, |mut actor| actor.step_to(ground, to, to - actor.pos));
    covered
}

/// Whether one tick's step back would get the actor anywhere. The step is measured at its speed without tags.
pub(super) fn is_possible(stage: &Stage, id: ActorId, target: ActorId) -> bool {
    let step = stage.actor(id).kind.speed.milli() / i64::from(stage.encounter().tick_rate.get());
    spot_behind(stage, id, target, Distance::from_milli(step.max(1))).is_some()
}

/// How far an actor can back away and still have its target in range. Any further, and it would come forward again.
fn room_to_back(stage: &Stage, id: ActorId, target: ActorId) -> Distance {
    let (actor, other) = (stage.actor(id), stage.actor(target));
    let apart = (other.pos - actor.pos).length();
    // A length is rounded down, so unless it is exact the two are up to a thousandth further apart.
    let rounding = if actor.pos.is_within(other.pos, apart) { Distance::ZERO } else { Distance::from_milli(1) };
    actor.kind.range - apart - rounding
}

/// Where a step back leads: straight away from the target, or along a wall if one is in the way.
fn spot_behind(stage: &Stage, id: ActorId, target: ActorId, step: Distance) -> Option<Point> {
    let (from, step) = (stage.actor(id).pos, step.min(room_to_back(stage, id, target)).max(Distance::ZERO));
    let offset = from - stage.actor(target).pos;
    let away = if offset == Point::ZERO { -stage.facing(id) } else { offset };
    let along = |x: i64, y: i64| Point { x: x * step.milli(), y: y * step.milli() };
    let (along_x, along_y) = (along(away.x.signum(), 0), along(0, away.y.signum()));
    // If the way straight back is blocked, the actor slides along an axis: first the one on which it gains more. If it
    // is backing along an axis already, it tries both sides.
    let slides = match (away.x, away.y) {
        (0, _) => [along(1, 0), along(-1, 0)],
        (_, 0) => [along(0, 1), along(0, -1)],
        (x, y) if x.abs() >= y.abs() => [along_x, along_y],
        _ => [along_y, along_x],
    };
    let mut spots = [away.resized(step)].into_iter().chain(slides).map(|way| (from + way).confined());
    spots.find(|&to| to != from && stage.encounter().ground.can_walk_straight(stage.walker(id), from, to))
}
