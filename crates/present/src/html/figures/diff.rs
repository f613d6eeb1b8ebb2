//! A diff: the changed fields, and each scenario before and after.

use aggro_runner::store::outline::Legend;
use aggro_runner::study::diff::{ChangedField, DiffResult, Impact};
use maud::{Markup, html};

use super::batch::cell;
use super::estimate::Question;
use super::verdicts::mark;
use crate::words;

/// How many expectations the change broke and mended.
pub(crate) fn outcome(diffed: &DiffResult) -> Markup {
    let (broke, mended) = (diffed.turned(false), diffed.turned(true));
    html! {
        p.lead {
            (mark(broke == 0, if broke == 0 { "ok" } else { "FAIL" }))
            " Expectations broken: " (broke) ". Mended: " (mended) "."
        }
    }
}

pub(crate) fn fields(fields: &[ChangedField]) -> Markup {
    html! {
        h2 { "Changed fields" }
        @if fields.is_empty() {
            p { "No field changes." }
        } @else {
            table.figures {
                tr { @for heading in ["field", "before", "after", "set at"] { th scope="col" { (heading) } } }
                @for field in fields {
                    tr {
                        th scope="row" { code { (field.path) } }
                        td { (words::former(&field.before)) }
                        td { (field.after.as_deref().unwrap_or("removed")) }
                        td { @if let Some(place) = &field.set_at { (place) } }
                    }
                }
            }
        }
    }
}

pub(crate) fn impact(title: &str, impact: &Impact) -> Markup {
    let Impact { before, after, contrast, .. } = impact;
    html! {
        h2 { (title) }
        @for divergence in &impact.divergences { p { (words::divergence(divergence, "before,")) } }
        @if let Some(sentence) = words::other_endings(impact) { p { (sentence) } }
        @if after.runs > 1 {
            p.note { "Rates and means of " (words::plural(after.runs, "run")) ", with their 95 % intervals. In bold, a change on the same dice that is more than noise." }
        }
        table.figures {
            tr { td {} th scope="col" { "before" } th scope="col" { "after" } }
            @for question in Question::all([before, after]) {
                @let peers: Vec<_> = [before, after].into_iter().filter_map(|summary| question.answer(summary)).collect();
                tr {
                    th scope="row" {
                        @if let [old, new] = peers[..] {
                            @if old.misses() != new.misses() { (mark(old.misses(), if old.misses() { "MENDED" } else { "BROKE" })) " " }
                        }
                        (question.caption(&Legend::of(&impact.variant.encounter)))
                    }
                    td { (cell(&question, before, None, &peers)) }
                    td { (cell(&question, after, Some(contrast), &peers)) }
                }
            }
        }
    }
}
