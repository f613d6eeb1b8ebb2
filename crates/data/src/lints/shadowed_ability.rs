//! An ability is never reached if an earlier one is always ready, and has a recipient whenever it does.

use aggro_rules::units::Ticks;
use aggro_sim::encounter::{Ability, Candidates, Selector};

use super::Subject;
use crate::diagnostic::{Code, Problem, Problems};

pub(super) fn check(subject: &Subject, problems: &mut Problems) {
    let Some(scenario) = &subject.scenario else { return };
    for (kind, draft) in scenario.encounter.kinds.iter().zip(&scenario.cast.drafts) {
        let mut always_ready: Vec<&Ability> = Vec::new();
        for (later, (name, _)) in kind.abilities.iter().zip(draft.record.does.iter()) {
            if let Some(earlier) = always_ready.iter().find(|earlier| !later.has_own_timer && covers(earlier, later)) {
                let earlier = &scenario.encounter.ability_names[earlier.name];
                let message =
                    format!("`{}` is never used, because `{earlier}` comes first and is always ready", name.value);
                let help = format!("put it before `{earlier}`, or give `{earlier}` a `cooldown` or a `when`");
                problems.add(Problem::warning(Code::ShadowedAbility, name.span, message).help(help));
            }
            if is_always_ready(later) {
                always_ready.push(later);
            }
        }
    }
}

/// Even a cooldown that is shorter than the ability takes will not do: a stun ends being busy, and it stands.
fn is_always_ready(ability: &Ability) -> bool {
    ability.guard.is_none()
        && ability.limits.is_none()
        && ability.token.is_none()
        && ability.cooldown.max() == Ticks::ZERO
}

fn covers(earlier: &Ability, later: &Ability) -> bool {
    let includes = match (&earlier.on, &later.on) {
        (Selector::Own | Selector::Among(_, Candidates::Allies), _) if !earlier.effects.revives() => return true,
        (Selector::Among(_, Candidates::Enemies), Selector::Target) => true,
        (Selector::Among(_, one), Selector::Among(_, other)) => one == other,
        (Selector::Actor(one), Selector::Actor(other)) => one == other,
        (Selector::Target, Selector::Target) | (Selector::Own, Selector::Own) => true,
        _ => false,
    };
    includes
        && earlier.range >= later.range
        && earlier.arc.covers(&later.arc)
        && earlier.effects.revives() == later.effects.revives()
}
