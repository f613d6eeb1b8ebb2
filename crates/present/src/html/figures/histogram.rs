//! How one measure is spread over the runs.

use aggro_runner::play::Values;
use maud::{Markup, html};

use super::plot::{Axis, BOTTOM, LEFT, RIGHT, Scale, TOP, chart, extent, round_step, tenths};
use crate::words;

const MAX_BINS: f64 = 24.0;

/// Bins and scales that the variants share, so that their shapes can be compared.
pub(super) struct Bins {
    width: f64,
    /// A bin holds one whole number, and is centred on it.
    is_whole: bool,
    /// The last bin's start, in widths. It includes its end, so that a share of 1 is not drawn beyond 1.
    last: f64,
    x: Scale,
    y: Scale,
}

impl Bins {
    pub(super) fn of(all: &[&Values]) -> Self {
        let values = || all.iter().flat_map(|values| values.counts()).map(|(value, _)| value);
        let (low, high) = extent(values()).unwrap_or_default();
        let is_whole = high - low <= MAX_BINS && values().all(|value| value.fract() == 0.0);
        let width = if is_whole { 1.0 } else { round_step((high - low).max(1e-3) / MAX_BINS) };
        let first = (low / width + 1e-9).floor();
        let last = if is_whole { high } else { ((high / width - 1e-9).ceil() - 1.0).max(first) };
        let ends = if is_whole { [low - 1.0, high + 1.0] } else { [first * width, (last + 1.0) * width] };
        let mut bins =
            Self { width, is_whole, last, x: Scale::around(ends, LEFT, RIGHT), y: Scale::around([], BOTTOM, TOP) };
        let counts = all.iter().flat_map(|values| bins.fill(values)).map(|(_, count)| count as f64);
        // Up to 4 at least, so that no tick is a fraction of a run.
        bins.y = Scale::around(counts.chain([0.0, 4.0]), BOTTOM, TOP);
        bins
    }

    /// The start and count of each bin that is not empty.
    fn fill(&self, values: &Values) -> Vec<(f64, u64)> {
        let mut bins: Vec<(f64, u64)> = Vec::new();
        for (value, count) in values.counts() {
            let start = (value / self.width + 1e-9).floor().min(self.last) * self.width;
            match bins.last_mut().filter(|(last, _)| *last == start) {
                Some((_, total)) => *total += count,
                None => bins.push((start, count)),
            }
        }
        bins
    }

    pub(super) fn draw(&self, values: &Values, unit: &str, summary: &str) -> Markup {
        let Self { width, x, y, .. } = self;
        let shift = if self.is_whole { 0.5 } else { 0.0 };
        let marks = html! {
            @for (start, count) in self.fill(values) {
                @let (left, top) = (x.at(start - shift), y.at(count as f64).min(BOTTOM - 1.0));
                rect.bin x=(left) y=(top) width=(tenths(x.at(start - shift + width) - left - 1.0).max(1.0)) height=(tenths(BOTTOM - top)) {
                    title {
                        (words::rounded(start)) @if !self.is_whole { " to " (words::rounded(start + width)) }
                        ": " (count) " of " (values.mean.count)
                    }
                }
            }
            @if let Some(mean) = values.mean.value() {
                path.marker d={ "M" (x.at(mean)) " " (TOP) "V" (BOTTOM) } { title { "mean " (words::rounded(mean)) } }
            }
        };
        chart(summary, &Axis::new(unit, x.ticks()), &Axis::new("runs", y.ticks()), marks)
    }
}
