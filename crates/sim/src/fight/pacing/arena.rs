//! The answers that a director needs about its spawners and the party.

use std::cmp::Ordering;

use aggro_rules::Member;
use aggro_rules::director::{Arena, WaveEntry, WaveTableId};
use aggro_rules::units::Distance;

use crate::encounter::{DirectorSetup, Encounter};
use crate::fight::stage::Actor;
use crate::ground::{Point, Walker};

/// The fight as one director finds it.
pub(super) struct DirectorsArena<'a, 'e> {
    pub(super) encounter: &'e Encounter,
    pub(super) setup: &'e DirectorSetup,
    pub(super) party: &'a [Actor<'e>],
    pub(super) alive: u32,
    /// The party's direction of travel, once it has one.
    pub(super) direction: Option<Point>,
}

impl Arena for DirectorsArena<'_, '_> {
    fn alive(&self) -> u32 {
        self.alive
    }

    fn wave_table(&self, table: WaveTableId) -> &[WaveEntry] {
        &self.encounter.wave_table(table).entries
    }

    fn spawners(&self) -> usize {
        self.setup.spawners.len()
    }

    fn compare_distance(&self, spawner: usize, member: Member, distance: Distance) -> Ordering {
        self.setup.spawners[spawner].pos.compare_distance(self.party[member.index()].pos, distance)
    }

    fn is_seen_by(&self, spawner: usize, member: Member) -> bool {
        let spawner = &self.setup.spawners[spawner];
        !spawner.covered && self.encounter.ground.sees(self.party[member.index()].pos, spawner.pos)
    }

    fn has_path_to(&self, spawner: usize, member: Member) -> bool {
        let (from, to) = (self.setup.spawners[spawner].pos, self.party[member.index()].pos);
        self.encounter.ground.connects(Walker::Creature, from, to)
    }

    fn how_far_ahead(&self, spawner: usize) -> Option<impl Ord> {
        self.direction.map(|direction| direction.dot(self.setup.spawners[spawner].pos))
    }
}
