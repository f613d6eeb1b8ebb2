//! Where an actor wants to go (G4, W3, W4, D7, T11).

use aggro_rules::units::{Distance, Ratio, Ticks};

use super::errand::Progress;
use super::retreat;
use super::walk::{Walk, speed_of};
use super::way::GoalId;
use crate::encounter::{ActorId, GroupId, Leg, Moves, Role};
use crate::fight::stage::Stage;
use crate::ground::{Point, Walker};
use crate::reasons::{Heading, Standstill};
use crate::words::State;

#[derive(Clone, Copy)]
pub(super) enum Goal {
    Toward(GoalId, Point),
    /// Straight back from its target.
    Away,
    /// A `Wait` of its route, which it is about to begin where it stands.
    Pause(Point, Ticks),
}

impl Goal {
    /// Whether this is the tick on which a `Wait` ends. The actor has its route before it again, but takes no step yet.
    #[inline]
    pub(super) fn is_held_by_wait(self, walk: &Walk, now: Ticks) -> bool {
        now == walk.waits_until && matches!(self, Self::Toward(GoalId::Waypoint(_), _) | Self::Pause(..))
    }

    pub(super) fn heading(self) -> Heading {
        match self {
            Self::Toward(GoalId::Actor(other), _) => Heading::Toward(other),
            Self::Toward(GoalId::Behind(other), _) => Heading::Behind(other),
            Self::Toward(GoalId::Waypoint(_), point) | Self::Pause(point, _) => Heading::Waypoint(point),
            Self::Toward(GoalId::Detour, point) => Heading::Detour(point),
            Self::Toward(GoalId::Home, _) => Heading::Home,
            Self::Away => Heading::Away,
        }
    }
}

/// Where an actor wants to walk now, or else why it has nowhere to go.
#[inline(always)]
pub(super) fn of(stage: &Stage, id: ActorId, walk: &Walk) -> Result<Goal, Standstill> {
    let actor = stage.actor(id);
    let target = actor.target.ok_or(Standstill::NoTarget);
    let goal = match (actor.state, walk.moves, actor.target) {
        (State::Evading, ..) => return Ok(Goal::Toward(GoalId::Home, actor.home)),
        _ if walk.errand.as_ref().is_some_and(|errand| !errand.is_over(stage.now())) => on_errand(stage, walk)?,
        (_, Moves::Stay, _) => return Err(Standstill::Stays),
        (State::Engaged, _, None) if matches!(actor.kind.role, Role::Journey(_)) => return Err(Standstill::NoTarget),
        (State::Hunting, ..) => {
            toward(stage, walk.prey(stage).or_else(|| stage.nearest_member(id)).ok_or(Standstill::NoTarget)?)
        }
        (_, Moves::Chase, _) => chase(stage, id, target?)?,
        (_, Moves::Behind, _) => get_behind(stage, id, target?)?,
        (_, &Moves::KeepAway(distance), _) => keep_away(stage, id, target?, distance)?,
        (_, &Moves::Follow(leader, distance), _) => {
            let leader = stage.find(leader).ok_or(Standstill::LeaderIsGone)?;
            if stage.actor(leader).state == State::Gone {
                return Err(Standstill::LeaderIsGone);
            } else if actor.pos.is_within(stage.actor(leader).pos, distance) {
                return Err(Standstill::NearLeader(leader));
            }
            toward(stage, leader)
        }
        (_, Moves::Advance(_) | Moves::Patrol(_), Some(target))
            if [actor.state, stage.actor(target).state].contains(&State::Engaged) =>
        {
            chase(stage, id, target)?
        }
        (_, &Moves::Kite(_, distance), _) if !is_pursued(stage, id, distance) => return Err(Standstill::NotPursued),
        (_, Moves::Route(_) | Moves::Loop(_) | Moves::Advance(_) | Moves::Patrol(_) | Moves::Kite(..), _) => {
            on_route(stage, id, walk)?
        }
    };
    if_reachable(stage, id, goal)
}

#[inline(always)]
fn if_reachable(stage: &Stage, id: ActorId, goal: Goal) -> Result<Goal, Standstill> {
    let actor = stage.actor(id);
    let walker = stage.walker(id);
    // A creature that cannot reach its target stands still, wherever else it might have gone.
    if walker == Walker::Creature && actor.target.is_some_and(|target| !stage.can_reach(id, target)) {
        return Err(Standstill::CannotReachTarget);
    }
    let cannot_reach_goal = match goal {
        // A member can walk wherever a creature can.
        Goal::Toward(GoalId::Actor(other), _) if actor.cell_info.connects_creatures(&stage.actor(other).cell_info) => {
            false
        }
        Goal::Toward(GoalId::Actor(_), _) if walker == Walker::Creature => true,
        Goal::Toward(_, point) => {
            !actor.cell_info.is_clear_to(point) && !stage.encounter().ground.connects(walker, actor.pos, point)
        }
        Goal::Away | Goal::Pause(..) => false,
    };
    if cannot_reach_goal { Err(Standstill::NoPath(goal.heading())) } else { Ok(goal) }
}

