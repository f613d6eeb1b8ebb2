//! The measures of a run or a batch, and its variants side by side.

use aggro_runner::play::load::Variant;
use aggro_runner::play::{Batch, Contrast, Summary, Values};
use aggro_runner::store::outline::Legend;
use maud::{Markup, html};

use super::estimate::{Estimate, Question};
use super::histogram::Bins;
use crate::words;

pub(crate) fn section(variants: &[Variant], batch: &Batch) -> Markup {
    let mut questions = Question::all(&batch.summaries);
    // An overview has a figure for everything that might have happened.
    questions.retain(|question| {
        let tells = |summary: &Summary| {
            summary.figures.is_empty() || question.answer(summary).is_some_and(|it| it.value != 0.0)
        };
        if question.is_rate { variants.len() > 1 } else { batch.summaries.iter().any(tells) }
    });
    let spreads: Vec<_> = questions.iter().flat_map(|question| histograms(question, variants, batch)).collect();
    html! {
        @if !questions.is_empty() {
            h2 { (if variants.len() > 1 { "Side by side" } else { "Measures" }) }
            @if batch.summaries[0].runs > 1 {
                p.note {
                    "Rates and means of " (words::plural(batch.summaries[0].runs, "run")) ", with their 95 % intervals."
                    @if variants.len() > 1 { " In bold, a change from the first variant on the same dice that is more than noise." }
                }
            }
            (side_by_side(&questions, variants, batch))
        }
        @if !spreads.is_empty() {
            h2 { "Spread over the runs" }
            p.note { "The dashed line is the mean." }
            @if variants.len() > 1 {
                @for spread in spreads { div.plots { (spread) } }
            } @else {
                div.plots { @for spread in spreads { (spread) } }
            }
        }
    }
}

fn side_by_side(questions: &[Question], variants: &[Variant], batch: &Batch) -> Markup {
    html! {
        div.wide { table.figures {
            @if variants.len() > 1 { tr { td {} @for variant in variants { th scope="col" { (variant.name) } } } }
            @for question in questions {
                @let peers: Vec<_> = batch.summaries.iter().filter_map(|summary| question.answer(summary)).collect();
                tr {
                    th scope="row" { (question.name) }
                    @for (index, summary) in batch.summaries.iter().enumerate() {
                        @let contrast = index.checked_sub(1).and_then(|index| batch.contrasts.get(index));
                        td { (cell(question, summary, contrast, &peers)) }
                    }
                }
            }
        } }
    }
}

/// An answer, its change if that is more than noise, and its place among its peers.
pub(super) fn cell(question: &Question, summary: &Summary, contrast: Option<&Contrast>, peers: &[Estimate]) -> Markup {
    let Some(estimate) = question.answer(summary) else {
        return html! { span.note { (if question.is_rate { "not judged" } else { "none" }) } };
    };
    let change = contrast.and_then(|Contrast { expectations, measures, .. }| {
        let (pairings, scale) = if question.is_rate { (expectations, 100.0) } else { (measures, 1.0) };
        words::change(&pairings.iter().find(|pairing| pairing.name == question.name)?.difference, scale)
    });
    html! {
        (estimate.signed())
        @if let Some(change) = change { " " strong { (change) @if question.is_rate { " points" } } }
        @if estimate.runs < summary.runs {
            span.note { " in " (words::grouped(estimate.runs)) " of " (words::plural(summary.runs, "run")) }
        } @else if summary.runs > 1 && estimate.interval.low == estimate.interval.high {
            span.note { " in all " (words::plural(summary.runs, "run")) }
        }
        @if summary.runs > 1 && peers.len() > 1 { (estimate.gauge(peers)) }
    }
}

/// One for each variant; `None` if no variant's values differ.
fn histograms(question: &Question, variants: &[Variant], batch: &Batch) -> Option<Markup> {
    let pairs = variants.iter().zip(&batch.summaries).filter(|_| !question.is_rate);
    let pairs = pairs.filter_map(|(variant, summary)| Some((variant, summary.values(&question.name)?)));
    let (owners, all): (Vec<_>, Vec<_>) = pairs.filter(|(_, values)| values.mean.count > 0).unzip();
    all.iter().find(|values| values.counts().nth(1).is_some())?;
    let bins = Bins::of(&all);
    Some(html! {
        @for (variant, values) in owners.iter().zip(all) {
            @let spread = spread(values);
            figure {
                figcaption { strong { (question.name) } @if variants.len() > 1 { ", " (variant.name) } p.note { (spread) } }
                (bins.draw(values, question.unit(&Legend::of(&variant.encounter)), &format!("{}: {spread}", question.name)))
            }
        }
    })
}

fn spread(values: &Values) -> String {
    let [low, median, high] =
        [5, 50, 95].map(|percent| values.percentile(percent).map_or_else(String::new, words::rounded));
    format!("median {median}, 90 % within {low} to {high}")
}
