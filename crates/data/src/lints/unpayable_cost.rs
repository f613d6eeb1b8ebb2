//! An ability whose cost is more than its var can ever hold is never used (V4).

use std::collections::BTreeSet;

use aggro_sim::encounter::{Effect, Encounter, VarId};
use aggro_sim::expr::{Number, Operator};

use super::Subject;
use crate::diagnostic::{Code, Problem, Problems};
use crate::order::Gather;

pub(super) fn check(subject: &Subject, problems: &mut Problems) {
    let Some(scenario) = subject.scenario.as_ref().filter(|scenario| !scenario.encounter.var_names.is_empty()) else {
        return;
    };
    let (encounter, raised) = (scenario.encounter, raised_vars(scenario.encounter));
    for (kind, draft) in encounter.kinds.iter().zip(&scenario.cast.drafts) {
        for (ability, (name, written)) in kind.abilities.iter().zip(draft.record.does.iter()) {
            for (cost, (var_name, amount)) in ability.costs().iter().zip(written.cost.iter()) {
                let Some(var) = encounter.vars.iter().chain(&kind.vars).find(|var| var.id == cost.var) else {
                    continue;
                };
                let can_rise = var.per_sec > Number::ZERO || raised.contains(&var.id);
                let (most, why, help) = match can_rise {
                    true => (var.max, "its `max` is", "lower the cost, or raise the var's `max`"),
                    false => (
                        var.start.max(),
                        "nothing raises it, and it starts at",
                        "lower the cost, or give the var a higher `start` or a `per_sec`",
                    ),
                };
                if most.apply(Operator::Subtract, cost.amount) < var.min {
                    let message = format!("`{}` can never pay {} `{}`", name.value, cost.amount, var_name.value);
                    let floor =
                        if var.min == Number::ZERO { String::new() } else { format!(", with a `min` of {}", var.min) };
                    problems.add(
                        Problem::warning(Code::UnpayableCost, amount.span, message)
                            .label(format!("{why} {most}{floor}"))
                            .help(help),
                    );
                }
            }
        }
    }
}

/// The vars that an effect or a negative cost may raise.
fn raised_vars(encounter: &Encounter) -> BTreeSet<VarId> {
    let changed = encounter.all_effects().filter_map(|effect| match effect {
        Effect::Var(change) | Effect::ScenarioVar(change) => Some(change.var),
        _ => None,
    });
    let costs = encounter.kinds.iter().flat_map(|kind| &kind.abilities).flat_map(|ability| ability.costs());
    changed.chain(costs.filter(|cost| cost.amount < Number::ZERO).map(|cost| cost.var)).gather()
}
