//! Many runs at a glance: the scenario's plots, each director's intensity and phases, and who holds each creature.

use aggro_runner::play::as_float;
use aggro_runner::play::bands::{Bands, Curve, CurvePoint, Shares};
use aggro_sim::encounter::Encounter;
use maud::{Markup, html};

use super::plot::{Axis, BOTTOM, LEFT, RIGHT, Scale, TOP, chart, tenths};
use crate::html::colours;
use crate::words::{grouped, percent, plural, rounded};

/// A chart has at most this many places that give their numbers when they are pointed at.
const MOST_TIPS: usize = 40;
const SECONDS: &str = "seconds";

pub(crate) fn key() -> Markup {
    html! { p.note {
        "A line is the median of the runs that were still going, and its band holds the middle 80 % of them. "
        "A stack is shares of all the runs. Point at a chart for its numbers."
    } }
}

/// `saved` are the bands with the values that the files have, whose medians are drawn dashed.
pub(crate) fn figures(encounter: &Encounter, bands: &Bands, saved: Option<&Bands>) -> Markup {
    let mut figures = Vec::new();
    for (index, (plot, curve)) in encounter.plots.iter().zip(&bands.plots).enumerate() {
        let axes = [if plot.x.is_some() { &plot.texts[0] } else { SECONDS }, &plot.texts[1]];
        figures.push(band(&plot.name, axes, curve, saved.and_then(|it| it.plots.get(index)), &[]));
    }
    for (index, (setup, (curve, phases))) in encounter.directors.iter().zip(&bands.directors).enumerate() {
        let levels = [("peak", setup.definition.peak_threshold), ("fade", setup.definition.fade_threshold)];
        let levels = levels.map(|(name, level)| (name, f64::from(level.get())));
        let (title, before) =
            (format!("Highest intensity of {}", setup.name), saved.and_then(|it| it.directors.get(index)));
        figures.push(band(&title, [SECONDS, "intensity"], curve, before.map(|(curve, _)| curve), &levels));
        let colour = |phase: &str| format!("var(--phase-{phase}, var(--faint))");
        figures.push(stack(&format!("Phases of {}", setup.name), phases, bands, &colour));
    }
    let party = || encounter.party().map(|member| encounter.member_name(member));
    let colour = |holder: &str| {
        let is_meant = |name| encounter.spell(name) == holder || encounter.families[name.family].name == holder;
        colours::of_member(party().position(is_meant).unwrap_or(0))
    };
    for shares in bands.holders.iter().filter(|shares| !shares.counts.is_empty()) {
        let whom = if shares.heads > 1 {
            format!("the {} of {}", shares.heads, shares.subject)
        } else {
            shares.subject.clone()
        };
        figures.push(stack(&format!("Who holds {whom}"), shares, bands, &colour));
    }
    html! { @if !figures.is_empty() { div.plots { @for figure in figures { (figure) } } } }
}

/// `levels` are drawn across it, each with its name.
fn band(title: &str, [across, up]: [&str; 2], curve: &Curve, saved: Option<&Curve>, levels: &[(&str, f64)]) -> Markup {
    let (points, before) = (curve.points(), saved.map(Curve::points).unwrap_or_default());
    let x = Scale::around(points.iter().chain(&before).map(|it| as_float(it.x)), LEFT, RIGHT);
    let heights = points.iter().flat_map(|it| it.y).chain(before.iter().map(|it| it.y[1])).map(as_float);
    let y = Scale::around(heights.chain(levels.iter().map(|&(_, level)| level)), BOTTOM, TOP);
    let place = |it: &CurvePoint, which: usize| format!("{},{} ", x.at(as_float(it.x)), y.at(as_float(it.y[which])));
    let tip = |index: usize| {
        let CurvePoint { x: at, runs, y } = points[index];
        let [low, median, high] = y.map(|value| rounded(as_float(value)));
        format!("at {}: median {median}, {low} to {high}, in {}", rounded(as_float(at)), plural(runs, "run"))
    };
    let marks = html! {
        polygon.interval points={ @for it in &points { (place(it, 2)) } @for it in points.iter().rev() { (place(it, 0)) } } {}
        @for &(name, level) in levels {
            path.level d={ "M" (LEFT) " " (y.at(level)) "H" (RIGHT) } {}
            text.left x=(RIGHT) y=(y.at(level) - 3.0) { (name) }
        }
        @if saved.is_some() { polyline.curve.saved points={ @for it in &before { (place(it, 1)) } } {} }
        polyline.curve points={ @for it in &points { (place(it, 1)) } } {}
        @if let [only] = points[..] { circle.dot cx=(x.at(as_float(only.x))) cy=(y.at(as_float(only.y[1]))) r="3" {} }
        (tips(&Vec::from_iter(points.iter().map(|it| x.at(as_float(it.x)))), tip))
    };
    html! {
        figure {
            figcaption { strong { (title) } @if saved.is_some() { " " span.note { "dashed: as saved" } } }
            @if points.is_empty() {
                p.note { "No run gave it a value." }
            } @else {
                (chart(title, &Axis::new(across, x.ticks()), &Axis::new(up, y.ticks()), marks))
            }
        }
    }
}

