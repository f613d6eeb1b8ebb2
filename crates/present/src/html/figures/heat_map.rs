//! Each expectation and measure against two paths.

use maud::{Markup, html};

use super::estimate::Estimate;
use super::plot::{Axis, BOTTOM, LEFT, LETTER_WIDTH, RIGHT, TOP, chart, extent, tenths};
use super::points::{Point, Points};
use crate::page::Section;
use crate::words;

const KEYS: [&str; 2] = [
    "The share of runs in which each held. A green cell, with ✓ or a dot, meets in_runs. A red one misses it, and is darker the further it does. Point at a cell for its interval.",
    "The mean over the runs that gave a value. An empty cell had none.",
];
/// A cell's colour is the same in both themes.
const MET: [u8; 3] = [134, 214, 176];
const MISSED: [[u8; 3]; 2] = [[250, 190, 176], [150, 32, 18]];
/// From pale to dark in one hue, which reads without colour vision.
const AMOUNT: [[u8; 3]; 2] = [[232, 241, 250], [8, 69, 135]];

struct Cell {
    colour: [u8; 3],
    label: String,
    is_met: bool,
    tooltip: String,
}

struct Grid<'a> {
    all: &'a Points<'a>,
    /// The values of each of the two paths.
    values: [Vec<&'a str>; 2],
}

pub(super) fn heat_maps(all: &Points) -> Vec<Section> {
    let values = [0, 1].map(|axis| {
        let mut names = Vec::new();
        for name in all.points.iter().map(|point| point.values[axis].as_str()) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    });
    let grid = Grid { all, values };
    let all_met = all.questions.iter().any(|question| question.is_rate).then(|| {
        let cell = |point: &Point| {
            let (colour, word) = if point.passed { (MET, "✓") } else { (MISSED[0], "✗") };
            let tooltip = format!("{}: {}", point.values.join(", "), if point.passed { "all met" } else { "not all met" });
            (point.runs > 0).then(|| Cell { colour, label: word.to_owned(), is_met: point.passed, tooltip })
        };
        html! { figure { figcaption { strong { "all met" } p.note { "where every expectation is met" } } (grid.draw("all met", cell)) } }
    });
    all.figures(KEYS.map(str::to_owned), all_met, |index, question| {
        let values = all.points.iter().filter_map(|point| Some(point.answers[index]?.value));
        let (low, high) = extent(values).unwrap_or_default();
        let cell = |point: &Point| Some(cell_of(point.answers[index]?, (low, high), point.tooltip(index)));
        html! {
            (grid.draw(&question.name, cell))
            @if !question.is_rate {
                p.note.ramp {
                    (words::rounded(low))
                    span style={ "background: linear-gradient(to right, " (css(AMOUNT[0])) ", " (css(AMOUNT[1])) ")" } {}
                    (words::rounded(high)) " (" (question.unit(all.legend)) ")"
                }
            }
        }
    })
}

/// A measure's colour runs from the lowest mean to the highest.
fn cell_of(estimate: Estimate, (low, high): (f64, f64), tooltip: String) -> Cell {
    let Some((band, is_met)) = estimate.target else {
        let heat = if low < high { (estimate.value - low) / (high - low) } else { 0.5 };
        return Cell { colour: blend(AMOUNT, heat), label: words::rounded(estimate.value), is_met: false, tooltip };
    };
    let shortfall = (band.low - estimate.value).max(estimate.value - band.high) / 100.0;
    let label =
        format!("{}{}", if is_met { "✓" } else { "" }, words::percent(estimate.value / 100.0).replace(" %", ""));
    Cell { colour: if is_met { MET } else { blend(MISSED, shortfall) }, label, is_met, tooltip }
}

impl Grid<'_> {
    /// The cells have their labels only if all of those fit, with a gap between them.
    fn draw(&self, name: &str, cell: impl Fn(&Point) -> Option<Cell>) -> Markup {
        let Self { all, values: [columns, rows] } = self;
        let (width, height) = ((RIGHT - LEFT) / columns.len() as f64, (BOTTOM - TOP) / rows.len() as f64);
        let (x, y) = (Axis::of_columns(all.paths[0], columns), Axis::of_rows(all.paths[1], rows));
        let slot = |names: &[&str], name: &str| names.iter().position(|known| *known == name).unwrap_or(0) as f64;
        let cells: Vec<_> = all.points.iter().filter_map(|point| Some((point, cell(point)?))).collect();
        let longest = cells.iter().map(|(_, cell)| cell.label.chars().count()).max().unwrap_or(0);
        let has_labels = height >= 13.0 && width >= LETTER_WIDTH * (longest + 1) as f64;
        let marks = html! {
            @for (point, Cell { colour, label, is_met, tooltip }) in &cells {
                @let left = LEFT + slot(columns, &point.values[0]) * width;
                @let top = BOTTOM - (slot(rows, &point.values[1]) + 1.0) * height;
                @let (middle, level) = (tenths(left + width / 2.0), tenths(top + height / 2.0));
                rect.heat.ruled[has_labels] x=(tenths(left)) y=(tenths(top)) width=(tenths(width)) height=(tenths(height)) fill=(css(*colour)) {
                    title { (tooltip) }
                }
                @if has_labels {
                    text.cell.dark[colour[1] < 125] x=(middle) y=(level + 4.0) { (label) }
                } @else if *is_met {
                    circle.cell cx=(middle) cy=(level) r=(tenths(width.min(height) / 4.0).min(3.0)) {}
                }
            }
        };
        chart(&format!("{name} against {} and {}; the table below has the numbers", x.title, y.title), &x, &y, marks)
    }
}

fn blend([from, to]: [[u8; 3]; 2], share: f64) -> [u8; 3] {
    [0, 1, 2].map(|channel| (f64::from(from[channel]) * (1.0 - share) + f64::from(to[channel]) * share) as u8)
}

fn css([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
