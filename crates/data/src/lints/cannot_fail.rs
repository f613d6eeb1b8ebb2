//! An expectation that passes whatever happens says nothing about the fight.

use aggro_rules::units::Ratio;
use aggro_sim::encounter::Test;
use aggro_sim::expr::Cond;
use aggro_sim::judge::Prospect;

use super::Subject;
use crate::diagnostic::{Code, Problem, Problems};

pub(super) fn check(subject: &Subject, problems: &mut Problems) {
    let Some(scenario) = &subject.scenario else { return };
    let prospect = Prospect::of(scenario.encounter);
    for (expectation, record) in scenario.encounter.expectations.iter().zip(scenario.expectations) {
        let (Test::Always(condition)
        | Test::Eventually(condition)
        | Test::AtEnd(condition)
        | Test::After { then: condition, .. }) = &expectation.test;
        let texts = [&record.then, &record.that, &record.at_end, &record.always, &record.never, &record.eventually];
        let Some(text) = texts.into_iter().flatten().next() else { continue };
        let (span, help) = if (expectation.in_runs.min(), expectation.in_runs.max()) == (Ratio::ZERO, Ratio::ONE) {
            (record.in_runs.min.span, "every share of the runs is 0 or more; for none of them, write `in_runs: (0, 0)`")
        } else if prospect.fixed_truth(condition) == Some(true) && !is_plain(condition) {
            (text.span, "what it compares can never be otherwise; look at the direction and the number")
        } else {
            continue;
        };
        // A share that is compared with 50 has a warning of its own, which says more.
        if !problems.has_any_within(span, Code::ShareAboveOne) {
            problems.add(Problem::warning(Code::CannotFail, span, "this expectation cannot fail").help(help));
        }
    }
}

/// A bare `true` or `false` misleads nobody.
fn is_plain(condition: &Cond) -> bool {
    match condition {
        Cond::Not(inner) => is_plain(inner),
        other => matches!(other, Cond::Const(_)),
    }
}
