//! Everyone who is or can be in a fight, and the names that they go by. It is gathered before anything else is built,
//! because anything may name anyone.

use std::collections::BTreeMap;

use aggro_sim::encounter::{AbilityName, ActorId, ActorRef, DirectorId, FamilyId, GroupId, IdVec, KindId, Name};

use crate::catalog::Catalog;
use crate::decode::Decoder;
use crate::diagnostic::{Code, Problem, Problems, Pruned};
use crate::inheritance::resolve_like;
use crate::limits::{CREATURES, MEMBERS};
use crate::location::Span;
use crate::names::{Meaning, check_name};
use crate::schema::{Actor, At, Effects, Input, Raw, Registry, Scenario, ScriptLine, Text};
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
    /// Each group's name, and the kinds in it.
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
    names: BTreeMap<String, Meaning>,
    family_ids: BTreeMap<String, FamilyId>,
    spawned_families: BTreeMap<String, (GroupId, FamilyId)>,
}

/// An actor's record, with what it is like merged in.
pub(crate) struct Draft {
    pub(crate) record: Actor,
    pub(crate) span: Span,
    pub(crate) is_member: bool,
    pub(crate) is_declared: bool,
    pub(crate) family: FamilyId,
    pub(crate) groups: Vec<GroupId>,
}

impl Cast {
    pub(crate) fn gather(
        scenario: &Scenario<Raw>,
        recorded: &[At<ScriptLine>],
        catalog: &Catalog,
        decoder: &Decoder,
        problems: &mut Problems,
    ) -> Self {
        let mut gatherer = Gatherer { cast: Self::default(), catalog, decoder, problems };
        for name in ["party", "creatures"] {
            gatherer.cast.add_group(name);
        }
        for (name, raw) in scenario.party.iter() {
            gatherer.declare(name, *raw, true);
        }
        gatherer.cast.members = gatherer.cast.declared.len();
        for (name, raw) in scenario.creatures.iter() {
            gatherer.declare(name, *raw, false);
        }
        for (index, (name, director)) in scenario.directors.iter().enumerate() {
            gatherer.claim(name, name.span, Meaning::Director(DirectorId::new(index)));
            let definition = director.def.as_ref().and_then(|key| catalog.directors.get(key.0.as_str()));
            let phases = definition.into_iter().flat_map(|definition| definition.population.phases());
            phases
                .filter_map(|(_, phase)| phase.wave_table.as_ref())
                .for_each(|table| gatherer.use_wave_table(&table.0));
        }
        // A line that is switched off still gives meaning to the names of what it would spawn.
        scenario.script.iter().chain(recorded).for_each(|line| gatherer.follow(Leads::of(&line.effects)));
        // What an ability spawns has abilities of its own, so the list grows while it is read.
        let mut kind = 0;
        while let Some(draft) = gatherer.cast.drafts.get(KindId::new(kind)) {
            let abilities: Vec<_> = draft
                .record
                .does
                .iter()
                .map(|(name, ability)| (name.value.clone(), Leads::of(&ability.effects)))
                .collect();
            for (name, leads) in abilities {
                gatherer.cast.ability_names.entry(name).or_default().push(KindId::new(kind));
                gatherer.follow(leads);
            }
            kind += 1;
        }
        let names = gatherer.cast.ability_names.keys().cloned();
        Self { ability_ids: names.zip((0..).map(AbilityName::new)).collect(), ..gatherer.cast }
    }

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
            let leads = ["like", "def", "wave_table", "entries", "input", "spawn"];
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

/// What some effects can bring into the fight.
struct Leads {
    wave_table: Option<String>,
    spawn: Option<Raw>,
}

impl Leads {
    fn of(effects: &Effects) -> Self {
        let wave_table = match &effects.input {
            Some(At { value: Input::TriggerWave(table, _), .. }) => Some(table.0.value.clone()),
            _ => None,
        };
        Self { wave_table, spawn: effects.spawn }
    }
}

struct Gatherer<'a> {
    cast: Cast,
    catalog: &'a Catalog<'a>,
    decoder: &'a Decoder<'a>,
    problems: &'a mut Problems,
}

