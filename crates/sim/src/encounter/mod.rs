//! A scenario once it is checked: every name is an index, and every number is in its unit.

mod action;
mod actor;
mod counter;
mod effect;
pub(crate) mod ids;
mod moves;
mod place;
mod question;
mod reaction;
mod selector;
mod tag;
mod var;

use aggro_rules::Member;
use aggro_rules::dice::Label;
use aggro_rules::director::{Definition, Phase, WaveEntry, WaveTableId};
use aggro_rules::threat::Profile;
use aggro_rules::units::{TickRate, Ticks};

pub use action::*;
pub use actor::*;
pub use counter::*;
pub use effect::*;
pub use ids::*;
pub use moves::*;
pub use place::*;
pub use question::*;
pub use reaction::*;
pub use selector::*;
pub use tag::*;
pub use var::*;

use crate::expr::Cond;
use crate::ground::{Arc, Ground, Nth, Point};

#[derive(Debug, Default)]
pub struct Encounter {
    pub tick_rate: TickRate,
    pub length: Ticks,
    pub seed: u64,
    pub runs: u64,
    /// The time between trace rows, at least one tick.
    pub sample: Ticks,
    pub overheal_counts: bool,
    pub evade_ends_pulses: bool,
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
    pub var_names: IdVec<VarId, String>,
    /// The scenario's own vars, in the order of their ids.
    pub vars: Vec<Var>,
    pub reactions: IdVec<ReactionId, Reaction>,
    pub counters: IdVec<CounterId, Counter>,
    /// The texts that `Event` inputs send.
    pub signals: IdVec<SignalIndex, String>,
    pub directors: IdVec<DirectorId, DirectorSetup>,
    /// The lines that were written, and then the patterns of the recording.
    pub script: IdVec<LineId, ScriptLine>,
    pub recording: Recording,
    pub expectations: Vec<Expectation>,
    pub measures: Vec<Measure>,
    pub plots: Vec<Plot>,
    /// Whether to take only the measures that a verdict needs. The others may keep every tick awake.
    pub is_for_verdicts: bool,
    pub stop_when: Option<Cond>,
}

impl Encounter {
    pub(crate) fn takes_measure(&self, index: usize) -> bool {
        !self.is_for_verdicts || self.measures[index].decides_verdict
    }

    /// A name as users write it, such as `mage#2`.
    pub fn spell(&self, name: Name) -> String {
        let family = &self.families[name.family].name;
        if name.number == 0 { family.clone() } else { format!("{family}#{}", name.number) }
    }

    /// An action's source as messages name it, such as ``ogre's `club` ``.
    pub fn spell_cause(&self, cause: Cause) -> String {
        let family_of = |kind: KindId| &self.families[self.kinds[kind].family].name;
        match cause {
            Cause::Line(line) => format!("`{}`", self.script[line].path),
            Cause::Recording => "the recording".to_owned(),
            Cause::Ability(kind, index) => {
                format!(
                    "{}'s `{}`",
                    family_of(kind),
                    self.ability_names[self.kinds[kind].abilities[index as usize].name]
                )
            }
            Cause::Reaction(reaction) => match &self.reactions[reaction] {
                Reaction { name, source: ReactionSource::Kind(kind), .. } => {
                    format!("{}'s reaction `{name}`", family_of(*kind))
                }
                Reaction { name, source: ReactionSource::Tag(tag), .. } => {
                    format!("the reaction `{name}` of {}", self.tags[*tag].key)
                }
            },
        }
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

    /// Whether a var is the scenario's own, and not one that actors have.
    #[inline]
    pub fn owns_var(&self, var: VarId) -> bool {
        var.index() < self.vars.len()
    }

    pub fn is_spawned(&self, name: Name) -> bool {
        name.number > self.families[name.family].declared
    }

    /// The effects of all abilities, lines and reactions, and of their `then`s.
    pub fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        let of_abilities = self.kinds.iter().flat_map(|kind| &kind.abilities).map(|ability| &ability.effects);
        let of_reactions = self.reactions.iter().map(|reaction| &reaction.effects);
        of_abilities
            .chain(self.script.iter().map(|line| &line.effects))
            .chain(of_reactions)
            .flat_map(Effects::with_sequels)
    }

    /// Which of the copies of its record a declared actor is.
    pub fn nth_of(&self, name: Name) -> Nth {
        Nth { index: name.number.saturating_sub(1), count: self.families[name.family].declared.max(1) }
    }

    pub fn member_name(&self, member: Member) -> Name {
        self.declared[ActorId::from(member)].0
    }

    pub fn party(&self) -> impl Iterator<Item = Member> + use<> {
        (0..self.members).map(Member::new)
    }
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
