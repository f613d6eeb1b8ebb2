//! Finding the cast: the declared actors, and all the spawns and tags that they and the script can bring in.

use std::collections::{BTreeMap, VecDeque};

use aggro_sim::encounter::{AbilityName, ActionName, ActorId, ActorRef, DirectorId, FamilyId, GroupId, KindId, Name};

use super::{Cast, Draft};
use crate::catalog::Catalog;
use crate::decode::Decoder;
use crate::diagnostic::{Code, Problem, Problems, Pruned};
use crate::inheritance::resolve_like;
use crate::limits::{COPIED_PARTS, CREATURES, MEMBERS};
use crate::location::Span;
use crate::names::{Meaning, check_name};
use crate::order::{Gather, Order};
use crate::schema::{Actor, At, Effects, Input, Map, Raw, Reaction, Registry, Scenario, ScriptLine, Text};
use crate::tree::Node;
use crate::tree::copies::split_copy;

pub(crate) fn gather(
    scenario: &Scenario<Raw>,
    recorded: &[At<ScriptLine>],
    catalog: &Catalog,
    decoder: &Decoder,
    problems: &mut Problems,
) -> Cast {
    let mut gatherer =
        Gatherer { cast: Cast::default(), catalog, decoder, problems, leads: VecDeque::new(), copied_parts: 0 };
    for name in ["party", "creatures"] {
        gatherer.cast.add_group(name);
    }
    gatherer.declare_side(&scenario.party, true);
    gatherer.cast.members = gatherer.cast.declared.len();
    gatherer.declare_side(&scenario.creatures, false);
    for (index, (name, director)) in scenario.directors.iter().enumerate() {
        gatherer.claim(name, name.span, Meaning::Director(DirectorId::new(index)));
        director.def.iter().for_each(|key| gatherer.use_director(&key.0));
    }
    // A line that is switched off still gives meaning to the names of what it would spawn.
    for line in scenario.lines().chain(recorded) {
        gatherer.cast.action_names.extend(line.name.iter().map(|name| (name.value.clone(), ActionName::default())));
        gatherer.leads.extend(leads_of(&line.effects));
    }
    // What is spawned has abilities of its own, so the list of kinds grows while it is read.
    let mut kind = KindId::new(0);
    while gatherer.follow_leads() > kind {
        gatherer.read_kind(kind);
        kind = KindId::new(kind.index() + 1);
    }
    gatherer.name_numbers(scenario);
    let mut cast = gatherer.cast;
    cast.ability_ids = cast.ability_names.keys().cloned().zip((0..).map(AbilityName::new)).gather();
    cast.action_names.values_mut().enumerate().for_each(|(index, name)| *name = ActionName::new(index));
    cast
}

/// Something that can come into the fight, and may bring more with it.
enum Lead {
    WaveTable(String),
    Spawn(Raw),
    Tag(String),
}

fn leads_of(effects: &Effects) -> impl Iterator<Item = Lead> {
    effects.with_sequels().flat_map(|effects| {
        let wave_table = match effects.input.as_deref() {
            Some(Input::TriggerWave(table, ..)) => Some(Lead::WaveTable(table.0.value.clone())),
            _ => None,
        };
        let tag = effects.tag.as_ref().map(|tag| Lead::Tag(tag.key.0.value.clone()));
        [wave_table, effects.spawn.map(Lead::Spawn), tag].into_iter().flatten()
    })
}

fn note_reactions(upon: &Map<At<Reaction>>, names: &mut BTreeMap<String, ActionName>, leads: &mut VecDeque<Lead>) {
    for (name, reaction) in upon.iter() {
        names.entry(name.value.clone()).or_default();
        leads.extend(leads_of(&reaction.effects));
    }
}

struct Gatherer<'a> {
    cast: Cast,
    catalog: &'a Catalog<'a>,
    decoder: &'a Decoder<'a>,
    problems: &'a mut Problems,
    /// Those that have not been followed yet.
    leads: VecDeque<Lead>,
    /// How much has been decoded again for a further copy.
    copied_parts: usize,
}

