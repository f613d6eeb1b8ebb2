//! Everyone who is or can be in a fight, and the names that they go by. It is gathered before anything else is built,
//! because anything may name anyone.

mod gather;
mod vars;

use std::collections::{BTreeMap, BTreeSet};

use aggro_sim::encounter::{AbilityName, ActionName, ActorId, ActorRef, FamilyId, GroupId, IdVec, KindId, Name, TagId};

pub(crate) use self::gather::gather;
pub(crate) use self::vars::{HEALTH, VarNames};
use crate::diagnostic::{Code, Problem, Problems};
use crate::location::Span;
use crate::names::Meaning;
use crate::schema::Actor;
use crate::tree::Node;

/// What an actor may turn out to be.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Sides {
    pub(crate) member: bool,
    pub(crate) creature: bool,
    /// A creature with a threat table.
    pub(crate) with_table: bool,
    /// A Journey creature.
    pub(crate) perceiver: bool,
}

impl Sides {
    pub(crate) const EITHER: Self = Self { member: true, creature: true, with_table: true, perceiver: true };

    pub(crate) fn opposite(self) -> Self {
        Self { member: self.creature, creature: self.member, with_table: self.member, perceiver: self.member }
    }
}

#[derive(Default)]
pub(crate) struct Cast {
    pub(crate) drafts: IdVec<KindId, Draft>,
    pub(crate) declared: IdVec<ActorId, (Name, KindId)>,
    pub(crate) members: usize,
    /// Each family's name, and how many numbers its declared actors use.
    pub(crate) families: IdVec<FamilyId, (String, u32)>,
    /// Each group's name, and the kinds in it. Of copies that differ only by their formulas, the first stands for all.
    pub(crate) groups: IdVec<GroupId, (String, Vec<KindId>)>,
    /// The keys of the wave tables in use, by `WaveTableId`.
    pub(crate) wave_tables: Vec<String>,
    /// What the entries of those tables spawn.
    pub(crate) archetypes: BTreeMap<String, KindId>,
    /// What `spawn` effects make. An inherited effect has one span, but each heir may have patched it.
    summons: BTreeMap<Span, Vec<(Node, KindId)>>,
    /// The kinds that have an ability of each name.
    pub(crate) ability_names: BTreeMap<String, Vec<KindId>>,
    /// Each of those names with its place in that order.
    ability_ids: BTreeMap<String, AbilityName>,
    /// The names of all abilities, reactions and lines.
    pub(crate) action_names: BTreeMap<String, ActionName>,
    /// The tags that anyone can come to wear.
    pub(crate) tags: BTreeSet<TagId>,
    pub(crate) vars: VarNames,
    names: BTreeMap<String, Meaning>,
    family_ids: BTreeMap<String, FamilyId>,
    spawned_families: BTreeMap<String, (GroupId, FamilyId)>,
}

/// An actor's record, with what it is like merged in.
pub(crate) struct Draft {
    pub(crate) record: Actor,
    pub(crate) span: Span,
    /// What `copy` means in its formulas.
    pub(crate) copy: u32,
    pub(crate) first_copy: KindId,
    pub(crate) is_member: bool,
    pub(crate) is_declared: bool,
    pub(crate) family: FamilyId,
    pub(crate) groups: Vec<GroupId>,
}

impl Cast {
    pub(crate) fn knows(&self, name: &str) -> bool {
        self.names.contains_key(name)
    }

    pub(crate) fn resolve(&self, name: &str, span: Span, problems: &mut Problems) -> Option<Meaning> {
        let spawned = || {
            let (family, number) = name.split_once('#')?;
            let (&(group, family), number) =
                (self.spawned_families.get(family)?, number.parse().ok().filter(|&n| n > 0)?);
            Some(Meaning::Actor(ActorRef::Spawned(group, Name { family, number })))
        };
        self.names.get(name).copied().or_else(spawned).or_else(|| {
            let problem = Problem::error(Code::UnknownName, span, format!("nothing is called `{name}`"));
            let problem = problem.suggest(name, self.names.keys().map(String::as_str));
            let family = name.split_once('#').map_or(name, |(family, _)| family);
            // These fields lead to other records, which may bring in any name. One that is near a known name is far
            // more likely to be misspelt.
            let leads = ["like", "def", "wave_table", "entries", "input", "spawn", "upon", "then", "tag", "tags"];
            let may_be_lost = problem.label.is_none() && problems.has_pruned(&leads);
            let lost_its_count = self.knows(family) && problems.has_pruned(&["count"]);
            if may_be_lost || lost_its_count { None } else { problems.unknown(family, problem) }
        })
    }

    pub(crate) fn ability_name(&self, name: &str) -> Option<AbilityName> {
        self.ability_ids.get(name).copied()
    }

    pub(crate) fn summoned(&self, node: &Node) -> Option<KindId> {
        self.summons.get(&node.span)?.iter().find(|(known, _)| known == node).map(|&(_, kind)| kind)
    }

    /// The kinds of all the copies of one record.
    pub(crate) fn copies_of(&self, first: KindId) -> impl Iterator<Item = KindId> {
        let from_first = (first.index()..self.drafts.len()).map(KindId::new);
        from_first.take_while(move |&kind| self.drafts[kind].first_copy == first)
    }

    pub(crate) fn kinds_in(&self, group: GroupId) -> Vec<KindId> {
        self.groups[group].1.clone()
    }

    pub(crate) fn kinds_of_actor(&self, actor: ActorRef) -> Vec<KindId> {
        match actor {
            ActorRef::Declared(id) => vec![self.declared[id].1],
            ActorRef::Spawned(group, _) => self.kinds_in(group),
        }
    }

    /// With no kinds at all there is nobody to be wrong about, so either side will do.
    pub(crate) fn sides(&self, kinds: &[KindId]) -> Sides {
        let has = |test: fn(&Draft) -> bool| kinds.is_empty() || kinds.iter().any(|&kind| test(&self.drafts[kind]));
        Sides {
            member: has(|draft| draft.is_member),
            creature: has(|draft| !draft.is_member),
            with_table: has(|draft| matches!(draft.record.profile, Some(Some(_)))),
            perceiver: has(|draft| draft.record.perception.is_some()),
        }
    }

    /// The kind of the record that declares this name with a `count`.
    fn first_kind_of(&self, name: &str) -> Option<KindId> {
        let family = *self.family_ids.get(name)?;
        self.drafts.position(|draft| draft.family == family && draft.record.count.is_some())
    }

    fn add_group(&mut self, name: &str) -> GroupId {
        let group = GroupId::new(self.groups.len());
        self.groups.push((name.to_owned(), Vec::new()));
        self.names.insert(name.to_owned(), Meaning::Group(group));
        group
    }

    fn family(&mut self, name: &str) -> FamilyId {
        *self.family_ids.entry(name.to_owned()).or_insert_with(|| {
            self.families.push((name.to_owned(), 0));
            FamilyId::new(self.families.len() - 1)
        })
    }
}
