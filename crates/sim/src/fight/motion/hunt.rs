//! Which member a hunting creature walks toward (D7).

use aggro_rules::units::Ticks;
use smallvec::SmallVec;

use super::walk::Walk;
use crate::encounter::ActorId;
use crate::fight::stage::{Origin, Stage};
use crate::ground::{DistanceFields, Goals, Map, Walker};

/// False for the spawns of a director with `flow: false`, each of which hunts a member drawn at random.
pub(super) fn goes_for_the_nearest(stage: &Stage, id: ActorId) -> bool {
    match stage.actor(id).origin {
        Origin::Director(director) => stage.encounter().directors[director].flow,
        Origin::Declared | Origin::Summoned => true,
    }
}

/// Sets the member that a hunter walks toward. On a map the nearest member is the nearest by path, which is looked up
/// only when the hunter plans its way.
#[inline(never)]
pub(super) fn choose_member(stage: &Stage, id: ActorId, walk: &mut Walk, fields: &DistanceFields, next_second: Ticks) {
    let hunted = walk.hunted.filter(|&member| stage.actor(member).stands());
    walk.hunted = match stage.encounter().ground.map() {
        _ if !goes_for_the_nearest(stage, id) => hunted.or_else(|| {
            let drawn = walk.hunt_dice.below(stage.standing_members().count() as u64);
            stage.standing_members().nth(drawn as usize)
        }),
        None => stage.nearest_member(id),
        Some(_) if hunted.is_some() && walk.way.is_fresh(next_second) => hunted,
        Some(map) => {
            let (nearest, cells) = nearest_by_path(stage, id, map, fields);
            // Hunters that plan afresh share one distance field, whose goals are all the members they can reach. If a
            // hunter's member falls while its plan is still fresh, it uses a field that leads to its new member only.
            if !walk.way.is_fresh(next_second) {
                walk.way.share(cells);
            }
            nearest
        }
    };
}

/// The member with the cheapest path from the hunter, and the cells of all the members that the hunter can walk to.
fn nearest_by_path(stage: &Stage, id: ActorId, map: &Map, fields: &DistanceFields) -> (Option<ActorId>, Goals) {
    let from = &stage.actor(id).cell_info;
    let (mut members, mut cells) = (SmallVec::<[ActorId; 8]>::new(), Goals::new());
    for member in stage.standing_members() {
        let to = &stage.actor(member).cell_info;
        if from.connects_creatures(to) {
            members.push(member);
            cells.push(to.cell);
        }
    }
    let nearest = fields.nearest_goal(map, Walker::Creature, &cells, from.cell);
    (nearest.map(|index| members[index]), cells)
}
