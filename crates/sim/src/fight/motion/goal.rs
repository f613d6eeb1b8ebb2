//! Where an actor wants to go (G4, D7, T11).

use aggro_rules::units::{Distance, Ratio};

use super::retreat;
use super::walk::Walk;
use super::way::GoalId;
use crate::encounter::{ActorId, Moves, Role};
use crate::fight::stage::Stage;
use crate::ground::{Point, Walker};
use crate::words::State;

#[derive(Clone, Copy)]
pub(super) enum Goal {
    Toward(GoalId, Point),
    /// Straight back from its target.
    Away,
}

/// Where an actor wants to walk now. `None` if it has nowhere to go, has arrived, or cannot get there.
#[inline(always)]
pub(super) fn of(stage: &Stage, id: ActorId, walk: &Walk) -> Option<Goal> {
    let actor = stage.actor(id);
    let goal = match (actor.state, walk.moves, actor.target) {
        (State::Evading, ..) => return Some(Goal::Toward(GoalId::Home, actor.home)),
        (_, Moves::Stay, _) => return None,
        (State::Engaged, _, None) if matches!(actor.kind.role, Role::Journey(_)) => return None,
        (State::Hunting, ..) => toward(stage, walk.hunted.or_else(|| stage.nearest_member(id))?),
        (_, Moves::Chase, target) => chase(stage, id, target?)?,
        (_, Moves::Behind, target) => get_behind(stage, id, target?)?,
        (_, &Moves::KeepAway(distance), target) => keep_away(stage, id, target?, distance)?,
        (_, &Moves::Follow(leader, distance), _) => {
            let leader = stage.find(leader).filter(|&leader| stage.actor(leader).state != State::Gone)?;
            if actor.pos.is_within(stage.actor(leader).pos, distance) {
                return None;
            }
            toward(stage, leader)
        }
        (_, Moves::Advance(_), Some(target)) if [actor.state, stage.actor(target).state].contains(&State::Engaged) => {
            chase(stage, id, target)?
        }
        (_, Moves::Route(points) | Moves::Loop(points) | Moves::Advance(points), _) => {
            Goal::Toward(GoalId::Waypoint(walk.waypoint as u32), *points.get(walk.waypoint)?)
        }
    };
    let walker = stage.walker(id);
    // A creature that cannot reach its target stands still, wherever else it might have gone.
    let cannot_reach_target =
        walker == Walker::Creature && actor.target.is_some_and(|target| !stage.can_reach(id, target));
    let cannot_reach_goal = match goal {
        Goal::Toward(GoalId::Actor(other), _) if walker == Walker::Creature => {
            !actor.cell_info.connects_creatures(&stage.actor(other).cell_info)
        }
        Goal::Toward(_, point) => {
            !actor.cell_info.is_clear_to(point) && !stage.encounter().ground.connects(walker, actor.pos, point)
        }
        Goal::Away => false,
    };
    if cannot_reach_target || cannot_reach_goal { None } else { Some(goal) }
}

/// The same as [`of`]. Passing a waypoint is rare, and this keeps a second inlined copy out of every step.
#[cold]
pub(super) fn after_waypoint(stage: &Stage, id: ActorId, walk: &Walk) -> Option<Goal> {
    of(stage, id, walk)
}

#[inline]
fn toward(stage: &Stage, other: ActorId) -> Goal {
    Goal::Toward(GoalId::Actor(other), stage.actor(other).pos)
}

#[inline(always)]
fn chase(stage: &Stage, id: ActorId, target: ActorId) -> Option<Goal> {
    let has_caught_up = stage.actor(id).has_caught_up_with(&stage.encounter().ground, stage.actor(target));
    if has_caught_up { None } else { Some(toward(stage, target)) }
}

/// The spot behind the target (G4). A target that has the actor as its own target always faces it, so the actor chases
/// that one instead.
fn get_behind(stage: &Stage, id: ActorId, target: ActorId) -> Option<Goal> {
    let (actor, other) = (stage.actor(id), stage.actor(target));
    let spot = (other.pos - stage.facing(target).resized(actor.kind.range * Ratio::percent(50))).confined();
    if other.target == Some(id) || !stage.encounter().ground.connects(stage.walker(id), actor.pos, spot) {
        return chase(stage, id, target);
    }
    (spot != actor.pos).then_some(Goal::Toward(GoalId::Behind(target), spot))
}

fn keep_away(stage: &Stage, id: ActorId, target: ActorId, distance: Distance) -> Option<Goal> {
    if stage.actor(id).pos.compare_distance(stage.actor(target).pos, distance).is_lt() {
        return retreat::is_possible(stage, id, target).then_some(Goal::Away);
    }
    chase(stage, id, target)
}
