//! `aggro tune`.

pub(super) mod fixes;
mod left_out;
mod ranges;
mod saved;

pub use fixes::present as present_fixes;
pub use ranges::present;

use aggro_data::{Code, Diagnostic};
use aggro_runner::play::load::Variant;
use aggro_runner::study::tune::Point;
use maud::{Markup, html};

use crate::html::figures::verdicts::Verdicts;
use crate::words::caveats::Caveats;

/// What the loads and the runs of a point's `variants` warn of.
fn caveats(variants: &[Variant], point: &Point) -> Vec<Diagnostic> {
    match variants {
        [only] => Caveats::of_variant(only, point.summary()),
        [first, ..] => Caveats::of_variants(&first.file, variants.iter().zip(&point.summaries)),
        [] => Vec::new(),
    }
}

/// A point's verdicts in each of its `variants`, for a page.
fn verdicts(variants: &[Variant], point: &Point) -> Markup {
    html! {
        @for (variant, summary) in variants.iter().zip(&point.summaries) {
            @if variants.len() > 1 { h3 { (variant.name) } }
            (Verdicts { variant, summary, saved: None, replayable: None }.markup())
        }
    }
}

/// `what` is the value that passes only just.
fn near_the_edge(what: &str) -> Diagnostic {
    let message = format!("{what} is at the edge: nothing that was tried would pass on other dice 19 times in 20");
    Diagnostic::warning(Code::NearTheEdge, None, message).help("search a wider range, raise `runs`, or ease `in_runs`")
}