fn stack(title: &str, shares: &Shares, bands: &Bands, colour: &dyn Fn(&str) -> String) -> Markup {
    let (whole, steps) = ((bands.runs * shares.heads) as f64, 0..shares.counts.len());
    let seconds = |step: usize| step as f64 * bands.seconds_a_step;
    let (x, y) = (Scale::around([0.0, seconds(steps.end - 1)], LEFT, RIGHT), Scale::around([0.0, 100.0], BOTTOM, TOP));
    let parts =
        shares.parts.iter().enumerate().filter(|&(part, _)| shares.counts.iter().any(|counts| counts[part] > 0));
    // The top of the first so many parts.
    let edge = |step: usize, parts: usize| {
        let count: u64 = shares.counts[step][..parts].iter().sum();
        format!("{},{} ", x.at(seconds(step)), y.at(100.0 * count as f64 / whole))
    };
    let tip = |step: usize| {
        let counts = shares.parts.iter().zip(&shares.counts[step]).filter(|&(_, &count)| count > 0);
        let counts: Vec<_> = counts.map(|(name, &count)| format!("{name} {}", percent(count as f64 / whole))).collect();
        format!(
            "at {} s: {}",
            rounded(seconds(step)),
            if counts.is_empty() { "nobody".to_owned() } else { counts.join(", ") }
        )
    };
    let marks = html! {
        @for (part, name) in parts.clone() {
            polygon.layer style={ "fill: " (colour(name)) }
                points={ @for step in steps.clone() { (edge(step, part + 1)) } @for step in steps.clone().rev() { (edge(step, part)) } } {}
        }
        (tips(&Vec::from_iter(steps.clone().map(|step| x.at(seconds(step)))), tip))
    };
    html! {
        figure {
            figcaption {
                strong { (title) }
                p.legend { @for (_, name) in parts { span { i.block style={ "background: " (colour(name)) } {} (name) } " " } }
            }
            (chart(title, &Axis::new(SECONDS, x.ticks()), &Axis::new(&format!("% of {} runs", grouped(bands.runs)), y.ticks()), marks))
        }
    }
}

/// Unseen columns over a chart. `places` are those of its points, in order, and `tip` words the point of an index.
fn tips(places: &[f64], tip: impl Fn(usize) -> String) -> Markup {
    let indices: Vec<_> = (0..places.len()).step_by(places.len().div_ceil(MOST_TIPS).max(1)).collect();
    let border =
        |before: Option<&usize>, own: usize, end: f64| before.map_or(end, |&it| places[it].midpoint(places[own]));
    html! {
        @for (order, &index) in indices.iter().enumerate() {
            @let left = border(order.checked_sub(1).map(|it| &indices[it]), index, LEFT);
            @let right = border(indices.get(order + 1), index, RIGHT);
            rect.tip x=(tenths(left)) y=(TOP) width=(tenths(right - left)) height=(BOTTOM - TOP) { title { (tip(index)) } }
        }
    }
}
