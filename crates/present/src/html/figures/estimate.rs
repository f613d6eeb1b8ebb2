//! Rates and means in one form, so that the same figures can draw both.

use aggro_runner::play::{Interval, Summary, Values, Verdict};
use aggro_runner::store::outline::{Answer, Legend, Unit};
use maud::{Markup, html};

use super::plot::{Scale, between};
use crate::words;

/// A rate in per cent or a mean, with its 95 % interval.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub value: f64,
    pub interval: Interval,
    /// The runs that gave it a value.
    pub runs: u64,
    /// For a rate: its `in_runs`, and whether it meets it.
    pub target: Option<(Interval, bool)>,
    pub is_in_doubt: bool,
}

impl From<Answer> for Estimate {
    fn from(answer @ Answer { value, interval, runs, goal }: Answer) -> Self {
        let scale = if goal.is_some() { 100.0 } else { 1.0 };
        let scaled = |[low, high]: [f64; 2]| Interval { low: low * scale, high: high * scale };
        let target = goal.map(|goal| (scaled(goal.in_runs), goal.met));
        Self {
            value: value * scale,
            interval: scaled(interval.unwrap_or([value; 2])),
            runs,
            target,
            is_in_doubt: answer.is_in_doubt(),
        }
    }
}

impl Estimate {
    pub(super) fn rate(verdict: &Verdict) -> Self {
        Answer::rate(verdict).into()
    }

    pub(super) fn mean(values: &Values) -> Option<Self> {
        Answer::mean(values).map(Self::from)
    }

    pub(super) fn misses(&self) -> bool {
        self.target.is_some_and(|(_, is_met)| !is_met)
    }

    pub(super) fn text(&self) -> String {
        let show = |value| if self.target.is_some() { words::percent(value / 100.0) } else { words::rounded(value) };
        let Interval { low, high } = self.interval;
        let ends = if low < high { format!(" ({} to {})", show(low), show(high)) } else { String::new() };
        format!("{}{}", show(self.value), ends.replace(" %", ""))
    }

    /// The text, with a rate's sign in front.
    pub(super) fn signed(&self) -> String {
        format!("{}{}", self.target.map_or("", |(_, is_met)| if is_met { "✓ " } else { "✗ " }), self.text())
    }

    /// A scale that holds every interval.
    pub(super) fn scale(estimates: impl Iterator<Item = Self>, from: f64, to: f64) -> Scale {
        let ends = estimates.flat_map(|it| if it.target.is_some() { [0.0, 100.0] } else { it.ends() });
        Scale::around(ends, from, to)
    }

    fn ends(&self) -> [f64; 2] {
        [self.interval.low, self.interval.high]
    }

    /// A dot with its interval, to stand in a table. `peers` share its scale.
    pub(super) fn gauge(&self, peers: &[Self]) -> Markup {
        let x = Self::scale(peers.iter().copied(), 20.0, 180.0);
        let [low, high] = self.ends().map(|end| x.at(end));
        html! {
            svg.gauge viewBox="0 0 200 30" role="img" {
                title { (self.signed()) }
                @if let Some((band, _)) = self.target {
                    @let (left, width) = between(x.at(band.low), x.at(band.high));
                    rect.wanted x=(left) y="1" width=(width) height="16" {}
                }
                path.axis d="M20 14v4H180v-4" {}
                @for end in [x.low, x.high] {
                    text x=(x.at(end)) y="29" { (x.label(end)) @if self.target.is_some() { " %" } }
                }
                path.whisker d={ "M" (low) " 9H" (high) } {}
                circle.dot.missed[self.misses()] cx=(x.at(self.value)) cy="9" r="4" {}
            }
        }
    }
}

/// An expectation or a measure, which several summaries answer.
#[derive(PartialEq)]
pub(super) struct Question {
    pub name: String,
    pub is_rate: bool,
}

impl Question {
    /// Each once, and the expectations first.
    pub(super) fn all<'a>(summaries: impl IntoIterator<Item = &'a Summary>) -> Vec<Self> {
        let mut all = Vec::new();
        for Summary { expectations, measures, .. } in summaries {
            let rates = expectations.iter().map(|verdict| Self { name: verdict.name.clone(), is_rate: true });
            for question in rates.chain(measures.iter().map(|(name, _)| Self { name: name.clone(), is_rate: false })) {
                if !all.contains(&question) {
                    all.push(question);
                }
            }
        }
        all.sort_by_key(|question| !question.is_rate);
        all
    }

    pub(super) fn answer(&self, summary: &Summary) -> Option<Estimate> {
        if self.is_rate {
            summary.verdict(&self.name).map(Estimate::rate)
        } else {
            Estimate::mean(summary.values(&self.name)?)
        }
    }

    /// Its name, and for an expectation what it asks.
    pub(super) fn caption(&self, legend: &Legend) -> Markup {
        let text = legend.expectations.get(&self.name).filter(|_| self.is_rate);
        html! { strong { (self.name) } @if let Some(text) = text { p.note { (text) } } }
    }

    /// What its values count.
    pub(super) fn unit(&self, legend: &Legend) -> &'static str {
        match legend.measures.get(&self.name) {
            _ if self.is_rate => "% of runs",
            Some(Unit::Seconds) => "seconds",
            Some(Unit::Share) => "share of the time",
            Some(Unit::Times) => "times",
            Some(Unit::Unknown) | None => "value",
        }
    }
}
