//! Putting records into the registries, and patching them there.

use crate::decode::Decoder;
use crate::diagnostic::{Code, Problem, Problems};
use crate::inheritance::resolve_like;
use crate::location::Span;
use crate::registries::Registries;
use crate::schema::Registry;
use crate::sources::Sources;
use crate::tree::{Node, Value};

/// An item of `define`, whose record name says which registry it is for. Returns that registry.
pub(crate) fn define_named(
    registries: &mut Registries,
    node: &Node,
    sources: &Sources,
    problems: &mut Problems,
) -> Option<Registry> {
    let written = if let Value::Record(Some(name), _) = &node.value { Registry::canonical_record(name) } else { "" };
    let registry = Registry::ALL.into_iter().find(|registry| registry.record() == written);
    match registry {
        Some(registry) => define(registries, registry, node, sources, problems),
        None => {
            let problem = Problem::error(Code::WrongType, node.span, "a record in `define` must say what it is");
            problems.add(problem.suggest(written, Registry::ALL.map(Registry::record)));
            Registry::ALL.into_iter().for_each(|registry| registries.mark_incomplete(registry));
        }
    }
    registry
}

pub(crate) fn define(
    registries: &mut Registries,
    registry: Registry,
    node: &Node,
    sources: &Sources,
    problems: &mut Problems,
) {
    let Some((key, span)) = id_of(registries, registry, node, problems) else { return };
    if let Some(first) = registries.get(registry, key) {
        let place = if first.span.is_built_in() {
            "built in".to_owned()
        } else {
            format!("defined at {}", sources.locate(first.span))
        };
        let problem = Problem::error(Code::Repeated, span, format!("the {} `{key}` is defined twice", registry.noun()));
        let help = "to change it, use `set`, or a file whose name ends in .update.ron";
        return problems.add(problem.label(format!("it is already {place}")).help(help));
    }
    let is_part = |part: &str| !part.is_empty() && !part.contains(|c: char| c.is_whitespace() || c.is_control());
    if !key.split_once(':').is_some_and(|(owner, name)| is_part(owner) && is_part(name)) {
        let problem = Problem::error(Code::BadName, span, format!("the id `{key}` is not a key"));
        problems.add(problem.help("write the mod's name, a colon and a name, without spaces: \"crypt:ogre\""));
    } else if key.starts_with("aggro:") && !span.is_built_in() {
        let problem = Problem::error(Code::BadName, span, "the namespace `aggro:` is kept for built-in records");
        problems.add(problem.help("put the name of your game or mod before the colon"));
    }
    registries.insert(registry, key, node.clone());
}

/// A record of an `.update.ron` or `.final.ron` file. Gives the error if nothing has its id.
pub(crate) fn update(
    registries: &mut Registries,
    registry: Registry,
    patch: &Node,
    problems: &mut Problems,
) -> Option<Problem> {
    let (key, span) = id_of(registries, registry, patch, problems)?;
    let Some(record) = registries.get(registry, key) else {
        let problem = registries.unknown(registry, key, span)?;
        return Some(Problem { message: format!("{}, so it cannot be patched", problem.message), ..problem });
    };
    warn_of_other_case(&resolve_like(registries, record, &mut Problems::default()), patch, problems);
    // The record keeps the place of its `id`, so that it is still found where it was defined.
    self::patch(registries, registry, key, &patch.without("id"), problems);
    None
}

/// `does.Bite` beside `does.bite` would add an ability, and leave the one that was meant as it is.
fn warn_of_other_case(old: &Node, patch: &Node, problems: &mut Problems) {
    for new in patch.fields() {
        if let Some(old) = old.get(&new.name) {
            warn_of_other_case(old, &new.node, problems);
        } else if !old.is_record()
            && let Some(meant) =
                old.fields().iter().find(|it| it.name != new.name && it.name.to_lowercase() == new.name.to_lowercase())
        {
            let problem = Problem::warning(Code::NewName, new.span, format!("this adds a new `{}`", new.name));
            problems.add(problem.label(format!("did you mean `{}`?", meant.name)));
        }
    }
}

pub(crate) fn patch(registries: &mut Registries, registry: Registry, key: &str, patch: &Node, problems: &mut Problems) {
    let patch = patch.in_layer(registries.next_layer());
    if let Some(record) = registries.get_mut(registry, key) {
        Decoder::for_layer().check(registry, record, problems);
        record.merge(&patch);
    }
}

fn id_of<'a>(
    registries: &mut Registries,
    registry: Registry,
    node: &'a Node,
    problems: &mut Problems,
) -> Option<(&'a str, Span)> {
    if let Some(id) = node.get("id").filter(|_| node.is_record())
        && let Some(key) = id.text()
    {
        return Some((key, id.span));
    }
    registries.mark_incomplete(registry);
    Decoder::for_layer().check(registry, node, problems);
    let problem = Problem::error(Code::MissingField, node.span, format!("this {} needs an `id`", registry.noun()));
    problems.missing(&["id"], problem.help(format!("write {}(id: \"mod:name\", …)", registry.record())))
}