impl Gatherer<'_> {
    fn read(&mut self, node: &Node, name: &str) -> Option<Actor> {
        let node = resolve_like(self.catalog.registries, node, self.problems);
        self.decoder.decode(&node, name, self.problems)
    }

    fn declare(&mut self, name: &Text, raw: Raw, is_member: bool) -> Option<()> {
        let node = self.decoder.tree(raw);
        let record = self.read(&node, name)?;
        let count = record.count.map(|count| count.get());
        let (present, cap) = match is_member {
            true => (self.cast.declared.len(), MEMBERS),
            false => (self.cast.declared.len() - self.cast.members, CREATURES),
        };
        if present + count.unwrap_or(1) as usize > cap.max {
            let span = record.count.map_or(name.span, |count| count.span);
            let words = record.groups.iter().chain([name]).map(|word| word.value.clone()).collect();
            self.problems.note_pruned(Pruned { words, ..Pruned::default() });
            return self.problems.fail(Problem::error(Code::Limit, span, format!("this {}", cap.exceeded)));
        }
        let next = |cast: &Cast| Meaning::Actor(ActorRef::Declared(ActorId::new(cast.declared.len())));
        let (family, kind) = (self.cast.family(name), KindId::new(self.cast.drafts.len()));
        let own_group = count.and_then(|_| self.group(name, name.span));
        match count {
            Some(_) if self.cast.families[family].1 > 0 => {
                let problem = Problem::error(
                    Code::Repeated,
                    name.span,
                    format!("`{}` is both in the party and a creature", name.value),
                );
                self.problems.add(problem.help("rename one of the two"));
            }
            Some(count) => {
                self.cast.families[family].1 = count;
                for number in 1..=count {
                    self.cast.names.insert(format!("{}#{number}", name.value), next(&self.cast));
                    self.cast.declared.push((Name { family, number }, kind));
                }
            }
            None => {
                self.claim(name, name.span, next(&self.cast));
                self.cast.declared.push((Name { family, number: 0 }, kind));
            }
        }
        self.add_draft(Draft {
            record,
            span: node.span,
            is_member,
            is_declared: true,
            family,
            groups: own_group.into_iter().collect(),
        });
        Some(())
    }

    fn add_draft(&mut self, mut draft: Draft) -> KindId {
        let kind = KindId::new(self.cast.drafts.len());
        draft.groups.push(if draft.is_member { GroupId::PARTY } else { GroupId::CREATURES });
        draft.groups.extend(draft.record.groups.iter().filter_map(|name| self.group(name, name.span)));
        draft.groups.sort();
        draft.groups.dedup();
        draft.groups.iter().for_each(|&group| self.cast.groups[group].1.push(kind));
        self.cast.drafts.push(draft);
        kind
    }

    fn claim(&mut self, name: &str, span: Span, meaning: Meaning) {
        check_name(name, span, self.problems);
        if let Some(&other) = self.cast.names.get(name) {
            return self.problems.add(taken(name, span, other));
        }
        self.cast.names.insert(name.to_owned(), meaning);
    }

    fn group(&mut self, name: &str, span: Span) -> Option<GroupId> {
        let is_sound = check_name(name, span, self.problems);
        match self.cast.names.get(name) {
            Some(&Meaning::Group(group)) => is_sound.then_some(group),
            Some(&other) => self.problems.fail(taken(name, span, other)),
            None => Some(self.cast.add_group(name)),
        }
    }

    fn follow(&mut self, Leads { wave_table, spawn }: Leads) {
        wave_table.inspect(|table| self.use_wave_table(table));
        spawn.and_then(|raw| self.summon(raw));
    }

    fn summon(&mut self, raw: Raw) -> Option<()> {
        let node = self.decoder.tree(raw);
        if self.cast.summoned(&node).is_some() {
            return None;
        }
        let record = self.read(&node, "spawn")?;
        let Some(key) = record.like.clone() else {
            let problem = Problem::error(Code::MissingField, node.span, "`spawn` needs the field `like`");
            return self
                .problems
                .missing(&["like"], problem.help("a spawned creature is named after the archetype that it is like"));
        };
        let kind = self.add_spawn(record, node.span, &key.0);
        self.cast.summons.entry(node.span).or_default().push((node, kind));
        Some(())
    }

    fn use_wave_table(&mut self, key: &str) {
        let catalog = self.catalog;
        let Some(table) =
            catalog.wave_tables.get(key).filter(|_| !self.cast.wave_tables.iter().any(|used| used == key))
        else {
            return;
        };
        self.cast.wave_tables.push(key.to_owned());
        for (archetype, _) in table.entries.iter() {
            let key = &archetype.0;
            if !self.cast.archetypes.contains_key(&key.value)
                && let Some(node) = catalog.registries.get(Registry::Archetypes, key)
                && let Some(record) = self.read(&node.without("id"), key)
            {
                let kind = self.add_spawn(record, node.span, key);
                self.cast.archetypes.insert(key.value.clone(), kind);
            }
        }
    }

    fn add_spawn(&mut self, record: Actor, span: Span, key: &Text) -> KindId {
        let name = key.rsplit(['/', ':']).next().unwrap_or_default();
        let name_span = key.span.inside_quotes(key, key.len() - name.len()..key.len());
        let (family, group) = (self.cast.family(name), self.group(name, name_span));
        self.cast.spawned_families.extend(group.map(|group| (name.to_owned(), (group, family))));
        self.add_draft(Draft {
            record,
            span,
            is_member: false,
            is_declared: false,
            family,
            groups: group.into_iter().collect(),
        })
    }
}

fn taken(name: &str, span: Span, by: Meaning) -> Problem {
    let problem = Problem::error(Code::Repeated, span, format!("`{name}` is already the name of {}", by.describe()));
    problem.help("rename one of the two; an actor with `count: 1` is a group, which others may join")
}
