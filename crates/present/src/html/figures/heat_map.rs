//! Each expectation and measure against two paths.

use maud::{Markup, html};

use super::plot::{Axis, BOTTOM, LEFT, RIGHT, TOP, chart, extent, tenths};
use super::points::Points;
use crate::words;

const KEYS: [&str; 2] = [
    "The share of runs in which each held. A cell with ✓ or a dot meets in_runs. Point at a cell for its interval.",
    "The mean over the runs that gave a value. An empty cell had none.",
];

pub(super) fn heat_maps(all: &Points) -> Markup {
    let [columns, rows] = [0, 1].map(|axis| {
        let mut names = Vec::new();
        for name in all.points.iter().map(|point| point.values[axis].as_str()) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        names
    });
    let (width, height) = ((RIGHT - LEFT) / columns.len() as f64, (BOTTOM - TOP) / rows.len() as f64);
    let x = Axis::of_slots(all.paths[0], &columns, LEFT, RIGHT);
    let y = Axis::of_slots(all.paths[1], &rows, BOTTOM, TOP);
    let slot = |names: &[&str], name: &str| names.iter().position(|known| *known == name).unwrap_or(0) as f64;

    all.figures(KEYS, |index, question| {
        let values = all.points.iter().filter_map(|point| Some(point.answers[index]?.value));
        let (low, high) = if question.is_rate { (0.0, 100.0) } else { extent(values).unwrap_or_default() };
        let marks = html! {
            @for (point, it) in all.points.iter().filter_map(|point| Some((point, point.answers[index]?))) {
                @let left = LEFT + slot(&columns, &point.values[0]) * width;
                @let top = BOTTOM - (slot(&rows, &point.values[1]) + 1.0) * height;
                @let heat = if low < high { (it.value - low) / (high - low) } else { 0.5 };
                @let is_met = question.is_rate && !it.misses();
                @let label = format!("{}{}", if is_met { "✓" } else { "" }, words::rounded(it.value));
                @let (middle, level) = (tenths(left + width / 2.0), tenths(top + height / 2.0));
                rect x=(tenths(left)) y=(tenths(top)) width=(tenths(width)) height=(tenths(height)) fill=(colour(heat)) {
                    title { (point.tooltip(index)) }
                }
                @if height >= 12.0 && width >= 6.5 * label.chars().count() as f64 {
                    text.cell.dark[heat > 0.6] x=(middle) y=(level + 4.0) { (label) }
                } @else if is_met {
                    circle.cell.dark[heat > 0.6] cx=(middle) cy=(level) r=(tenths(width.min(height) / 4.0).min(3.0)) {}
                }
            }
        };
        html! {
            (chart(&format!("{} against {} and {}; the table below has the numbers", question.name, x.title, y.title), &x, &y, marks))
            p.note.ramp {
                (words::rounded(low))
                span style={ "background: linear-gradient(to right, " (colour(0.0)) ", " (colour(1.0)) ")" } {}
                (words::rounded(high)) " (" (question.unit(all.legend)) ")"
            }
        }
    })
}

/// From pale to dark in one hue, which reads without colour vision.
fn colour(heat: f64) -> String {
    let [red, green, blue] =
        [(232.0, 8.0), (241.0, 69.0), (250.0, 135.0)].map(|(pale, dark)| (pale + (dark - pale) * heat) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
