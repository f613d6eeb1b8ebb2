//! The findings of a batch, each with a link to the first run that has it.

use std::cell::LazyCell;

use aggro_runner::observe::origins::Origins;
use aggro_runner::play::Summary;
use aggro_runner::play::load::Variant;
use aggro_runner::play::mishaps::{Incidence, Mishap};
use aggro_sim::finding::Finding;
use maud::{Markup, html};

use crate::html::link::{Moment, Replayable};
use crate::words::findings::{WordedFinding, finding};
use crate::words::{self, grouped, plural};

/// Each finding, with the number of the first run that has it and how many do.
pub(crate) fn of(summary: &Summary) -> impl Iterator<Item = (&Finding, u64, u64)> {
    summary.mishaps.iter().filter_map(|Incidence { runs, first_run, first }| match first {
        Mishap::Finding(found) => Some((found, *first_run, *runs)),
        _ => None,
    })
}

pub(crate) fn list<'a>(
    played: impl ExactSizeIterator<Item = (&'a Variant, &'a Summary)>,
    replayable: &Replayable,
) -> Markup {
    let (names_variants, mut items) = (played.len() > 1, Vec::new());
    for (variant @ Variant { name, encounter, .. }, summary) in played {
        let origins = LazyCell::new(|| Origins::of(variant));
        for (found, run, runs) in of(summary) {
            let WordedFinding { subject, what, advice } = finding(&found.symptom, encounter, &origins);
            let moment = Moment { variant: name, run, millis: encounter.millis(found.at), who: Some(&subject) };
            let of_run = if summary.runs > 1 { format!(" in run {run}") } else { String::new() };
            let when = format!("At {} s{of_run}", words::time(found.at, encounter));
            items.push(html! {
                li {
                    @if names_variants { strong { (name) } ": " }
                    (replayable.link(moment, &when)) ", " (what)
                    @if summary.runs > 1 { " " span.note { "In " (grouped(runs)) " of " (plural(summary.runs, "run")) "." } }
                    p.note { (advice) }
                }
            });
        }
    }
    html! { @if !items.is_empty() { ul.findings { @for item in items { (item) } } } }
}
