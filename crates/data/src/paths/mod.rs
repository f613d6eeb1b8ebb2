//! Paths, as in `set`, variants and `--set`: each is turned into an ordinary patch.

mod bare_text;
mod items;

use std::sync::{Arc, LazyLock};

pub(crate) use self::bare_text::{bare_text, looks_like_formula, read_value};
pub(crate) use self::items::ItemIndex;
use crate::definitions;
use crate::diagnostic::{Code, Problem, Problems, nearest};
use crate::inheritance::resolve_like;
use crate::location::Span;
use crate::registries::Registries;
use crate::schema::{RecordInfo, Registry, SHORT_FOR_KEY, Shape, all_records, defaults_of};
use crate::tree::copies::{SIDES, split_copy};
use crate::tree::{Field, Node, Value};

/// The fields whose items a path reaches by name: the maps, and then the lists of named records.
static COLLECTIONS: LazyLock<Vec<&'static str>> = LazyLock::new(|| {
    let has_name =
        |item| matches!(item, Shape::Record(record) if record.fields.iter().any(|field| field.name() == "name"));
    let (mut maps, mut lists) = (Vec::new(), Vec::new());
    for record in all_records() {
        for field in record.fields.iter().filter(|field| field.name() != "variants") {
            match (field.shape)() {
                Shape::Map(_) if !maps.contains(&field.name()) => maps.push(field.name()),
                Shape::List(item) if has_name(item()) => lists.push(field.name()),
                _ => {}
            }
        }
    }
    [maps, lists].concat()
});
/// The fields that are used up before any path applies.
const SETTLED: [&str; 6] = ["extends", "data", "define", "set", "variants", "id"];
const MAX_STEPS: usize = 64;

/// Sets `path.name` to `path.node`, in a registry's record or in the scenario. Gives what was in each place that it
/// reached, which is `None` where nothing was written. `index` may be kept from one path to the next.
pub(crate) fn apply(
    path: &Field,
    mut scenario: Option<&mut Node>,
    index: &mut ItemIndex,
    registries: &mut Registries,
    problems: &mut Problems,
) -> Option<Vec<Option<Node>>> {
    let start = find_key(path, registries, problems)?;
    let rest = match (&start, &scenario) {
        (Some((.., rest)), _) => *rest,
        (None, Some(_)) => path.name.as_str(),
        (None, None) => return problems.fail(no_such_key(path, registries)),
    };
    let mut walker = Walker { path, registries, problems, replaced: Vec::new(), removes_nothing: false };
    let first = rest.split('.').next().unwrap_or_default();
    if SETTLED.contains(&first) {
        let problem =
            Problem::error(Code::BadPath, walker.span_of(rest, first), format!("a path cannot change `{first}`"));
        return problems.fail(problem.help("to change a record, start the path with its key: \"crypt:ogre.health\""));
    }
    if path.name.split('.').any(str::is_empty) || path.name.split('.').count() > MAX_STEPS {
        let problem = Problem::error(Code::BadPath, path.span, format!("`{}` is not a path", path.name));
        return problems
            .fail(problem.help(format!("join up to {MAX_STEPS} names with single dots: \"party.mage.start\"")));
    }
    if start.is_none()
        && let [collection, name, after] = rest.splitn(3, '.').collect::<Vec<_>>()[..]
        && after != "name"
        && let Some(item) = index.find(scenario.as_mut()?, collection, name)
        // The name of an actor with a `count` is a group, which others may have joined.
        && item.is_record()
        && walker.with_inherited(item).get("count").is_none()
    {
        let (patch, replaced) = (walker.patch(Some(item), "", after)?, walker.replaced);
        item.merge(&patch.in_layer(registries.next_layer()));
        return Some(replaced);
    }
    let root = match &start {
        Some((registry, key, _)) => walker.registries.get(*registry, key)?,
        None => scenario.as_ref()?,
    };
    let patch = walker.patch(Some(root), "", rest)?;
    let replaced = walker.replaced;
    match start {
        Some(_) if !patch.is_record() => {
            return problems.fail(Problem::error(
                Code::WrongType,
                patch.span,
                "a whole record can only be patched with a record",
            ));
        }
        Some((registry, key, _)) => definitions::patch(registries, registry, &key, &patch.without("id"), problems),
        None => {
            index.forget();
            scenario.as_mut()?.merge(&patch.in_layer(registries.next_layer()));
        }
    }
    Some(replaced)
}

