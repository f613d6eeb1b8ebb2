//! One tick's step of one actor, whose goal is known.

use aggro_rules::units::Distance;

use super::goal::{self, Goal};
use super::retreat;
use super::terrain::Terrain;
use super::walk::Walk;
use super::way::{Aim, GoalId};
use crate::encounter::ActorId;
use crate::fight::stage::Stage;

/// Bounds a tick's work when a tiny loop is walked at a huge speed.
const MAX_WAYPOINTS: usize = 4096;
/// On a map each cell costs work too, so there a tick's walk ends at the first waypoint beyond this distance.
const FURTHEST_ON_A_MAP: Distance = Distance::blocks(4096);

/// Takes one tick's step toward a goal, and returns how far the actor got. What is left of the step at a waypoint
/// goes toward the next.
#[inline(always)]
pub(super) fn travel(
    stage: &mut Stage,
    id: ActorId,
    walk: &mut Walk,
    terrain: &Terrain,
    mut goal: Goal,
    speed: Distance,
) -> Distance {
    let step = walk.step_length(speed, stage.encounter().tick_rate);
    let mut left = step;
    for _ in 0..MAX_WAYPOINTS {
        let (goal_id, point) = match goal {
            Goal::Toward(goal_id, point) => (goal_id, point),
            Goal::Away => {
                left -= retreat::back_away(stage, id, &mut walk.way, left, terrain.shortfalls);
                break;
            }
            Goal::Pause(_, time) => {
                walk.waits_until = stage.now() + time;
                walk.pass_waypoint();
                stage.wake(id);
                break;
            }
        };
        let has_arrived = stage.move_on_foot(
            id,
            #[inline(always)]
            |mut actor| {
                if walk.way.take_plain_step(&mut actor, terrain, Aim::at(goal_id), point, left) {
                    left = Distance::ZERO;
                    return false;
                }
                walk.way.follow(actor, terrain, Aim::at(goal_id), point, &mut left)
            },
        );
        if !has_arrived {
            break;
        }
        let next = match goal_id {
            GoalId::Waypoint(_) => {
                walk.pass_waypoint();
                goal::after_waypoint(stage, id, walk)
            }
            GoalId::Detour => {
                walk.advance_errand(stage.now());
                walk.errand.is_none().then(|| goal::after_errand(stage, id, walk)).flatten()
            }
            GoalId::Actor(_) | GoalId::Behind(_) | GoalId::Home => None,
        };
        let has_gone_far = step - left > FURTHEST_ON_A_MAP && terrain.ground.map().is_some();
        let Some(next) = next.filter(|_| !has_gone_far) else { break };
        goal = next;
    }
    step - left
}
