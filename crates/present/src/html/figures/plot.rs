//! Scales, and the frame that every chart shares.

use maud::{Markup, html};

pub(super) const LEFT: f64 = 64.0;
pub(super) const RIGHT: f64 = 384.0;
pub(super) const TOP: f64 = 10.0;
pub(super) const BOTTOM: f64 = 180.0;

/// From values to places in a chart.
pub(super) struct Scale {
    pub low: f64,
    pub high: f64,
    step: f64,
    places: [f64; 2],
}

impl Scale {
    /// Holds every value, and has round ends.
    pub(super) fn around(values: impl IntoIterator<Item = f64>, from: f64, to: f64) -> Self {
        let (low, high) = match extent(values) {
            None => (0.0, 1.0),
            Some((low, high)) if high - low > high.abs() * 1e-9 => (low, high),
            Some((0.0, _)) => (0.0, 1.0),
            Some((only, _)) => (only.min(0.0), only.max(0.0)),
        };
        let step = round_step((high - low) / 6.0);
        let [low, high] = [(low / step + 1e-9).floor(), (high / step - 1e-9).ceil()].map(|steps| steps * step);
        Self { low, high, step, places: [from, to] }
    }

    pub(super) fn at(&self, value: f64) -> f64 {
        let [from, to] = self.places;
        tenths(from + (value - self.low) / (self.high - self.low) * (to - from))
    }

    pub(super) fn label(&self, value: f64) -> String {
        let decimals = (-self.step.log10()).ceil().max(0.0) as usize;
        match value {
            _ if value.abs() < self.step / 2.0 => "0".to_owned(),
            _ if self.step >= 1e6 => format!("{}M", value / 1e6),
            _ if self.step >= 1e4 => format!("{}k", value / 1e3),
            _ => format!("{value:.decimals$}"),
        }
    }

    pub(super) fn ticks(&self) -> Vec<(f64, String)> {
        let steps = ((self.high - self.low) / self.step).round() as u32;
        let values = (0..=steps).map(|index| self.low + f64::from(index) * self.step);
        let ticks: Vec<_> = values.map(|value| (self.at(value), self.label(value))).collect();
        // Long labels along the bottom would run together.
        let room = ticks.iter().map(|(_, label)| LETTER_WIDTH * (label.len() + 1) as f64).fold(0.0, f64::max);
        let is_crowded = self.places[0] < self.places[1] && room * f64::from(steps) > self.places[1] - self.places[0];
        ticks.into_iter().step_by(if is_crowded { 2 } else { 1 }).collect()
    }
}

pub(super) fn extent(values: impl IntoIterator<Item = f64>) -> Option<(f64, f64)> {
    values.into_iter().map(|value| (value, value)).reduce(|all, next| (all.0.min(next.0), all.1.max(next.1)))
}

/// The least of 1, 2 and 5 times a power of ten that is no smaller.
pub(super) fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= least).unwrap_or(10.0)
}

/// Finer places would only lengthen the page.
pub(super) fn tenths(place: f64) -> f64 {
    (place * 10.0).round() / 10.0
}

/// The start and length of a stripe, which shows even if its ends are the same.
pub(super) fn between(one: f64, other: f64) -> (f64, f64) {
    let length = (one - other).abs().max(4.0);
    (tenths((one + other - length) / 2.0), tenths(length))
}

/// About how wide a letter of a label is.
pub(super) const LETTER_WIDTH: f64 = 7.0;
const LINE_HEIGHT: f64 = 14.0;
/// A longer value does not fit beside an axis.
const LONGEST_LABEL: usize = 6;

pub(super) struct Axis<'a> {
    pub title: &'a str,
    ticks: Vec<(f64, String)>,
    /// Values that are too long for labels. Each is then labelled with its number, and spelt out below the chart.
    spelt_out: &'a [&'a str],
}

impl<'a> Axis<'a> {
    pub(super) fn new(title: &'a str, ticks: Vec<(f64, String)>) -> Self {
        Self { title, ticks, spelt_out: &[] }
    }

    /// Equal slots from left to right, for values that need not be numbers.
    pub(super) fn of_columns(title: &'a str, names: &'a [&'a str]) -> Self {
        let fitting = ((RIGHT - LEFT) / names.len() as f64 / LETTER_WIDTH) as usize;
        let longest = fitting.saturating_sub(1).max(LONGEST_LABEL);
        Self::of_slots(title, names, [LEFT, RIGHT], longest, |letters| LETTER_WIDTH * (letters + 1) as f64)
    }

    pub(super) fn of_rows(title: &'a str, names: &'a [&'a str]) -> Self {
        Self::of_slots(title, names, [BOTTOM, TOP], LONGEST_LABEL, |_| LINE_HEIGHT)
    }

    /// `room` is what a label of so many letters takes along the axis. Only as many slots are labelled as have that room.
    fn of_slots(
        title: &'a str,
        names: &'a [&'a str],
        [from, to]: [f64; 2],
        longest: usize,
        room: fn(usize) -> f64,
    ) -> Self {
        let is_numbered = names.iter().any(|name| name.chars().count() > longest);
        let label = |index: usize| if is_numbered { format!("[{}]", index + 1) } else { names[index].to_owned() };
        let letters = (0..names.len()).map(|index| label(index).chars().count()).max().unwrap_or(0);
        let width = (to - from) / names.len() as f64;
        let labelled = (0..names.len()).step_by((room(letters) / width.abs()).ceil().max(1.0) as usize);
        let ticks = labelled.map(|index| (tenths(from + (index as f64 + 0.5) * width), label(index))).collect();
        Self { title, ticks, spelt_out: if is_numbered { names } else { &[] } }
    }
}

/// The end of a path is what tells it from others.
fn tail(text: &str, most: usize) -> String {
    let excess = text.chars().count().saturating_sub(most);
    if excess > 0 { ['…'].into_iter().chain(text.chars().skip(excess + 1)).collect() } else { text.to_owned() }
}

/// `summary` stands for the chart where it cannot be seen.
pub(super) fn chart(summary: &str, x: &Axis, y: &Axis, marks: Markup) -> Markup {
    html! {
        svg.plot viewBox="0 0 404 220" role="img" aria-label=(summary) {
            @for (place, label) in &y.ticks {
                path.rule d={ "M" (LEFT) " " (place) "H" (RIGHT) } {}
                text.left x=(LEFT - 7.0) y=(place + 4.0) { (label) }
            }
            @for (place, label) in &x.ticks {
                path.axis d={ "M" (place) " " (BOTTOM) "v4" } {}
                text x=(place) y=(BOTTOM + 17.0) { (label) }
            }
            path.axis d={ "M" (LEFT) " " (TOP) "V" (BOTTOM) "H" (RIGHT) } {}
            text x=((LEFT + RIGHT) / 2.0) y="214" { (tail(x.title, 46)) }
            text transform="translate(11 100) rotate(-90)" { (tail(y.title, 26)) }
            (marks)
        }
        @for Axis { title, spelt_out, .. } in [x, y].into_iter().filter(|axis| !axis.spelt_out.is_empty()) {
            p.note.spelt-out {
                (title) ":" @for (index, name) in spelt_out.iter().enumerate() { " " span { "[" (index + 1) "] " code { (name) } } }
            }
        }
    }
}