impl Gatherer<'_> {
    /// One record for each copy if its formulas read `copy`, and otherwise one for them all.
    fn read(&mut self, node: &Node, name: &str, has_copies: bool) -> Option<Vec<Actor>> {
        let node = resolve_like(self.catalog.registries, node, self.problems);
        let (first, reads_copy) = self.decoder.decode_copy::<Actor>(&node, name, 1, self.problems);
        let mut records = vec![first?];
        let Some(count) = records[0].count.filter(|_| reads_copy && has_copies) else { return Some(records) };
        self.copied_parts += count.get() as usize * (1 + records[0].does.len() + records[0].upon.len());
        if self.copied_parts > COPIED_PARTS.max {
            let problem = Problem::error(Code::Limit, count.span, format!("this {}", COPIED_PARTS.exceeded));
            self.problems
                .add(problem.help("make fewer copies, or spread them with `Ring` or `Around` and not with `copy`"));
        }
        for copy in 2..=count.get() {
            // The same error would come up for every copy.
            if self.problems.has_errors() {
                break;
            }
            records.extend(self.decoder.decode_copy(&node, name, copy, self.problems).0);
        }
        Some(records)
    }

    fn declare_side(&mut self, actors: &Map<Raw>, is_member: bool) {
        for (name, raw) in actors.iter() {
            let family = split_copy(name).and_then(|(family, number)| Some((self.cast.first_kind_of(family)?, number)));
            match family {
                Some((first, number)) => self.declare_copy(name, *raw, first, number),
                None => self.declare(name, *raw, is_member),
            };
        }
    }

    /// Gives a kind of its own to a copy that a path has changed. `first` is the kind of the record that it came from.
    fn declare_copy(&mut self, name: &Text, raw: Raw, first: KindId, number: u32) -> Option<()> {
        let node = resolve_like(self.catalog.registries, &self.decoder.tree(raw), self.problems);
        let record = self.decoder.decode_copy::<Actor>(&node, name, number, self.problems).0?;
        let Draft { record: original, family, is_member, .. } = &self.cast.drafts[first];
        let (count, family, is_member) = (original.count?, *family, *is_member);
        let family_name = self.cast.families[family].0.clone();
        if record.count.is_none_or(|own| !own.span.is_same_text(count.span)) {
            let message = format!("`{}` is a copy, and has the `count` of `{family_name}`", name.value);
            let help =
                format!("change a copy with a path in `set`, to any other field, such as `{}.health`", name.value);
            return self.problems.fail(Problem::error(Code::BadName, name.span, message).help(help));
        }
        let Some(place) = self.cast.declared.position(|&(own, _)| own == Name { family, number }) else {
            // A later layer that lowers the count takes the copy away, and its changes with it.
            if count.span.layer <= name.span.layer || number == 0 {
                let problem = Problem::error(Code::BadPath, name.span, format!("there is no `{}`", name.value));
                self.problems
                    .add(problem.help(format!("`{family_name}` has a `count` of {}, numbered from 1", count.get())));
            }
            return None;
        };
        let side = if is_member { GroupId::PARTY } else { GroupId::CREATURES };
        let groups = [Some(side), self.group(&family_name, name.span)];
        let kind = self.add_drafts(vec![record], node.span, family, groups, true);
        self.cast.drafts[kind].copy = number;
        self.cast.declared[place].1 = kind;
        Some(())
    }

    fn declare(&mut self, name: &Text, raw: Raw, is_member: bool) -> Option<()> {
        let node = self.decoder.tree(raw);
        let records = self.read(&node, name, true)?;
        let record = &records[0];
        let count = record.count.map(|count| count.get());
        let (present, cap) = match is_member {
            true => (self.cast.declared.len(), MEMBERS),
            false => (self.cast.declared.len() - self.cast.members, CREATURES),
        };
        if present + count.unwrap_or(1) as usize > cap.max {
            let span = record.count.map_or(name.span, |count| count.span);
            let words = record.groups.iter().chain([name]).map(|word| word.value.clone()).gather();
            self.problems.note_pruned(Pruned { words, ..Pruned::default() });
            return self.problems.fail(Problem::error(Code::Limit, span, format!("this {}", cap.exceeded)));
        }
        let next = |cast: &Cast| Meaning::Actor(ActorRef::Declared(ActorId::new(cast.declared.len())));
        let (family, first_kind) = (self.cast.family(name), self.cast.drafts.len());
        let kind_of = |number: u32| KindId::new(first_kind + (number as usize).clamp(1, records.len()) - 1);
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
                    self.cast.declared.push((Name { family, number }, kind_of(number)));
                }
            }
            None => {
                self.claim(name, name.span, next(&self.cast));
                self.cast.declared.push((Name { family, number: 0 }, kind_of(1)));
            }
        }
        let side = if is_member { GroupId::PARTY } else { GroupId::CREATURES };
        self.add_drafts(records, node.span, family, [Some(side), own_group], true);
        Some(())
    }

    /// Returns the kind of the first copy. `groups` are its side, and the group that its name stands for.
    fn add_drafts(
        &mut self,
        records: Vec<Actor>,
        span: Span,
        family: FamilyId,
        groups: [Option<GroupId>; 2],
        is_declared: bool,
    ) -> KindId {
        let first_copy = self.cast.drafts.next_key();
        let mut groups: Vec<_> = groups.into_iter().flatten().collect();
        let is_member = groups.contains(&GroupId::PARTY);
        groups.extend(records[0].groups.iter().filter_map(|name| self.group(name, name.span)));
        groups.order();
        groups.dedup();
        groups.iter().for_each(|&group| self.cast.groups[group].1.push(first_copy));
        for (copy, record) in (1..).zip(records) {
            self.cast.drafts.push(Draft {
                record,
                span,
                copy,
                first_copy,
                is_member,
                is_declared,
                family,
                groups: groups.clone(),
            });
        }
        first_copy
    }

    fn claim(&mut self, name: &str, span: Span, meaning: Meaning) {
        check_name(name, span, self.problems);
        if let Some(&other) = self.cast.names.get(name) {
            return self.problems.add(taken(name, span, other, matches!(meaning, Meaning::Param(_) | Meaning::Var(_))));
        }
        self.cast.names.insert(name.to_owned(), meaning);
    }

    fn group(&mut self, name: &str, span: Span) -> Option<GroupId> {
        let is_sound = check_name(name, span, self.problems);
        match self.cast.names.get(name) {
            Some(&Meaning::Group(group)) => is_sound.then_some(group),
            Some(&other) => self.problems.fail(taken(name, span, other, false)),
            None => Some(self.cast.add_group(name)),
        }
    }

    /// Returns the first kind that there is not.
    fn follow_leads(&mut self) -> KindId {
        while let Some(lead) = self.leads.pop_front() {
            match lead {
                Lead::WaveTable(key) => self.use_wave_table(&key),
                Lead::Spawn(raw) => _ = self.summon(raw),
                Lead::Tag(key) => self.use_tag(&key),
            }
        }
        self.cast.drafts.next_key()
    }

    /// Notes the names of a kind's abilities and reactions, and the records that it uses.
    fn read_kind(&mut self, kind: KindId) {
        let (Cast { drafts, ability_names, action_names, .. }, catalog) = (&mut self.cast, self.catalog);
        let record = &drafts[kind].record;
        for (name, ability) in record.does.iter() {
            ability_names.entry(name.value.clone()).or_default().push(kind);
            action_names.entry(name.value.clone()).or_default();
            self.leads.extend(leads_of(&ability.effects));
            ability.token.iter().for_each(|key| catalog.require(Registry::TokenPools, &key.0, self.problems));
        }
        note_reactions(&record.upon, action_names, &mut self.leads);
        self.leads.extend(record.tags.iter().map(|key| Lead::Tag(key.0.value.clone())));
        if let Some(Some(key)) = &record.profile {
            catalog.require(Registry::Profiles, &key.0, self.problems);
            self.leads.extend(
                catalog.profiles.get(key.0.as_str()).map(|profile| Lead::Tag(profile.evade.immune_tag.0.value.clone())),
            );
        }
    }

    fn use_tag(&mut self, key: &str) {
        if let Some((id, tag)) = self.catalog.tag_id(key).zip(self.catalog.tags.get(key))
            && self.cast.tags.insert(id)
        {
            self.catalog.require(Registry::Tags, key, self.problems);
            note_reactions(&tag.upon, &mut self.cast.action_names, &mut self.leads);
        }
    }

    fn use_director(&mut self, key: &str) {
        self.catalog.require(Registry::Directors, key, self.problems);
        let phases = self.catalog.directors.get(key).into_iter().flat_map(|definition| definition.population.phases());
        phases.filter_map(|(_, phase)| phase.wave_table.as_ref()).for_each(|table| self.use_wave_table(&table.0));
    }

    /// Names the params and the vars. They come last, so that a clash is found whatever else has the name.
    fn name_numbers(&mut self, scenario: &Scenario<Raw>) {
        for (name, value) in scenario.params.iter() {
            self.claim(name, name.span, Meaning::Param(value.get()));
        }
        for (name, var) in scenario.vars.iter() {
            let id = self.cast.vars.add_scenarios(name, var, self.problems);
            self.claim(name, name.span, Meaning::Var(id));
        }
        for (kind, draft) in self.cast.drafts.iter_enumerated() {
            draft.record.vars.iter().for_each(|(name, var)| self.cast.vars.add_actors(kind, name, var, self.problems));
        }
    }

    fn summon(&mut self, raw: Raw) -> Option<()> {
        let node = self.decoder.tree(raw);
        if self.cast.summoned(&node).is_some() {
            return None;
        }
        let records = self.read(&node, "spawn", true)?;
        let Some(key) = records[0].like.clone() else {
            let problem = Problem::error(Code::MissingField, node.span, "`spawn` needs the field `like`");
            return self
                .problems
                .missing(&["like"], problem.help("a spawned creature is named after the archetype that it is like"));
        };
        let kind = self.add_spawn(records, node.span, &key.0);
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
        catalog.require(Registry::WaveTables, key, self.problems);
        for (archetype, _) in table.entries.iter() {
            let key = &archetype.0;
            if !self.cast.archetypes.contains_key(&key.value)
                && let Some(node) = catalog.registries.get(Registry::Archetypes, key)
                && let Some(records) = self.read(&node.without("id"), key, false)
            {
                let kind = self.add_spawn(records, node.span, key);
                self.cast.archetypes.insert(key.value.clone(), kind);
            }
        }
    }

    fn add_spawn(&mut self, records: Vec<Actor>, span: Span, key: &Text) -> KindId {
        let name = key.rsplit(['/', ':']).next().unwrap_or_default();
        let name_span = key.span.inside_quotes(key, key.len() - name.len()..key.len());
        let (family, group) = (self.cast.family(name), self.group(name, name_span));
        self.cast.spawned_families.extend(group.map(|group| (name.to_owned(), (group, family))));
        self.add_drafts(records, span, family, [Some(GroupId::CREATURES), group], false)
    }
}

/// `is_number` is whether the name is wanted for a param or a var.
fn taken(name: &str, span: Span, by: Meaning, is_number: bool) -> Problem {
    let problem = Problem::error(Code::Repeated, span, format!("`{name}` is already the name of {}", by.describe()));
    problem.help(if is_number {
        "rename one of the two"
    } else {
        "rename one of the two; an actor with `count: 1` is a group, which others may join"
    })
}
