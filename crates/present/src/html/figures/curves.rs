//! Each expectation and measure against one path.

use maud::{Markup, html};

use super::estimate::{Estimate, Question};
use super::plot::{Axis, BOTTOM, LEFT, RIGHT, Scale, TOP, between, chart, tenths};
use super::points::Points;
use crate::page::Section;

const KEYS: [&str; 2] = [
    "The share of runs in which each held, with its 95 % interval. The green is what in_runs asks for; a hollow dot misses it.",
    "The mean over the runs that gave a value, with its 95 % interval. A dot off the line has too few such runs for an interval.",
];

/// What a tuning found.
#[derive(Default)]
pub(super) struct Found {
    pub ranges: Vec<(f64, f64)>,
}

pub(super) fn curves(all: &Points, found: &Found) -> Vec<Section> {
    let names: Vec<_> = all.points.iter().map(|point| point.values[0].as_str()).collect();
    let numbers: Option<Vec<f64>> =
        names.iter().map(|name| name.parse().ok().filter(|it: &f64| it.is_finite())).collect();
    let (axis, places, backdrop): (_, Vec<_>, _) = match &numbers {
        Some(numbers) => {
            let x = Scale::around(numbers.iter().copied(), LEFT, RIGHT);
            let places = numbers.iter().map(|&number| x.at(number)).collect();
            (Axis::new(all.paths[0], x.ticks()), places, backdrop(found, &x))
        }
        None => {
            let width = (RIGHT - LEFT) / names.len() as f64;
            let places = (0..names.len()).map(|index| tenths(LEFT + (index as f64 + 0.5) * width)).collect();
            (Axis::of_columns(all.paths[0], &names), places, html! {})
        }
    };
    let mut order: Vec<_> = places.into_iter().zip(all.points).collect();
    order.sort_by(|one, other| one.0.total_cmp(&other.0));

    let bar = if found.ranges.is_empty() { "" } else { " The bar on the axis is where every expectation is met." };
    all.figures(KEYS.map(|key| format!("{key}{bar}")), None, |index, question: &Question| {
        let answers: Vec<_> = order.iter().map(|(x, point)| point.answers[index].map(|it| (*x, it))).collect();
        let y = Estimate::scale(answers.iter().flatten().map(|(_, it)| *it), BOTTOM, TOP);
        // One run of many has no interval, and a band that narrowed to it would look certain.
        let joined: Vec<_> = answers.iter().zip(&order).map(|(answer, (_, point))| answer.filter(|(_, it)| it.runs > 1 || point.runs == 1)).collect();
        let marks = html! {
            @if let Some((band, _)) = answers.iter().flatten().find_map(|(_, it)| it.target) {
                @let (top, height) = between(y.at(band.low), y.at(band.high));
                rect.wanted x=(LEFT) y=(top) width=(RIGHT - LEFT) height=(height) {}
            }
            (backdrop)
            @for (x, point) in &order { @if let Some(role) = point.role { (marker(*x, &format!("{role}: {}", point.values[0]))) } }
            // Nothing lies between values that are not numbers, and a missing mean breaks the line.
            @for stretch in joined.split(Option::is_none).filter(|stretch| numbers.is_some() && stretch.len() > 1) {
                @let line = |of: fn(&Estimate) -> f64| stretch.iter().flatten().map(|(x, it)| format!("{x},{} ", y.at(of(it)))).collect::<Vec<_>>();
                polygon.interval points={ (line(|it| it.interval.high).concat()) @for corner in line(|it| it.interval.low).iter().rev() { (corner) } } {}
                polyline.curve points=(line(|it| it.value).concat()) {}
            }
            @for (x, point) in &order {
                @if let Some(it) = point.answers[index] {
                    @if order.len() <= 60 { path.whisker.thin d={ "M" (x) " " (y.at(it.interval.low)) "V" (y.at(it.interval.high)) } {} }
                    circle.dot.missed[it.misses()] cx=(x) cy=(y.at(it.value)) r=(if order.len() <= 60 { 3.5 } else { 1.5 }) {
                        title { (point.tooltip(index)) }
                    }
                }
            }
        };
        let summary = format!("{} against {}; the table below has the numbers", question.name, axis.title);
        chart(&summary, &axis, &Axis::new(question.unit(all.legend), y.ticks()), marks)
    })
}

fn backdrop(found: &Found, x: &Scale) -> Markup {
    html! {
        @for &(low, high) in &found.ranges {
            @let (left, width) = between(x.at(low), x.at(high));
            rect.passing x=(left) y=(BOTTOM - 6.0) width=(width) height="6" { title { "passes from " (low) " to " (high) } }
        }
    }
}

/// A line up the chart, with its label on the side that has more room.
fn marker(x: f64, label: &str) -> Markup {
    let is_left = x > LEFT.midpoint(RIGHT);
    html! {
        path.marker d={ "M" (x) " " (TOP) "V" (BOTTOM) } {}
        text.role.left[is_left].right[!is_left] x=(if is_left { x - 5.0 } else { x + 5.0 }) y=(BOTTOM - 12.0) { (label.chars().take(23).collect::<String>()) }
    }
}
