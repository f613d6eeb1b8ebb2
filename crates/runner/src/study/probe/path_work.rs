//! An estimate of the work of finding paths, which on a large map is most of a run's.
//!
//! The real work depends on what the thread's cache of distance fields holds, and so on the number of threads. This
//! estimate depends on the run alone.

use std::collections::BTreeSet;

use aggro_data::order::Gather;
use aggro_sim::encounter::GroupId;
use aggro_sim::fight::Fight;
use aggro_sim::ground::Point;

use super::area::{BLOCK, distance};

/// On a map with fewer cells, nearly every field that is asked for is in the cache.
const LARGE_MAP: u64 = 100 * 100;
/// The work of a field is about this much for each square of its reach, in blocks.
const WORK_A_SQUARE: u64 = 1;

#[derive(Default)]
pub(super) struct PathWork {
    /// Where the members were at the last look.
    places: Vec<Point>,
}

impl PathWork {
    /// The work since the last look. Each cell that a member enters is the goal of a new field, which grows as far as
    /// the farthest creature that walks to the party.
    pub(super) fn look(&mut self, fight: &Fight) -> u64 {
        let cells = fight.encounter().ground.map().map_or(0, |map| u64::from(map.size().0 * map.size().1));
        if cells < LARGE_MAP {
            return 0;
        }
        let now: Vec<_> = fight.group(GroupId::PARTY).iter().map(|&member| fight.actor(member).pos).collect();
        let steps = self.places.iter().zip(&now).map(|(&from, &to)| (to, (distance(from, to) / BLOCK) as u64));
        let steps: BTreeSet<_> = steps.map(|(to, cells)| (to.x / BLOCK, to.y / BLOCK, cells)).gather();
        let fields: u64 = steps.iter().map(|&(.., cells)| cells).sum();
        let walkers = fight.creatures().iter().map(|&id| (id, fight.actor(id)));
        let walkers = walkers.filter(|&(id, it)| fields > 0 && it.stands() && fight.has_somewhere_to_go(id));
        let reaches = walkers.filter_map(|(_, creature)| now.iter().map(|&to| distance(creature.pos, to)).min());
        let reach = (reaches.max().unwrap_or(0) / BLOCK) as u64;
        self.places = now;
        fields * WORK_A_SQUARE * (reach * reach).min(cells / 4)
    }
}
