//! The verdicts of a variant's expectations.

use aggro_runner::play::load::Variant;
use aggro_runner::play::{Summary, Verdict};
use aggro_sim::encounter::Expectation;
use maud::{Markup, html};

use super::estimate::Estimate;
use crate::html::link::{Moment, Replayable};
use crate::words::{self, playback};

pub(crate) fn mark(is_good: bool, word: &str) -> Markup {
    html! { strong.mark.good[is_good].bad[!is_good] { (if is_good { "✓ " } else { "✗ " }) (word) } }
}

/// The verdicts of all the summaries in one line.
pub(crate) fn headline<'a>(summaries: impl IntoIterator<Item = &'a Summary>) -> Markup {
    let verdicts: Vec<_> = summaries.into_iter().flat_map(|summary| &summary.expectations).collect();
    let (failed, in_doubt) =
        (verdicts.iter().filter(|it| !it.passed()).count(), verdicts.iter().filter(|it| it.is_in_doubt()).count());
    html! {
        @match (verdicts.len(), failed) {
            (0, _) => strong.mark { "There is no expectation to judge" },
            (_, 0) => (mark(true, "Every expectation is met")),
            (1, _) => (mark(false, "The expectation fails")),
            (all, 1) => (mark(false, &format!("1 of {all} expectations fails"))),
            (all, _) => (mark(false, &format!("{failed} of {all} expectations fail"))),
        }
        @if in_doubt > 0 { " " strong.caution { (in_doubt) (if in_doubt == 1 { " is" } else { " are" }) " too close to call" } }
    }
}

pub(crate) struct Verdicts<'a> {
    pub variant: &'a Variant,
    pub summary: &'a Summary,
    /// The same runs with the values that the files have, if `summary` is of others.
    pub saved: Option<&'a Summary>,
    /// `None` to say nothing of single runs.
    pub replayable: Option<&'a Replayable>,
}

impl Verdicts<'_> {
    /// It also says how well the runs agree with a recording.
    pub(crate) fn markup(&self) -> Markup {
        let Self { variant, summary, .. } = *self;
        html! {
            @if !summary.expectations.is_empty() {
                ul.verdicts {
                    @for (expectation, verdict) in variant.encounter.expectations.iter().zip(&summary.expectations) {
                        (self.row(expectation, verdict))
                    }
                }
            }
            @if let Some(sentence) = playback::agreement(summary) { p { (sentence) " " (self.first_mismatch()) } }
        }
    }

    fn row(&self, expectation: &Expectation, verdict: &Verdict) -> Markup {
        let figure = |it: &Verdict| match it.runs {
            1 => if it.held == 1 { "held" } else { "failed" }.to_owned(),
            _ => words::percent(it.rate()),
        };
        html! {
            li.verdict.failed[!verdict.passed()] data-name=(verdict.name) {
                (mark(verdict.passed(), if verdict.passed() { "ok" } else { "FAIL" }))
                div.ask {
                    @if expectation.is_named { strong { (expectation.name) } " " }
                    code { (expectation.text) }
                    @if verdict.has_rate_to_tell() { p.note { (words::rate(verdict)) } }
                    @if verdict.is_in_doubt() { p.caution { (words::IN_DOUBT) } }
                    (self.first_failure(verdict))
                }
                div.rate {
                    @if let Some(saved) = self.saved.and_then(|saved| saved.verdict(&verdict.name)) {
                        span.before title="With the values that the files have" { (figure(saved)) " → " }
                    }
                    @if verdict.runs > 1 || self.saved.is_some() { strong { (figure(verdict)) } }
                    @if verdict.runs > 1 { @let rate = Estimate::rate(verdict); (rate.gauge(&[rate])) }
                }
            }
        }
    }

    fn first_failure(&self, verdict: &Verdict) -> Markup {
        let (Some((run, failure)), Some(replayable)) = (verdict.failure_to_tell(), self.replayable) else {
            return html! {};
        };
        let Variant { name, encounter, .. } = self.variant;
        let how = words::failed(failure, encounter);
        let text = if verdict.runs == 1 { format!("failed {how}") } else { format!("first failure: run {run} {how}") };
        let moment = Moment { variant: name, run, millis: encounter.millis(failure.at), who: None };
        html! { p.failure { (replayable.link(moment, &text)) } }
    }

    fn first_mismatch(&self) -> Markup {
        let Variant { name, encounter, runs, .. } = self.variant;
        let (Some(mismatch), Some(replayable)) = (self.summary.playback.first_mismatch, self.replayable) else {
            return html! {};
        };
        let who = mismatch.creature.map(|creature| encounter.spell(creature));
        let moment =
            Moment { variant: name, run: runs.start, millis: encounter.millis(mismatch.at), who: who.as_deref() };
        replayable.link(moment, &playback::mismatch(mismatch, encounter))
    }
}

pub(crate) fn key() -> Markup {
    html! { p.note { "A dot is the share of runs, its bar the 95 % interval, and the green what " code { "in_runs" } " asks for." } }
}
