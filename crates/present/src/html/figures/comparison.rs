//! Rates and means side by side. Each figure names its own column, so that they can wrap on a narrow page.

use aggro_runner::play::{Contrast, Pairing, Summary};
use aggro_runner::store::outline::Legend;
use maud::{Markup, html};

use super::estimate::{Estimate, Question};
use super::verdicts::mark;
use crate::words;

pub(crate) struct Column<'a> {
    pub name: &'a str,
    pub summary: &'a Summary,
    /// Against the first column.
    pub contrast: Option<&'a Contrast>,
}

/// Which questions a comparison shows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Showing {
    Measures,
    All,
    /// All of them, and for two columns which expectations broke or were mended.
    BeforeAndAfter,
}

pub(crate) fn comparison(columns: &[Column], legend: &Legend, showing: Showing) -> Markup {
    let summaries = || columns.iter().map(|column| column.summary);
    let mut questions = Question::all(summaries());
    // An overview has a figure for everything that might have happened.
    let tells = |question: &Question, summary: &Summary| {
        summary.figures.is_empty() || question.answer(summary).is_some_and(|it| it.value != 0.0)
    };
    questions.retain(|it| if it.is_rate { showing != Showing::Measures } else { summaries().any(|of| tells(it, of)) });
    let (least, most) = summaries().fold((u64::MAX, 0), |(least, most), it| (least.min(it.runs), most.max(it.runs)));
    html! {
        @if !questions.is_empty() {
            @if most > 1 {
                p.note {
                    "Over " (words::range_of_runs(least, most)) ", with 95 % intervals in brackets."
                    @if columns.iter().any(|it| it.contrast.is_some()) {
                        " In bold, a change from " (columns[0].name) " on the same dice that is more than noise."
                    }
                }
            }
            div.compare.single[columns.len() == 1] {
                @for question in &questions { (row(question, columns, legend, showing)) }
            }
        }
    }
}

fn row(question: &Question, columns: &[Column], legend: &Legend, showing: Showing) -> Markup {
    let peers: Vec<_> = columns.iter().filter_map(|column| question.answer(column.summary)).collect();
    html! {
        div.question data-name=(question.name) {
            div.ask {
                @if let (Showing::BeforeAndAfter, [old, new]) = (showing, &peers[..]) {
                    @if old.misses() != new.misses() { (mark(old.misses(), if old.misses() { "MENDED" } else { "BROKE" })) " " }
                }
                (question.caption(legend))
            }
            div.cells {
                @for column in columns {
                    div.cell {
                        @if columns.len() > 1 { span.of { (column.name) } " " }
                        (cell(question, column, &peers))
                    }
                }
            }
        }
    }
}

/// An answer, its change if that is more than noise, and its place among its peers.
fn cell(question: &Question, Column { summary, contrast, .. }: &Column, peers: &[Estimate]) -> Markup {
    let pairing = contrast.and_then(|Contrast { expectations, measures, .. }| {
        if question.is_rate { expectations } else { measures }.iter().find(|pairing| pairing.name == question.name)
    });
    let estimate = question.answer(summary);
    html! {
        @match estimate {
            None => span.note { (if question.is_rate { "not judged" } else { "none" }) },
            Some(estimate) => {
                span.value.bad[estimate.misses()] { (estimate.signed()) }
                @if estimate.runs < summary.runs {
                    span.note { " in " (words::grouped(estimate.runs)) " of " (words::plural(summary.runs, "run")) }
                } @else if summary.runs > 1 && estimate.interval.low == estimate.interval.high {
                    span.note { " in all " (words::plural(summary.runs, "run")) }
                }
                @if estimate.is_in_doubt { p.caution { "too close to call" } }
            }
        }
        @if let Some(pairing) = pairing { (changes(pairing, question.is_rate)) }
        @if let Some(estimate) = estimate.filter(|_| summary.runs > 1 && peers.len() > 1) { (estimate.gauge(peers)) }
    }
}

fn changes(pairing: &Pairing, is_rate: bool) -> Markup {
    html! {
        @if let Some(change) = words::change(&pairing.difference, if is_rate { 100.0 } else { 1.0 }) {
            p.change {
                strong { (change) @if is_rate { " points" } }
                @if let Some(scope) = words::scope_of_change(pairing) { " " span.note { (scope) } }
            }
        }
        @if let Some(change) = words::change_of_presence(pairing) { p.change { strong { (change) } } }
    }
}
