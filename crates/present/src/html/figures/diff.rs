//! A diff: the changed fields, and each scenario before and after.

use aggro_runner::store::outline::Legend;
use aggro_runner::study::diff::{ChangedField, DiffResult, Impact};
use maud::{Markup, html};

use super::comparison::{Column, Showing, comparison};
use super::verdicts::mark;
use crate::html::link::{Moment, Replayable};
use crate::words;

/// How many expectations the change broke and mended. A change that changes nothing has not earned an "ok".
pub(crate) fn outcome(diffed: &DiffResult) -> Markup {
    let (broke, mended) = (diffed.turned(false), diffed.turned(true));
    html! {
        @if diffed.fields.is_empty() && diffed.changed.is_empty() {
            strong.mark.caution { "The change reaches nothing in these scenarios" }
        } @else {
            (mark(broke == 0, &format!("{} broke, and {mended} mended", words::plural(broke as u64, "expectation"))))
        }
    }
}

pub(crate) fn fields(fields: &[ChangedField]) -> Markup {
    html! {
        @if fields.is_empty() {
            p { "No field changes." }
        } @else {
            ul.changes {
                @for field in fields {
                    li {
                        code { (field.path) } " "
                        span { (words::former(&field.before)) " → " strong { (field.after.as_deref().unwrap_or("removed")) } }
                        @if let Some(place) = &field.set_at { " " span.place { (place) } }
                    }
                }
            }
        }
    }
}

/// `replayed_as` are the names under which the page's replay offers the two sides.
pub(crate) fn impact(impact: &Impact, replayed_as: &[String; 2], replayable: &Replayable) -> Markup {
    let Impact { before, after, contrast, variant, .. } = impact;
    let columns = [
        Column { name: "before", summary: before, contrast: None },
        Column { name: "after", summary: after, contrast: Some(contrast) },
    ];
    html! {
        @for divergence in &impact.divergences {
            @let who = Some(divergence.subject.as_str()).filter(|who| !who.is_empty());
            @let moment = Moment { variant: &replayed_as[1], run: variant.runs.start, millis: divergence.millis, who };
            p { (replayable.link(moment, &words::divergence(divergence, "before,"))) }
        }
        @if let Some(sentence) = words::other_endings(impact) { p { (sentence) } }
        (comparison(&columns, &Legend::of(&variant.encounter), Showing::BeforeAndAfter))
    }
}
