//! `like`: an actor's record merged over the archetypes that it is like.
//!
//! A chain of archetypes may be of any length, and each link may add abilities. So the abilities are kept apart from
//! the other fields, by name, and a link costs only as much as it writes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::diagnostic::{Code, Problem, Problems};
use crate::order::Order;
use crate::registries::Registries;
use crate::schema::Registry;
use crate::tree::{Field, Node, Value};

const DOES: &str = "does";

pub(crate) fn resolve_like(registries: &Registries, actor: &Node, problems: &mut Problems) -> Node {
    let ancestors = ancestors(registries, actor, problems);
    if ancestors.is_empty() {
        return actor.clone();
    }
    let (mut fields, mut abilities, mut does) = (None, Abilities::default(), None::<Field>);
    let links = ancestors.iter().rev().map(|ancestor| bequest(ancestor)).chain([actor.clone()]);
    for (depth, link) in links.enumerate() {
        fields = Some(merged(fields.as_ref(), &link));
        if let Some(own) = does_of(&link) {
            abilities.apply(&own.node, depth);
            // A map is merged into an earlier map, and anything else replaces what was there.
            does = does.filter(|earlier| is_map(&earlier.node) && is_map(&own.node)).or_else(|| Some(own.clone()));
        }
    }
    if let Some(does) = does.as_mut().filter(|does| is_map(&does.node)) {
        does.node.value = abilities.into_map();
    }
    with_does(Node { span: actor.span, ..fields.unwrap_or_else(|| actor.clone()) }, does)
}

/// Every archetype as [`resolve_like`] gives it, less the abilities that it inherits unchanged. Checking these checks
/// each ability once, and not once for each heir.
pub(crate) fn own_parts<'a>(registries: &'a Registries, problems: &mut Problems) -> BTreeMap<&'a str, Node> {
    enum Step<'a> {
        Enter { key: &'a str, node: &'a Node, inherited: Option<Node>, depth: usize },
        Leave(Undo),
    }

    let (mut heirs, mut steps) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for (key, node) in registries.iter(Registry::Archetypes) {
        match parent_of(registries, node) {
            Some((parent, _)) => heirs.entry(parent).or_default().push((key, node)),
            None => steps.push(Step::Enter { key, node, inherited: None, depth: 0 }),
        }
    }
    let (mut parts, mut abilities) = (BTreeMap::new(), Abilities::default());
    while let Some(step) = steps.pop() {
        let (key, node, inherited, depth) = match step {
            Step::Enter { key, node, inherited, depth } => (key, node, inherited, depth),
            Step::Leave(undo) => {
                abilities.undo(undo);
                continue;
            }
        };
        let fields = Node { span: node.span, ..merged(inherited.as_ref(), node) };
        let does = does_of(node).map(|own| {
            let (node, undo) = abilities.apply(&own.node, depth);
            steps.push(Step::Leave(undo));
            Field { node, ..own.clone() }
        });
        let enter = |(key, node)| Step::Enter { key, node, inherited: Some(bequest(&fields)), depth: depth + 1 };
        steps.extend(heirs.remove(key).into_iter().flatten().map(enter));
        // The error for removing an ability that is not there offers the names of all the others.
        let removes_nothing = does.iter().flat_map(|does| does.node.fields()).any(|it| it.node.value == Value::None);
        let part = if removes_nothing { resolve_like(registries, node, problems) } else { with_does(fields, does) };
        parts.insert(key, part);
    }
    // The archetypes that are left are in a circle, or lead into one.
    for (key, node) in heirs.into_values().flatten() {
        ancestors(registries, node, problems);
        parts.insert(key, node.clone());
    }
    parts
}

/// The archetypes that `actor` is like, the nearest first.
fn ancestors<'a>(registries: &'a Registries, actor: &'a Node, problems: &mut Problems) -> Vec<&'a Node> {
    let own_key = actor.get("id").and_then(Node::text);
    let (mut chain, mut keys) = (Vec::new(), Vec::from_iter(own_key));
    let mut seen = BTreeSet::from_iter(own_key);
    let mut latest = actor;
    while let Some((key, parent)) = parent_of(registries, latest) {
        if !seen.insert(key) {
            // Every way into the circle would find it again, so only its first key reports it.
            if keys[0] == key && seen.first() == Some(&key) {
                let message = format!("`like` goes round in a circle: {} → {key}", keys.join(" → "));
                let at = latest.get("like").map(|like| like.span);
                problems.add(Problem::error(Code::Cycle, at, message).help("remove one of these links"));
            }
            break;
        }
        keys.push(key);
        chain.push(parent);
        latest = parent;
    }
    chain
}

fn parent_of<'a>(registries: &'a Registries, node: &'a Node) -> Option<(&'a str, &'a Node)> {
    let key = node.get("like")?.text()?;
    Some((key, registries.get(Registry::Archetypes, key)?))
}

/// What an archetype's heirs get of it.
fn bequest(archetype: &Node) -> Node {
    archetype.without("id").unnamed()
}

/// The fields of `link` over the `inherited` ones, apart from the abilities.
fn merged(inherited: Option<&Node>, link: &Node) -> Node {
    let own = link.without(DOES);
    let Some(mut fields) = inherited.cloned() else { return own };
    fields.merge(&own);
    fields
}

fn does_of(link: &Node) -> Option<&Field> {
    link.fields().iter().find(|field| field.name == DOES).filter(|_| link.is_record())
}

fn with_does(mut record: Node, does: Option<Field>) -> Node {
    if let Value::Record(_, fields) = &mut record.value {
        Arc::make_mut(fields).extend(does);
    }
    record
}

fn is_map(node: &Node) -> bool {
    matches!(node.value, Value::Map(_))
}

/// The abilities that a chain has given so far, by name.
#[derive(Default)]
struct Abilities(BTreeMap<String, Ranked>);

#[derive(Clone)]
struct Ranked {
    /// The link that added it, counted from the eldest, and its place there. A later link's abilities come first.
    priority: (Reverse<usize>, usize),
    ability: Field,
}

/// What each name held before a link was applied.
struct Undo(Vec<(String, Option<Ranked>)>);

impl Abilities {
    /// Applies one link's `does`, and returns what the abilities that it names have become.
    fn apply(&mut self, does: &Node, depth: usize) -> (Node, Undo) {
        if !is_map(does) {
            let all = std::mem::take(&mut self.0).into_iter();
            return (does.clone(), Undo(all.map(|(name, ranked)| (name, Some(ranked))).collect()));
        }
        let inherited = does.fields().iter().filter_map(|own| Some(self.0.get(&own.name)?.ability.clone()));
        let mut changed = Node { span: does.span, value: Value::Map(Arc::new(inherited.collect())) };
        changed.merge_as(DOES, does);
        let mut undo = Vec::new();
        for (place, ability) in changed.fields().iter().enumerate() {
            let priority = self.0.get(&ability.name).map_or((Reverse(depth), place), |earlier| earlier.priority);
            let earlier = self.0.insert(ability.name.clone(), Ranked { priority, ability: ability.clone() });
            undo.push((ability.name.clone(), earlier));
        }
        (changed, Undo(undo))
    }

    fn undo(&mut self, Undo(earlier): Undo) {
        for (name, ranked) in earlier {
            match ranked {
                Some(ranked) => self.0.insert(name, ranked),
                None => self.0.remove(&name),
            };
        }
    }

    fn into_map(self) -> Value {
        let mut all: Vec<_> = self.0.into_values().collect();
        all.order_by_key(|ranked| ranked.priority);
        Value::Map(Arc::new(all.into_iter().map(|ranked| ranked.ability).collect()))
    }
}
