//! The things that a scenario sets up but that happened in no run of a variant: the `never-happened` warnings.

use std::collections::{BTreeMap, BTreeSet};

use aggro_data::order::Gather;
use aggro_sim::encounter::{Cause, IdVec, KindId, ReactionSource, Role, Stimulus, Trigger};
use aggro_sim::fight::Reach;

use crate::play::Summary;
use crate::play::load::Variant;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Omission {
    NeverEngaged(String),
    /// The actor, and its ability.
    NeverUsed(String, String),
    /// The reaction as messages name it, its event, and how near it came.
    NeverFired(String, Stimulus, Reach),
    NeverReached(String),
    NeverStoppedCasting(String),
}

/// One run that was picked out with `--run` says little about what never happens, so it has none.
pub fn omissions(Variant { encounter, settings, .. }: &Variant, Summary { coverage, .. }: &Summary) -> Vec<Omission> {
    if settings.only_run.is_some() {
        return Vec::new();
    }
    let mut happened = BTreeMap::new();
    let mut note = |omission, did_happen: bool| *happened.entry(omission).or_insert(false) |= did_happen;
    let mut is_declared = IdVec::from(vec![false; encounter.kinds.len()]);
    let engaged_kinds = encounter.kinds.iter().zip(&coverage.kinds).filter(|(_, seen)| seen.engaged);
    let engaged_families: BTreeSet<_> = engaged_kinds.map(|(kind, _)| kind.family).gather();
    for (&(name, kind), &engaged) in encounter.declared.iter().zip(&coverage.engaged) {
        is_declared[kind] = true;
        // A creature is named only if another of its kind engaged. Otherwise the next loop gives one warning for
        // the whole kind.
        if engaged_families.contains(&name.family) {
            note(Omission::NeverEngaged(encounter.spell(name)), engaged);
        }
    }
    for (kind, seen) in encounter.kinds.iter().zip(&coverage.kinds) {
        let (name, is_member) = (&encounter.families[kind.family].name, matches!(kind.role, Role::Member { .. }));
        if is_member && !is_declared[kind.id] {
            continue;
        }
        note(Omission::NeverEngaged(name.clone()), is_member || seen.engaged);
        for (ability, &used) in kind.abilities.iter().zip(&seen.used).filter(|_| is_member || seen.engaged) {
            note(Omission::NeverUsed(name.clone(), encounter.ability_names[ability.name].clone()), used);
        }
        if seen.was_held_by_cast {
            note(Omission::NeverStoppedCasting(name.clone()), seen.walked_after_cast);
        }
    }
    for (line, &reached) in
        encounter.script.iter().zip(&coverage.lines).filter(|(line, _)| !matches!(line.trigger, Trigger::Recorded))
    {
        note(Omission::NeverReached(line.path.clone()), reached);
    }
    // The copies of a record may each have their own reaction, which share its name.
    let mut reactions = BTreeMap::new();
    for ((id, reaction), &reach) in encounter.reactions.iter_enumerated().zip(&coverage.reactions) {
        // A kind that never appeared has a warning of its own, or has `count: 0`.
        let is_absent = |kind: KindId| !is_declared[kind] && !coverage.kinds[kind].engaged;
        if reach > Reach::NoEvent || !matches!(reaction.source, ReactionSource::Kind(kind) if is_absent(kind)) {
            let nearest =
                reactions.entry((encounter.spell_cause(Cause::Reaction(id)), reaction.event)).or_insert(reach);
            *nearest = reach.max(*nearest);
        }
    }
    for ((name, event), reach) in reactions {
        note(Omission::NeverFired(name, event, reach), reach == Reach::Landed);
    }
    happened.into_iter().filter(|&(_, did_happen)| !did_happen).map(|(omission, _)| omission).collect()
}
