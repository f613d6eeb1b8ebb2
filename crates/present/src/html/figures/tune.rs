//! The points that a tuning tried.

use aggro_runner::store::outline::Legend;
use aggro_runner::study::tune::Tuning;
use maud::html;

use super::curves::{Found, curves};
use super::estimate::Question;
use super::points::{Point, Points};
use crate::page::Section;

const MAX_POINTS: usize = 2500;

pub(crate) fn tried(tuning: &Tuning, legend: &Legend) -> Vec<Section> {
    let (role, shown) = match (&tuning.answer, tuning.closest) {
        (Some(answer), _) => ("the answer", Some(&answer.point)),
        (None, closest) => ("the closest", closest.map(|index| &tuning.tried[index])),
    };
    let questions = Question::all(tuning.tried.iter().map(|point| point.summary()));
    let is_shown = |values: &[String]| shown.is_some_and(|shown| shown.values == values);
    let stride = tuning.tried.len().div_ceil(MAX_POINTS).max(1);
    let mut tried: Vec<_> = tuning
        .tried
        .iter()
        .enumerate()
        .filter(|(index, it)| index % stride == 0 || is_shown(&it.values))
        .map(|(_, it)| it)
        .collect();
    // The search for a margin may end on values that only the confirming runs have played.
    tried.extend(shown.filter(|_| !tuning.tried.iter().any(|it| is_shown(&it.values))));
    let point = |it: &&aggro_runner::study::tune::Point| Point {
        passed: it.passed(),
        role: is_shown(&it.values).then_some(role),
        ..Point::new(&it.values, it.summary(), &questions)
    };
    let points: Vec<_> = tried.iter().map(point).collect();
    let paths = tuning.goal.space.axes.iter().map(|axis| axis.path.as_str()).collect();
    let all = Points { paths, questions: &questions, points: &points, legend };
    let table = html! {
        @if stride > 1 {
            p { "This page shows " (points.len()) " of the " (tuning.tried.len()) " points that were tried, evenly spaced." }
        }
        @if all.paths.len() == 1 { (all.folded_table()) } @else { (all.table()) }
    };
    let ranges = tuning.ranges.iter().filter_map(|(low, high)| low.parse().ok().zip(high.parse().ok()));
    let mut sections =
        if all.paths.len() == 1 { curves(&all, &Found { ranges: ranges.collect() }) } else { Vec::new() };
    sections.push(Section::new("Tried", table));
    sections
}
