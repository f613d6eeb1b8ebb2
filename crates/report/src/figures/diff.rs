//! A diff: the changed fields, and each scenario before and after.

use aggro_runner::internal::diff::{ChangedField, Effect};
use aggro_runner::internal::outline::Legend;
use maud::{Markup, html};

use super::Words;
use super::batch::cell;
use super::estimate::Question;
use super::verdicts::mark;

/// How many expectations the change broke and mended.
pub fn outcome<'a>(effects: impl Iterator<Item = &'a Effect> + Clone) -> Markup {
    let [broke, mended] =
        [false, true].map(|passes_now| effects.clone().flat_map(|effect| effect.turned(passes_now)).count());
    html! {
        p.lead {
            (mark(broke == 0, if broke == 0 { "ok" } else { "FAIL" }))
            " Expectations broken: " (broke) ". Mended: " (mended) "."
        }
    }
}

/// `before` words what a field held.
pub fn fields(fields: &[ChangedField], before: impl Fn(&ChangedField) -> String) -> Markup {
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
                        td { (before(field)) }
                        td { (field.after.as_deref().unwrap_or("removed")) }
                        td { @if let Some(place) = &field.set_at { (place) } }
                    }
                }
            }
        }
    }
}

pub fn effect(title: &str, effect: &Effect, divergences: &[String], words: Words) -> Markup {
    let Effect { before, after, contrast, .. } = effect;
    html! {
        h2 { (title) }
        @for divergence in divergences { p { (divergence) } }
        @if after.runs > 1 {
            p.note { "Rates and means, with their 95 % intervals. In bold, a change on the same dice that is more than noise." }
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
                        (question.caption(&Legend::of(&effect.variant.encounter)))
                    }
                    td { (cell(&question, before, None, &peers, words)) }
                    td { (cell(&question, after, Some(contrast), &peers, words)) }
                }
            }
        }
    }
}
