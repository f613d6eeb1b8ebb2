//! A tuning: its answer, and the points that were tried.

use aggro_runner::store::outline::Legend;
use aggro_runner::study::tune::Tuning;
use aggro_sim::encounter::Encounter;
use maud::{Markup, html};

use super::curves::{Found, curves};
use super::estimate::Question;
use super::points::{Point, Points};
use super::verdicts;

const MAX_POINTS: usize = 2500;

/// `sentences` tell the outcome, and lead up to the verdicts of the answer or of the closest point.
pub(crate) fn section(tuning: &Tuning, encounter: &Encounter, sentences: Markup) -> Markup {
    let questions = Question::all(tuning.tried.iter().map(|point| point.summary()));
    let tried = tuning.tried.iter().step_by(tuning.tried.len().div_ceil(MAX_POINTS).max(1));
    let points: Vec<_> = tried.map(|point| Point::new(&point.values, point.summary(), &questions)).collect();
    let paths = tuning.goal.space.axes.iter().map(|axis| axis.path.as_str()).collect();
    let all = Points { paths, questions: &questions, points: &points, legend: &Legend::of(encounter) };
    let found = Found {
        ranges: tuning.ranges.iter().filter_map(|(low, high)| low.parse().ok().zip(high.parse().ok())).collect(),
        answer: tuning.answer.as_ref().and_then(|answer| answer.point.values[0].parse().ok()),
    };
    let closest = tuning.closest.map(|index| tuning.tried[index].summary());
    html! {
        h2 { (verdicts::mark(tuning.answer.is_some(), if tuning.answer.is_some() { "Found" } else { "Not found" })) }
        (sentences)
        @if let Some(summary) = tuning.answer.as_ref().map(|answer| answer.point.summary()).or(closest) {
            (verdicts::table(encounter, summary, &|_| html! {}))
        }
        @if points.len() < tuning.tried.len() {
            p { "This page shows " (points.len()) " of the " (tuning.tried.len()) " points that were tried, evenly spaced." }
        }
        @if tuning.goal.space.axes.len() == 1 {
            @if tuning.answer.is_some() {
                p.note { "Below, the bar on the axis is where every expectation is met, and the dashed line is the answer." }
            }
            (curves(&all, &found))
            (all.folded_table())
        } @else {
            h2 { "Tried" }
            (all.table())
        }
    }
}
