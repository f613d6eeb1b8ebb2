//! How each measure is spread over the runs of a batch.

use aggro_runner::play::load::Variant;
use aggro_runner::play::{Summary, Values};
use aggro_runner::store::outline::Legend;
use maud::{Markup, html};

use super::estimate::Question;
use super::histogram::Bins;
use crate::words;

pub(crate) fn spreads(variants: &[Variant], summaries: &[Summary]) -> Markup {
    let questions = Question::all(summaries);
    let all: Vec<_> = questions.iter().flat_map(|question| histograms(question, variants, summaries)).collect();
    html! {
        @if !all.is_empty() {
            p.note { "The dashed line is the mean." }
            @if variants.len() > 1 {
                @for of_one_measure in all { div.plots { (of_one_measure) } }
            } @else {
                div.plots { @for histogram in all { (histogram) } }
            }
        }
    }
}

/// One for each variant; `None` if no variant's values differ.
fn histograms(question: &Question, variants: &[Variant], summaries: &[Summary]) -> Option<Markup> {
    let pairs = variants.iter().zip(summaries).filter(|_| !question.is_rate);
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
