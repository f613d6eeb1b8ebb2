//! A share of one run is 0 or 1, so `in_runs` cannot do its job.

use super::Subject;
use crate::diagnostic::{Code, Problem, Problems};

pub(super) fn check(subject: &Subject, problems: &mut Problems) {
    let Some(scenario) = subject.scenario.as_ref().filter(|scenario| scenario.encounter.runs == 1) else { return };
    for share in scenario.record.expect.iter().map(|expectation| expectation.in_runs.min) {
        if !share.span.is_built_in() {
            let problem = Problem::warning(
                Code::InRunsOfOne,
                share.span,
                "`in_runs` is a share of the runs, and there is only one",
            );
            problems.add(problem.help("add `runs: 1000` to the scenario"));
        }
    }
}