/// The longest key that the path starts with, and the rest of the path; `Some(None)` if it starts at the scenario.
pub(crate) fn find_key<'a>(
    path: &'a Field,
    registries: &Registries,
    problems: &mut Problems,
) -> Option<Option<(Registry, String, &'a str)>> {
    let (only, text) = split_registry(&path.name);
    let starts = text.match_indices('.').map(|(end, _)| &text[..end]).take(MAX_STEPS).chain([text]);
    let fits: Vec<_> = starts
        .flat_map(|key| Registry::ALL.map(|registry| (registry, key)))
        .filter(|&(registry, key)| only.is_none_or(|only| only == registry) && registries.get(registry, key).is_some())
        .filter_map(|(registry, key)| Some((registry, key, after_name(text, key)?)))
        .collect();
    let Some(&(registry, key, rest)) = fits.iter().max_by_key(|(_, key, _)| key.len()) else {
        let looks_like_key = text.split('.').next().is_some_and(|first| first.contains(':'));
        return if looks_like_key { problems.fail(no_such_key(path, registries)) } else { Some(None) };
    };
    let ways: Vec<_> = fits.iter().filter(|fit| fit.1 == key).map(|fit| format!("{}/{key}", fit.0.folder())).collect();
    if ways.len() > 1 {
        let problem = Problem::error(Code::BadPath, path.span, format!("more than one registry has the key `{key}`"));
        return problems.fail(problem.help(format!("start the path with {}", ways.join(" or "))));
    }
    Some(Some((registry, key.to_owned(), rest)))
}

/// Takes the `directors/` off `directors/KEY`.
pub(crate) fn split_registry(text: &str) -> (Option<Registry>, &str) {
    let split = text.split_once('/').and_then(|(folder, rest)| Some((Some(Registry::of_folder(folder)?), rest)));
    split.unwrap_or((None, text))
}

fn no_such_key(path: &Field, registries: &Registries) -> Problem {
    let first = split_registry(&path.name).1.split('.').next().unwrap_or_default();
    let problem = Problem::error(Code::UnknownKey, path.span, format!("no record has the key `{first}`"));
    problem.suggest(first, registries.all_keys().map(|(_, key)| key))
}

/// What follows `name` in a path that starts with it.
fn after_name<'a>(path: &'a str, name: &str) -> Option<&'a str> {
    let rest = path.strip_prefix(name)?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('.') }
}

/// The default of a field that holds several values, such as `pos`.
fn default_items(name: &str) -> Option<&'static Node> {
    let mut defaults = all_records().into_iter().flat_map(|record| defaults_of(record.name));
    Some(&defaults.find(|field| field.name == name && !field.node.items().is_empty())?.node)
}

struct Walker<'a> {
    path: &'a Field,
    registries: &'a Registries,
    problems: &'a mut Problems,
    replaced: Vec<Option<Node>>,
    /// Whether the latest patch is a `None` for a name that is not there.
    removes_nothing: bool,
}

