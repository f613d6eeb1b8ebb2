//! The things that a scenario sets up but that happened in no run of a variant: the `never-happened` warnings.

use std::collections::BTreeMap;

use aggro_sim::encounter::{IdVec, Role, Trigger};

use crate::play::Summary;
use crate::play::load::Variant;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Omission {
    NeverEngaged(String),
    /// The actor, and its ability.
    NeverUsed(String, String),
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
    for (&(name, kind), &engaged) in encounter.declared.iter().zip(&coverage.engaged) {
        is_declared[kind] = true;
        // A creature is named only if another of its kind engaged. Otherwise the next loop gives one warning for
        // the whole kind.
        if coverage.kinds[kind].engaged {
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
        note(Omission::NeverReached(line.name.clone()), reached);
    }
    happened.into_iter().filter(|&(_, did_happen)| !did_happen).map(|(omission, _)| omission).collect()
}
