//! A scenario once it is checked: every name is an index, and every number is in its unit.

mod action;
mod actor;
mod effect;
pub(crate) mod ids;
mod moves;
mod question;

use aggro_rules::Member;
use aggro_rules::dice::Label;
use aggro_rules::director::{Definition, Phase, WaveEntry, WaveTableId};
use aggro_rules::threat::Profile;
use aggro_rules::units::{Ratio, TickRate, Ticks};

pub use action::*;
pub use actor::*;
pub use effect::*;
pub use ids::*;
pub use moves::*;
pub use question::*;

use crate::expr::Cond;
use crate::ground::{Arc, Ground, Point};

#[derive(Debug, Default)]
pub struct Encounter {
    pub tick_rate: TickRate,
    pub length: Ticks,
    pub seed: u64,
    pub runs: u64,
    /// The time between trace rows, at least one tick.
    pub sample: Ticks,
    pub overheal_counts: bool,
    pub ground: Ground,
    /// The actors that are there from the start: the party in its order, then the creatures that the scenario lists.
    pub declared: IdVec<ActorId, (Name, KindId)>,
    /// How many of `declared` are party members.
    pub members: u16,
    pub kinds: IdVec<KindId, Kind>,
    pub families: IdVec<FamilyId, Family>,
    /// Group names, starting with [`GroupId::PARTY`] and [`GroupId::CREATURES`].
    pub groups: IdVec<GroupId, String>,
    /// In key order, which is the order in which their multipliers apply.
    pub tags: IdVec<TagId, Tag>,
    pub profiles: IdVec<ProfileId, TableRules>,
    pub wave_tables: IdVec<WaveTableIndex, WaveTable>,
    pub pools: IdVec<PoolId, TokenPool>,
    pub ability_names: IdVec<AbilityName, String>,
    /// The texts that `Event` inputs send.
    pub signals: IdVec<SignalIndex, String>,
    pub directors: IdVec<DirectorId, DirectorSetup>,
    /// The lines that were written, and then the patterns of the recording.
    pub script: IdVec<LineId, ScriptLine>,
    pub recording: Recording,
    pub expectations: Vec<Expectation>,
    pub measures: Vec<Measure>,
    pub stop_when: Option<Cond>,
}

impl Encounter {
    /// A name as users write it, such as `mage#2`.
    pub fn spell(&self, name: Name) -> String {
        let family = &self.families[name.family].name;
        if name.number == 0 { family.clone() } else { format!("{family}#{}", name.number) }
    }

    /// A tick in thousandths of a second, rounded down, as all output gives it.
    pub fn millis(&self, tick: Ticks) -> u64 {
        tick.get().saturating_mul(1000) / u64::from(self.tick_rate.get())
    }

    /// Names an actor's own streams of dice.
    pub(crate) fn label_of(&self, name: Name) -> Label {
        self.families[name.family].label.numbered(name.number)
    }

    pub fn wave_table(&self, id: WaveTableId) -> &WaveTable {
        &self.wave_tables[WaveTableIndex::from(id)]
    }

    pub fn is_spawned(&self, name: Name) -> bool {
        name.number > self.families[name.family].declared
    }

    pub fn member_name(&self, member: Member) -> Name {
        self.declared[ActorId::from(member)].0
    }

    pub fn party(&self) -> impl Iterator<Item = Member> + use<> {
        (0..self.members).map(Member::new)
    }
}

#[derive(Debug)]
pub struct Tag {
    pub key: String,
    pub max_stacks: u32,
    pub damage_taken: Ratio,
    pub damage_dealt: Ratio,
    pub threat: Ratio,
    pub speed: Ratio,
    pub acts: bool,
    pub reachable: bool,
}

/// A threat profile, with what the simulator needs beside it: the arc that counts as in front, and the tag for evading.
#[derive(Debug)]
pub struct TableRules {
    pub key: String,
    pub profile: Profile,
    pub front: Arc,
    pub immune_tag: TagId,
}

#[derive(Debug)]
pub struct WaveTable {
    pub key: String,
    pub entries: Vec<WaveEntry>,
    /// What each entry spawns.
    pub kinds: Vec<KindId>,
}

#[derive(Debug)]
pub struct DirectorSetup {
    pub name: String,
    pub key: String,
    pub definition: Definition,
    pub start: Option<Ticks>,
    /// The group that counts as part of this director's encounter, besides what it spawns.
    pub owns: Option<GroupId>,
    /// Whether its spawns hunt the nearest member. If not, each hunts a random one.
    pub flow: bool,
    /// The pools that each phase closes.
    pub closes: Vec<(Phase, PoolId)>,
    pub spawners: Vec<Spawner>,
}

#[derive(Debug)]
pub struct Spawner {
    pub name: String,
    pub pos: Point,
    pub covered: bool,
}

#[derive(Debug)]
pub struct TokenPool {
    pub key: String,
    pub capacity: u32,
}
