//! Errors and warnings on a page.

use aggro_data::{Diagnostic, Quotation};
use maud::{Markup, html};

use crate::words::plural;

/// Further ones start folded, so that they do not push the results off the screen.
const MOST_UNFOLDED: usize = 3;

/// Such as `1 error and 2 warnings`.
pub(crate) fn count(all: &[Diagnostic]) -> String {
    let errors = all.iter().filter(|it| it.is_error()).count();
    let counts = [(errors, "error"), (all.len() - errors, "warning")].into_iter().filter(|&(count, _)| count > 0);
    counts.map(|(count, noun)| plural(count as u64, noun)).collect::<Vec<_>>().join(" and ")
}

pub(crate) fn list(all: &[Diagnostic]) -> Markup {
    let (first, rest) = all.split_at(all.len().min(MOST_UNFOLDED));
    html! {
        @if !all.is_empty() {
            div.warnings {
                ul { @for diagnostic in first { (item(diagnostic)) } }
                @if !rest.is_empty() {
                    details { summary { "Further: " (count(rest)) } ul { @for diagnostic in rest { (item(diagnostic)) } } }
                }
            }
        }
    }
}

fn item(diagnostic: &Diagnostic) -> Markup {
    html! {
        li.error[diagnostic.is_error()] {
            span.code { (diagnostic.code.name()) } " " (diagnostic.message)
            @if let Some(at) = &diagnostic.at {
                " " span.place { (at) }
                @if diagnostic.is_error() { (source_line(&at.quotation())) }
            }
            @for advice in [&diagnostic.label, &diagnostic.help].into_iter().flatten() { p.note { (advice) } }
        }
    }
}

fn source_line(Quotation { text, part, line, .. }: &Quotation) -> Markup {
    let piece = |range| text.get(range).unwrap_or_default();
    html! {
        @if !text.is_empty() {
            pre.source { span.line { (line) } (piece(0..part.start)) mark { (piece(part.clone())) } (piece(part.end..text.len())) }
        }
    }
}
