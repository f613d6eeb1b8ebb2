//! Which member a hunting creature walks toward (D7).

use aggro_rules::units::Ticks;

use super::terrain::Atlas;
use super::walk::Walk;
use crate::encounter::ActorId;
use crate::fight::stage::{Origin, Stage};
use crate::ground::{Bookmark, CellInfo, DistanceFields, Goals, Map, Walker};

/// False for the spawns of a director with `flow: false`, each of which hunts a member drawn at random.
pub(super) fn goes_for_the_nearest(stage: &Stage, id: ActorId) -> bool {
    match stage.actor(id).origin {
        Origin::Director(director) => stage.encounter().directors[director].flow,
        Origin::Declared | Origin::Summoned => true,
    }
}

/// The members that hunters on one region of floor can walk to. All hunters plan on the same tick, so this is found
/// once for them all.
#[derive(Clone, Default)]
pub(super) struct Quarry {
    /// The region and the tick for which it was found.
    found_for: Option<(u32, Ticks)>,
    members: Vec<ActorId>,
    cells: Goals,
    bookmark: Bookmark,
}

impl Quarry {
    /// Sets the member that a hunter walks toward. On a map the nearest member is the nearest by path, which is looked
    /// up only when the hunter plans its way. The party must have done its walking for this tick.
    #[inline(never)]
    pub(super) fn choose_member(&mut self, stage: &Stage, id: ActorId, walk: &mut Walk, atlas: &Atlas) {
        let is_fresh = walk.way.is_fresh(atlas.next_second);
        let hunted = walk.prey(stage);
        walk.hunted = match stage.encounter().ground.map() {
            _ if !goes_for_the_nearest(stage, id) => hunted.or_else(|| {
                let drawn = walk.hunt_dice.below(stage.standing_members().count() as u64);
                stage.standing_members().nth(drawn as usize)
            }),
            None => stage.nearest_member(id),
            Some(_) if is_fresh && hunted.is_some() => hunted,
            Some(map) => {
                let nearest = self.nearest_by_path(stage, &stage.actor(id).cell_info, map, &atlas.fields);
                // Hunters that plan afresh share one distance field, whose goals are all the members they can reach. If
                // a hunter's member falls while its plan is still fresh, it uses a field that leads to its new member.
                if !is_fresh {
                    walk.way.share(&self.cells, self.bookmark);
                }
                nearest
            }
        };
    }

    #[inline]
    fn nearest_by_path(
        &mut self,
        stage: &Stage,
        from: &CellInfo,
        map: &Map,
        fields: &DistanceFields,
    ) -> Option<ActorId> {
        if self.found_for != Some((from.region(), stage.now())) {
            self.find(stage, from);
        }
        if self.members.is_empty() {
            return None;
        }
        let nearest = fields.nearest_goal(map, Walker::Creature, &self.cells, from.cell, &mut self.bookmark)?;
        Some(self.members[nearest])
    }

    #[inline(never)]
    fn find(&mut self, stage: &Stage, from: &CellInfo) {
        (self.found_for, self.bookmark) = (Some((from.region(), stage.now())), Bookmark::default());
        self.members.clear();
        self.cells.clear();
        for member in stage.standing_members() {
            let to = &stage.actor(member).cell_info;
            if from.connects_creatures(to) {
                self.members.push(member);
                self.cells.push(to.cell);
            }
        }
    }
}
