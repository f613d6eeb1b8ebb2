//! What opens a page: the verdicts and the findings.

use aggro_runner::play::{Summary, Verdict};
use aggro_sim::encounter::Encounter;
use maud::{Markup, html};

use super::estimate::Estimate;
use crate::words;

pub(crate) fn mark(is_good: bool, word: &str) -> Markup {
    html! { strong.mark.good[is_good].bad[!is_good] { (if is_good { "✓ " } else { "✗ " }) (word) } }
}

/// `remark` tells of a verdict's doubt and first failure.
pub(crate) fn table(encounter: &Encounter, summary: &Summary, remark: &dyn Fn(&Verdict) -> Markup) -> Markup {
    html! {
        table.figures.verdicts {
            @for (expectation, verdict) in encounter.expectations.iter().zip(&summary.expectations) {
                tr {
                    td { (mark(verdict.passed(), if verdict.passed() { "ok" } else { "FAIL" })) }
                    th scope="row" {
                        (words::title(expectation))
                        @if verdict.has_rate_to_tell() { p.note { (words::rate(verdict)) } }
                        (remark(verdict))
                    }
                    @if verdict.runs > 1 {
                        @let rate = Estimate::rate(verdict);
                        td { (rate.gauge(&[rate])) }
                    }
                }
            }
        }
    }
}

pub(crate) fn key() -> Markup {
    html! { p.note { "A dot is the share of runs, its bar the 95 % interval, and the green what " code { "in_runs" } " asks for." } }
}

pub(crate) fn findings(findings: &[String]) -> Markup {
    html! {
        @if !findings.is_empty() {
            h2 { "Findings" }
            ul.findings { @for finding in findings { li { (finding) } } }
        }
    }
}