impl Walker<'_> {
    /// The span of `step`, with which the `rest` of the path starts.
    fn span_of(&self, rest: &str, step: &str) -> Span {
        let start = self.path.name.len() - rest.len();
        self.path.span.inside_quotes(&self.path.name, start..start + step.len())
    }

    /// A problem of `like` is reported when the actor is read.
    fn with_inherited(&self, node: &Node) -> Node {
        resolve_like(self.registries, node, &mut Problems::default())
    }

    /// The patch for the value called `name`, which is `current` or else left to its default.
    fn patch(&mut self, current: Option<&Node>, name: &str, rest: &str) -> Option<Node> {
        if rest.is_empty() {
            self.replaced.push(current.cloned());
            return Some(self.path.node.clone());
        }
        let (step, after) = rest.split_once('.').unwrap_or((rest, ""));
        let span = self.span_of(rest, step);
        let field = |node| Field { name: step.to_owned(), span, node };
        // An error in the copy must point at the path, since the defaults are in no file.
        let default = current.is_none().then(|| default_items(name)).flatten().map(|node| node.with_spans(&|_| span));
        let current = current.or(default.as_ref());
        let value = match current.map(|node| (node, &node.value)) {
            Some((record, Value::Record(..))) => {
                let record = self.with_inherited(record);
                if let Some(problem) = self.skipped_collection(&record, rest, step) {
                    return self.problems.fail(problem);
                }
                // At the end of the path, a written `None` is a value, and not the default.
                let written = record.fields().iter().find(|field| field.name == step).map(|field| &field.node);
                let inner = self.patch(if after.is_empty() { written } else { record.get(step) }, step, after)?;
                Value::Record(None, Arc::new(vec![field(inner)]))
            }
            Some((map, Value::Map(_))) => self.patch_entries(map.fields(), name, rest)?,
            Some((list, Value::List(_) | Value::Tuple(..))) => self.patch_item(list, rest)?,
            Some((key, Value::Text(_))) if SHORT_FOR_KEY.contains(&name) => {
                let key = Field { name: "key".to_owned(), span: key.span, node: key.clone() };
                let inner = field(self.patch(None, step, after)?);
                Value::Record(None, Arc::new(if step == "key" { vec![inner] } else { vec![key, inner] }))
            }
            None if COLLECTIONS.contains(&name) => self.patch_entries(&[], name, rest)?,
            None => Value::Record(None, Arc::new(vec![field(self.patch(None, step, after)?)])),
            Some(_) => {
                let problem =
                    Problem::error(Code::BadPath, span, format!("`{name}` is a single value, with no `{step}` in it"));
                return self.problems.fail(problem.help(format!("end the path at `{name}`")));
            }
        };
        Some(Node { span: current.filter(|node| !node.items().is_empty()).map_or(span, |list| list.span), value })
    }

    /// The error for `tank.health`, which leaves out `party`, or for an ability without its `does`.
    fn skipped_collection(&self, record: &Node, rest: &str, step: &str) -> Option<Problem> {
        let holds = |collection: &Node| {
            let is_meant =
                |entry: &Field| entry.name == step || self.groups_of(&entry.node).iter().any(|it| it == step);
            collection.fields().iter().any(is_meant)
                || collection.items().iter().any(|item| item.get("name").and_then(Node::text) == Some(step))
        };
        let is_skipped = |name: &&&str| {
            let has =
                |record: &'static RecordInfo, name| record.all_fields().iter().any(|(_, field)| field.name() == name);
            let is_field = || all_records().into_iter().any(|record| has(record, **name) && has(record, step));
            record.get(step).is_none() && record.get(name).is_some_and(holds) && !is_field()
        };
        let start = &self.path.name[..self.path.name.len() - rest.len()];
        let meant: Vec<_> =
            COLLECTIONS.iter().filter(is_skipped).map(|name| format!("`{start}{name}.{rest}`")).collect();
        (!meant.is_empty()).then(|| {
            Problem::error(Code::UnknownField, self.span_of(rest, step), format!("there is no field `{step}` here"))
                .label(format!("did you mean {}?", meant.join(" or ")))
        })
    }

    fn patch_entries(&mut self, entries: &[Field], name: &str, rest: &str) -> Option<Value> {
        let (step, after) = rest.split_once('.').unwrap_or((rest, ""));
        let span = self.span_of(rest, step);
        let entries: Vec<_> = entries.iter().filter(|entry| !entry.node.is_none()).collect();
        if let Some((family, _)) = split_copy(step).filter(|_| SIDES.contains(&name))
            && let Some(actor) = [step, family].iter().find_map(|name| entries.iter().find(|it| it.name == *name))
        {
            return self.patch_copy(actor, rest);
        }
        let named = entries.iter().filter_map(|&entry| Some((entry, after_name(rest, &entry.name)?)));
        let reached: Vec<_> = match named.max_by_key(|(entry, _)| entry.name.len()) {
            // The name of an actor with a `count` is a group too, which others may have joined.
            Some(named) if named.0.name != step || self.with_inherited(&named.0.node).get("count").is_none() => {
                vec![named]
            }
            _ => {
                let in_group = |entry: &Field| {
                    entry.name == step
                        || split_copy(&entry.name).is_some_and(|(family, _)| family == step)
                        || self.groups_of(&entry.node).iter().any(|group| group == step)
                };
                entries.iter().filter(|entry| step == "*" || in_group(entry)).map(|&entry| (entry, after)).collect()
            }
        };
        if reached.is_empty() && step != "*" {
            return self.new_entry(&entries, name, rest);
        }
        let (mut useful, mut idle) = (Vec::new(), Vec::new());
        for (entry, after) in reached {
            let patch = Field { name: entry.name.clone(), span, node: self.patch(Some(&entry.node), "", after)? };
            if std::mem::take(&mut self.removes_nothing) { idle.push(patch) } else { useful.push(patch) }
        }
        // A name is removed from those who have it. If nobody does, the idle patches stay, for decoding to refuse.
        self.removes_nothing = useful.is_empty() && !idle.is_empty();
        Some(Value::Map(Arc::new(if self.removes_nothing { idle } else { useful })))
    }

    /// `rest` starts with the name of one copy of `actor`, such as `mage#2`.
    fn patch_copy(&mut self, actor: &Field, rest: &str) -> Option<Value> {
        let (step, after) = rest.split_once('.').unwrap_or((rest, ""));
        let span = self.span_of(rest, step);
        if self.with_inherited(&actor.node).get("count").is_none() {
            let problem =
                Problem::error(Code::BadPath, span, format!("`{}` has no `count`, and so no copies", actor.name));
            return self.problems.fail(problem.help(format!("write just `{}`", actor.name)));
        }
        if after.is_empty() && !self.path.node.is_record() {
            let problem = Problem::error(Code::BadPath, span, "one copy can only be patched with a record");
            return self.problems.fail(problem.help("to have fewer copies, lower the `count`"));
        }
        let node = self.patch(Some(&actor.node), "", after)?;
        Some(Value::Map(Arc::new(vec![Field { name: step.to_owned(), span, node }])))
    }

    /// A path may end in a new name, which adds it, but may not go through one.
    fn new_entry(&mut self, entries: &[&Field], name: &str, rest: &str) -> Option<Value> {
        let step = rest.split('.').next().unwrap_or_default();
        let span = self.span_of(rest, step);
        let groups = entries.iter().flat_map(|entry| self.groups_of(&entry.node));
        let mut known: Vec<_> = entries.iter().map(|entry| entry.name.clone()).chain(groups).collect();
        known.dedup();
        let known = known.iter().map(String::as_str);
        if step != rest || matches!(name, "script" | "also" | "expect") {
            let problem = Problem::error(Code::BadPath, span, format!("`{name}` has no `{step}`"));
            return self.problems.fail(problem.suggest(step, known));
        }
        if let Some(meant) = nearest(step, known).filter(|_| !self.path.node.is_none()) {
            let problem = Problem::warning(Code::NewName, span, format!("this adds a new `{step}` to `{name}`"));
            self.problems.add(problem.label(format!("did you mean `{meant}`?")));
        }
        self.removes_nothing = self.path.node.is_none();
        Some(Value::Map(Arc::new(vec![Field { name: step.to_owned(), span, node: self.path.node.clone() }])))
    }

    fn groups_of(&self, actor: &Node) -> Vec<String> {
        let actor = self.with_inherited(actor);
        actor.get("groups").map_or(&[][..], Node::items).iter().filter_map(Node::text).map(str::to_owned).collect()
    }

    /// Lists are replaced whole, so the patch is a copy with one item changed.
    fn patch_item(&mut self, list: &Node, rest: &str) -> Option<Value> {
        let (step, after) = rest.split_once('.').unwrap_or((rest, ""));
        let names = || list.items().iter().map(|item| item.get("name").and_then(Node::text));
        let by_index = step.parse().ok().filter(|&index| index < list.items().len()).map(|index| (index, after));
        // An expectation's name may have dots in it, so the longest name that fits is meant.
        let named = names().enumerate().filter_map(|(index, name)| Some((index, after_name(rest, name?)?)));
        let Some((index, after)) = by_index.or_else(|| named.min_by_key(|(_, after)| after.len())) else {
            let problem = Problem::error(Code::BadPath, self.span_of(rest, step), format!("this list has no `{step}`"));
            let help = format!("an item goes by its `name` or its index from 0, and there are {}", list.items().len());
            return self.problems.fail(problem.help(help).suggest(step, names().flatten()));
        };
        let patch = self.patch(Some(&list.items()[index]), step, after)?;
        let mut value = list.value.clone();
        if let Value::List(items) | Value::Tuple(_, items) = &mut value {
            Arc::make_mut(items)[index].merge(&patch);
        }
        Some(value)
    }
}