/// Where a standing actor will walk on the next tick if nothing changes, or why it will not.
#[cold]
pub(super) fn heading(stage: &Stage, id: ActorId, walk: &Walk) -> Result<Heading, Standstill> {
    let (actor, heading) = (stage.actor(id), of(stage, id, walk)?.heading());
    if actor.state == State::Evading {
        Ok(heading)
    } else if stage.now() < actor.start {
        Err(Standstill::BeforeItsStart)
    } else if speed_of(actor) == Distance::ZERO {
        Err(Standstill::NoSpeed(heading))
    } else if actor.cast.is_some() {
        Err(Standstill::HeldByCast(heading))
    } else {
        Ok(heading)
    }
}

/// Where the rest of a step goes, once the actor has passed a point of its route.
#[cold]
pub(super) fn after_waypoint(stage: &Stage, id: ActorId, walk: &Walk) -> Option<Goal> {
    if_reachable(stage, id, on_route(stage, id, walk).ok()?).ok()
}

/// The same as [`of`]. The end of a detour is rare, and this keeps a second inlined copy out of every step.
#[cold]
pub(super) fn after_errand(stage: &Stage, id: ActorId, walk: &Walk) -> Option<Goal> {
    of(stage, id, walk).ok().filter(|goal| !goal.is_held_by_wait(walk, stage.now()))
}

#[inline(always)]
fn on_route(stage: &Stage, id: ActorId, walk: &Walk) -> Result<Goal, Standstill> {
    if stage.now() < walk.waits_until {
        return Err(Standstill::Waiting { until: walk.waits_until });
    }
    Ok(match *walk.moves.legs().get(walk.waypoint).ok_or(Standstill::EndOfRoute)? {
        Leg::To(point) => Goal::Toward(GoalId::Waypoint(walk.waypoint as u32), point),
        Leg::Wait(time) => Goal::Pause(stage.actor(id).pos, time),
    })
}

#[cold]
fn on_errand(stage: &Stage, walk: &Walk) -> Result<Goal, Standstill> {
    let errand = walk.errand.as_ref().ok_or(Standstill::EndOfRoute)?;
    match (errand.progress, errand.origin) {
        (Progress::Going { to, .. } | Progress::Returning { to }, _) => Ok(Goal::Toward(GoalId::Detour, to)),
        (Progress::Waiting { until }, Some(origin)) if stage.now() >= until => Ok(Goal::Toward(GoalId::Detour, origin)),
        (Progress::Waiting { until }, _) => Err(Standstill::Waiting { until }),
    }
}

/// Whether a standing opponent whose target the actor is stands within `distance`.
#[inline(never)]
fn is_pursued(stage: &Stage, id: ActorId, distance: Distance) -> bool {
    let opponents = stage.group(if stage.is_member(id) { GroupId::CREATURES } else { GroupId::PARTY });
    opponents.iter().map(|&opponent| stage.actor(opponent)).any(|opponent| {
        opponent.target == Some(id) && opponent.stands() && opponent.pos.is_within(stage.actor(id).pos, distance)
    })
}

#[inline]
fn toward(stage: &Stage, other: ActorId) -> Goal {
    Goal::Toward(GoalId::Actor(other), stage.actor(other).pos)
}

#[inline(always)]
fn chase(stage: &Stage, id: ActorId, target: ActorId) -> Result<Goal, Standstill> {
    let has_caught_up = stage.actor(id).has_caught_up_with(&stage.encounter().ground, stage.actor(target));
    if has_caught_up { Err(Standstill::InRange) } else { Ok(toward(stage, target)) }
}

/// The spot behind the target (G4). A target that has the actor as its own target always faces it, so the actor chases
/// that one instead.
#[inline]
fn get_behind(stage: &Stage, id: ActorId, target: ActorId) -> Result<Goal, Standstill> {
    let (actor, other) = (stage.actor(id), stage.actor(target));
    let spot = (other.pos - stage.facing(target).resized(actor.kind.range * Ratio::percent(50))).confined();
    if other.target == Some(id) || !stage.encounter().ground.connects(stage.walker(id), actor.pos, spot) {
        return chase(stage, id, target);
    }
    if spot == actor.pos { Err(Standstill::AlreadyBehind) } else { Ok(Goal::Toward(GoalId::Behind(target), spot)) }
}

#[inline]
fn keep_away(stage: &Stage, id: ActorId, target: ActorId, distance: Distance) -> Result<Goal, Standstill> {
    if stage.actor(id).pos.compare_distance(stage.actor(target).pos, distance).is_lt() {
        return if retreat::is_possible(stage, id, target) { Ok(Goal::Away) } else { Err(Standstill::Cornered) };
    }
    chase(stage, id, target)
}
