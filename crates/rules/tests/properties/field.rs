//! Generated spawners and wave tables.

use std::cmp::Ordering;

use aggro_rules::Member;
use aggro_rules::director::{Arena, WaveEntry, WaveTableId};
use aggro_rules::units::{Distance, Points};
use proptest::array::uniform;
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{PARTY, distance};

const WAVE_TABLES: u32 = 2;

/// How a spawner lies relative to one member.
#[derive(Clone, Copy, Debug)]
pub struct Bearing {
    pub distance: Distance,
    pub seen: bool,
    pub has_path: bool,
}

#[derive(Clone, Debug)]
pub struct Spawner {
    pub bearings: [Bearing; PARTY as usize],
    pub ahead: i8,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub spawners: Vec<Spawner>,
    pub has_direction: bool,
    wave_tables: Vec<Vec<WaveEntry>>,
    pub alive: u32,
}

impl Arena for Field {
    fn alive(&self) -> u32 {
        self.alive
    }

    fn wave_table(&self, table: WaveTableId) -> &[WaveEntry] {
        &self.wave_tables[table.index()]
    }

    fn spawners(&self) -> usize {
        self.spawners.len()
    }

    fn compare_distance(&self, spawner: usize, member: Member, distance: Distance) -> Ordering {
        self.spawners[spawner].bearings[member.index()].distance.cmp(&distance)
    }

    fn is_seen_by(&self, spawner: usize, member: Member) -> bool {
        self.spawners[spawner].bearings[member.index()].seen
    }

    fn has_path_to(&self, spawner: usize, member: Member) -> bool {
        self.spawners[spawner].bearings[member.index()].has_path
    }

    fn how_far_ahead(&self, spawner: usize) -> Option<impl Ord> {
        self.has_direction.then_some(self.spawners[spawner].ahead)
    }
}

pub fn field() -> impl Strategy<Value = Field> {
    let entry = (points(10), 1..4u64).prop_map(|(cost, weight)| WaveEntry::new(cost, weight));
    (vec(spawner(), 0..8), any::<bool>(), vec(vec(entry, 1..4), WAVE_TABLES as usize))
        .prop_map(|(spawners, has_direction, wave_tables)| Field { spawners, has_direction, wave_tables, alive: 0 })
}

pub fn wave_table_id() -> impl Strategy<Value = WaveTableId> {
    (0..WAVE_TABLES).prop_map(WaveTableId::new)
}

/// A few thousandths, so that a carried remainder decides on which tick a draw can be paid for.
pub fn points(most_milli: i64) -> impl Strategy<Value = Points> {
    (0..=most_milli).prop_map(Points::from_milli)
}

fn spawner() -> impl Strategy<Value = Spawner> {
    let bearing = (distance(), weighted(0.1), weighted(0.5));
    let bearing = bearing.prop_map(|(distance, seen, has_path)| Bearing { distance, seen, has_path });
    (uniform(bearing), -1..=1i8).prop_map(|(bearings, ahead)| Spawner { bearings, ahead })
}
