//! What can be checked in a tag or an archetype without a scenario to resolve its names in.

use crate::catalog::Catalog;
use crate::decode::Decoder;
use crate::diagnostic::Problems;
use crate::expr::Checker;
use crate::inheritance::resolve_like;
use crate::schema::{Actor, Effects, Selector, Text};

pub(crate) fn check_records(catalog: &Catalog, decoder: &Decoder, problems: &mut Problems) {
    let actors = || catalog.archetypes.iter().map(|archetype| &archetype.actor);
    let check_effects = |effects: &Effects, problems: &mut Problems| {
        for effects in effects.with_sequels() {
            effects.then.iter().for_each(|then| check_action([&then.when], then.on.as_deref(), problems));
            if let Some(raw) = effects.spawn {
                let spawned = resolve_like(catalog.registries, &decoder.tree(raw), problems);
                decoder.leniently(|| decoder.decode_copy::<Actor>(&spawned, "spawn", 1, problems));
            }
        }
    };
    for (_, ability) in actors().flat_map(|actor| actor.does.iter()) {
        check_action([&ability.when, &ability.requires, &ability.lands_if], ability.on.as_deref(), problems);
        check_effects(&ability.effects, problems);
    }
    for (_, reaction) in
        actors().map(|actor| &actor.upon).chain(catalog.tags.values().map(|tag| &tag.upon)).flat_map(|upon| upon.iter())
    {
        check_action([&reaction.when], reaction.on.as_deref(), problems);
        check_effects(&reaction.effects, problems);
    }
    actors().for_each(|actor| check_action([], actor.focus.as_deref(), problems));
    catalog.tags.values().for_each(|tag| check_action([&tag.lasts_while], None, problems));
}

/// Checks the syntax of these conditions, and of the expressions in a selector.
fn check_action<const N: usize>(conditions: [&Option<Text>; N], on: Option<&Selector>, problems: &mut Problems) {
    conditions.into_iter().flatten().for_each(|condition| Checker::check_syntax(condition, problems));
    match on {
        Some(Selector::Record(ranked)) => check_action([&ranked.r#where, &ranked.by], None, problems),
        Some(Selector::List(parts)) => parts.iter().for_each(|part| check_action([], Some(part), problems)),
        Some(Selector::Words(_)) | None => {}
    }
}
