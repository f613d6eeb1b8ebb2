//! The value of a measure in one run. A tick counts only if it is in the measure's window and its `when` holds.

use aggro_rules::units::Ticks;

use super::interest::Interest;
use crate::encounter::{Gauge, Measure, Window};
use crate::expr::{Cond, Edge, Number, Operator, Reads};
use crate::fight::Scope;

/// One measure in the course of a run.
#[derive(Clone)]
pub(super) struct Meter<'e> {
    measure: &'e Measure,
    reads: Reads,
    /// Depending on the gauge: the latest, highest, lowest or summed number, or the time of `first`.
    value: Option<Number>,
    /// How many ticks counted.
    ticks: u64,
    /// Depending on the gauge: the ticks on which the condition held, the longest streak of them, or how often it
    /// turned true.
    tally: u64,
    /// For how many ticks in a row the condition has held.
    streak: u64,
    edge: Edge,
    /// The latest reading, and the tick on which it was taken. It counts for every tick until the next reading.
    latest: Reading,
    latest_at: Ticks,
}

#[derive(Clone, Copy)]
enum Reading {
    Uncounted,
    Truth(bool),
    Number(Number),
}

impl<'e> Meter<'e> {
    pub(super) fn new(measure: &'e Measure) -> Self {
        let reads = match &measure.gauge {
            Gauge::AtEnd(number) | Gauge::Max(number) | Gauge::Min(number) | Gauge::Mean(number) => number.reads(),
            Gauge::First(test)
            | Gauge::Share(test)
            | Gauge::Seconds(test)
            | Gauge::Longest(test)
            | Gauge::Times(test) => test.reads(),
        };
        Self {
            measure,
            reads: reads.max(measure.when.as_ref().map_or(Reads::States, Cond::reads)),
            value: None,
            ticks: 0,
            tally: 0,
            streak: 0,
            edge: Edge::default(),
            latest: Reading::Uncounted,
            latest_at: Ticks::ZERO,
        }
    }

    fn reads_only_the_last_tick(&self) -> bool {
        matches!(self.measure, Measure { gauge: Gauge::AtEnd(_), window: Window::WHOLE, when: None, .. })
    }

    /// Reads the tick just played. Returns what to wait for, or `None` if no later tick can change the answer.
    #[inline]
    pub(super) fn observe(&mut self, scope: Scope) -> Option<Interest> {
        let (Measure { gauge, window, when, .. }, now) = (self.measure, scope.now());
        if self.reads_only_the_last_tick() || (matches!(gauge, Gauge::First(_)) && self.value.is_some()) {
            return None;
        }
        self.count_latest_until(now);
        let counts = window.contains(now) && when.as_ref().is_none_or(|when| when.holds(scope));
        match gauge {
            Gauge::Times(condition) => {
                self.tally += u64::from(self.edge.rises(condition.holds(scope)) && counts);
                return Some(Interest::in_change_of(self.reads, Ticks::NEVER));
            }
            _ if !counts => {}
            Gauge::AtEnd(number) => self.value = number.value(scope),
            Gauge::Max(number) => self.fold(Operator::Max, number.value(scope)),
            Gauge::Min(number) => self.fold(Operator::Min, number.value(scope)),
            Gauge::Mean(number) => self.latest = number.value(scope).map_or(Reading::Uncounted, Reading::Number),
            Gauge::First(condition) => {
                self.value = condition.holds(scope).then(|| Number::seconds(now, scope.encounter().tick_rate));
            }
            Gauge::Share(condition) | Gauge::Seconds(condition) | Gauge::Longest(condition) => {
                self.latest = Reading::Truth(condition.holds(scope));
            }
        }
        Interest::during(*window, now, self.reads)
    }

    fn fold(&mut self, operator: Operator, number: Option<Number>) {
        if let Some(number) = number {
            self.value = Some(self.value.map_or(number, |value| value.apply(operator, number)));
        }
    }

    /// Counts the latest reading once for each tick from `latest_at` up to but not including `end`, and clears it.
    #[inline]
    fn count_latest_until(&mut self, end: Ticks) {
        let reading = std::mem::replace(&mut self.latest, Reading::Uncounted);
        let length = (end - std::mem::replace(&mut self.latest_at, end)).get();
        self.ticks += if matches!(reading, Reading::Uncounted) { 0 } else { length };
        self.streak = if matches!(reading, Reading::Truth(true)) { self.streak + length } else { 0 };
        match reading {
            Reading::Truth(true) if matches!(self.measure.gauge, Gauge::Longest(_)) => {
                self.tally = self.tally.max(self.streak);
            }
            Reading::Truth(true) => self.tally += length,
            Reading::Number(number) => self.value = Some(self.value.unwrap_or_default().add_times(number, length)),
            Reading::Truth(false) | Reading::Uncounted => {}
        }
    }

    pub(super) fn conclude(mut self, scope: Scope) -> Option<Number> {
        self.count_latest_until(scope.now() + Ticks::ONE);
        match &self.measure.gauge {
            Gauge::AtEnd(number) if self.reads_only_the_last_tick() => number.value(scope),
            Gauge::AtEnd(_) | Gauge::Max(_) | Gauge::Min(_) | Gauge::First(_) => self.value,
            Gauge::Mean(_) => Some(self.value?.apply(Operator::Divide, Number::whole(self.ticks))),
            Gauge::Share(_) => (self.ticks > 0).then(|| Number::ratio(self.tally, self.ticks)),
            Gauge::Seconds(_) | Gauge::Longest(_) => {
                Some(Number::seconds(Ticks::new(self.tally), scope.encounter().tick_rate))
            }
            Gauge::Times(_) => Some(Number::whole(self.tally)),
        }
    }
}
