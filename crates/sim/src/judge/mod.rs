//! Step 7 of a tick: the scenario's *questions*, which are its expectations and measures. Nothing here changes the
//! fight.

mod docket;
mod expectation;
mod interest;
mod measure;
mod prospect;

use aggro_rules::units::Ticks;

use self::docket::Docket;
use self::expectation::Check;
pub use self::expectation::{Failure, Fault};
use self::interest::Interest;
use self::measure::Meter;
pub use self::prospect::{Bounds, Prospect};
use crate::encounter::Encounter;
use crate::expr::{Number, Reads};
use crate::fight::Fight;

/// The answers of one run, in the order of the encounter's questions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    /// `None` where the expectation held.
    pub failures: Vec<Option<Failure>>,
    /// `None` where there was nothing to measure.
    pub measures: Vec<Option<Number>>,
}

/// The judge evaluates a question only when its value may have changed. Until then, the last value is taken to stand.
#[derive(Clone)]
pub(crate) struct Judge<'e> {
    checks: Vec<Check<'e>>,
    meters: Vec<Meter<'e>>,
    open_checks: Docket,
    open_meters: Docket,
    /// What any of the open questions is waiting for.
    interest: Interest,
}

impl<'e> Judge<'e> {
    pub(crate) fn new(encounter: &'e Encounter) -> Self {
        Self {
            checks: encounter.expectations.iter().map(Check::new).collect(),
            meters: encounter.measures.iter().map(Meter::new).collect(),
            open_checks: Docket::new(0..encounter.expectations.len()),
            open_meters: Docket::new((0..encounter.measures.len()).filter(|&index| encounter.takes_measure(index))),
            interest: Interest::AT_ONCE,
        }
    }

    /// Has every open question evaluated on the coming tick.
    pub(crate) fn wake(&mut self) {
        self.interest = Interest::AT_ONCE;
        self.open_checks.wake();
        self.open_meters.wake();
    }

    /// Judges the tick just played, and returns the next tick that the judge needs played.
    #[inline]
    pub(crate) fn observe(&mut self, fight: &Fight) -> Ticks {
        if self.interest.is_due(fight) {
            self.observe_all(fight);
        }
        // A question that reads the clock needs every tick. `Run::leap` takes a tick in the past to mean the next one.
        if self.interest.reads == Some(Reads::Clock) { fight.now() } else { self.interest.until }
    }

    #[inline(never)]
    fn observe_all(&mut self, fight: &Fight) {
        let of_checks = self.open_checks.hear(fight, |index| self.checks[index].observe(fight.scope()));
        let of_meters = self.open_meters.hear(fight, |index| self.meters[index].observe(fight.scope()));
        self.interest = of_checks.or(of_meters);
    }

    /// The fight must be on its last tick.
    pub(crate) fn conclude(&self, fight: &Fight) -> Judgement {
        let conclude = |(index, meter): (usize, &Meter)| {
            fight.encounter().takes_measure(index).then(|| meter.clone().conclude(fight.scope())).flatten()
        };
        let measures: Vec<_> = self.meters.iter().enumerate().map(conclude).collect();
        let scope = fight.scope().with_measured(&measures);
        Judgement { failures: self.checks.iter().map(|check| check.conclude(scope)).collect(), measures }
    }
}
