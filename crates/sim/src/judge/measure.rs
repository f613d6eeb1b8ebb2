//! The value of a measure in one run. Only ticks in its window on which its `when` holds count, and `none` is left out.

use aggro_rules::units::Ticks;

use super::Edge;
use crate::encounter::{Gauge, Measure, Window};
use crate::expr::{Number, Operator, Scope};

/// One measure in the course of a run.
#[derive(Clone)]
pub(super) struct Meter<'e> {
    measure: &'e Measure,
    /// The latest, highest, lowest or summed number, or the first time.
    value: Option<Number>,
    /// How many ticks counted.
    ticks: u64,
    /// The ticks on which the condition held, the longest streak of them, or the times it turned true.
    tally: u64,
    streak: u64,
    edge: Edge,
}

impl<'e> Meter<'e> {
    pub(super) fn new(measure: &'e Measure) -> Self {
        Self { measure, value: None, ticks: 0, tally: 0, streak: 0, edge: Edge::default() }
    }

    fn reads_only_the_last_tick(&self) -> bool {
        matches!(self.measure, Measure { gauge: Gauge::AtEnd(_), window: Window::WHOLE, when: None, .. })
    }

    pub(super) fn observe(&mut self, scope: Scope) {
        if self.reads_only_the_last_tick() {
            return;
        }
        let (Measure { gauge, window, when, .. }, now) = (self.measure, scope.fight.now());
        let counts = window.contains(now) && when.as_ref().is_none_or(|when| when.holds(scope));
        match gauge {
            Gauge::Times(condition) => self.tally += u64::from(self.edge.rises(condition.holds(scope)) && counts),
            Gauge::Longest(condition) => {
                self.streak = if counts && condition.holds(scope) { self.streak + 1 } else { 0 };
                self.tally = self.tally.max(self.streak);
            }
            _ if !counts => {}
            Gauge::AtEnd(number) => self.value = number.value(scope),
            Gauge::Max(number) => self.fold(Operator::Max, number.value(scope)),
            Gauge::Min(number) => self.fold(Operator::Min, number.value(scope)),
            Gauge::Mean(number) => self.fold(Operator::Add, number.value(scope)),
            Gauge::First(condition) => {
                if self.value.is_none() && condition.holds(scope) {
                    self.value = Some(Number::seconds(now, scope.fight.encounter().tick_rate));
                }
            }
            Gauge::Share(condition) | Gauge::Seconds(condition) => {
                self.ticks += 1;
                self.tally += u64::from(condition.holds(scope));
            }
        }
    }

    fn fold(&mut self, operator: Operator, number: Option<Number>) {
        if let Some(number) = number {
            self.ticks += 1;
            self.value = Some(self.value.map_or(number, |value| value.apply(operator, number)));
        }
    }

    pub(super) fn conclude(&self, scope: Scope) -> Option<Number> {
        match &self.measure.gauge {
            Gauge::AtEnd(number) if self.reads_only_the_last_tick() => number.value(scope),
            Gauge::AtEnd(_) | Gauge::Max(_) | Gauge::Min(_) | Gauge::First(_) => self.value,
            Gauge::Mean(_) => Some(self.value?.apply(Operator::Divide, Number::whole(self.ticks))),
            Gauge::Share(_) => (self.ticks > 0).then(|| Number::ratio(self.tally, self.ticks)),
            Gauge::Seconds(_) | Gauge::Longest(_) => {
                Some(Number::seconds(Ticks::new(self.tally), scope.fight.encounter().tick_rate))
            }
            Gauge::Times(_) => Some(Number::whole(self.tally)),
        }
    }
}
