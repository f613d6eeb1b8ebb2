//! A line that says when, but not what.

use super::Subject;
use crate::diagnostic::{Code, Problem, Problems};

pub(super) fn check(subject: &Subject, problems: &mut Problems) {
    let Some(scenario) = &subject.scenario else { return };
    let written = scenario.record.lines().filter(|line| line.enabled);
    for (line, effects) in written.zip(scenario.encounter.script.iter().map(|line| &line.effects)) {
        if effects.is_empty() {
            let problem = Problem::warning(Code::NoEffect, line.span, "this line has no effect");
            problems.add(problem.help("give it one, such as `damage: 10`, or write `enabled: false`"));
        }
    }
}
