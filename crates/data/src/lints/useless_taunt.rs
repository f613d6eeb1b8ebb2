//! A taunt acts on a threat table, and only a creature with a profile has one.

use aggro_sim::encounter::Role;

use super::Subject;
use crate::diagnostic::{Code, Problem, Problems};

pub(super) fn check(subject: &Subject, problems: &mut Problems) {
    let Some(scenario) = &subject.scenario else { return };
    for aim in scenario.aims {
        let mut roles = aim.doers.iter().chain(&aim.recipients).map(|&kind| &scenario.encounter.kinds[kind].role);
        if let Some(taunt) = aim.effects.taunt
            && !aim.doers.is_empty()
            && !aim.recipients.is_empty()
            && !roles.any(|role| matches!(role, Role::Table(_)))
        {
            let problem = Problem::warning(
                Code::UselessTaunt,
                taunt.span,
                "this `taunt` reaches no creature that has a threat table",
            );
            problems.add(problem.label("it does nothing").help("aim it at a creature with a `profile`"));
        }
    }
}
