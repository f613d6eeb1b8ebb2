//! Step 7 of a tick: the scenario's *questions*, which are its expectations and measures. Nothing here changes the
//! fight.

mod expectation;
mod interest;
mod measure;
mod prospect;

use aggro_rules::units::Ticks;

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
    /// The checks and the meters whose answer a later tick could still change.
    open_checks: Vec<Open>,
    open_meters: Vec<Open>,
    /// What any of the open questions is waiting for.
    interest: Interest,
}

#[derive(Clone, Copy)]
struct Open {
    /// The question's index among the checks or the meters.
    index: usize,
    interest: Interest,
}

impl<'e> Judge<'e> {
    pub(crate) fn new(encounter: &'e Encounter) -> Self {
        let open = |index| Open { index, interest: Interest::AT_ONCE };
        Self {
            checks: encounter.expectations.iter().map(Check::new).collect(),
            meters: encounter.measures.iter().map(Meter::new).collect(),
            open_checks: (0..encounter.expectations.len()).map(open).collect(),
            open_meters: (0..encounter.measures.len())
                .filter(|&index| encounter.takes_measure(index))
                .map(open)
                .collect(),
            interest: Interest::AT_ONCE,
        }
    }

    /// Has every open question evaluated on the coming tick.
    pub(crate) fn wake(&mut self) {
        self.interest = Interest::AT_ONCE;
        for open in self.open_checks.iter_mut().chain(&mut self.open_meters) {
            open.interest = Interest::AT_ONCE;
        }
    }

    /// Judges the tick just played, and returns the next tick that the judge needs played.
    #[inline]
    pub(crate) fn observe(&mut self, fight: &Fight) -> Ticks {
        if self.interest.is_due(fight) {
            self.observe_all(fight);
        }
        // A question that reads the clock needs every tick. `Run::leap` takes a tick in the past to mean the next one.
        if self.interest.reads == Reads::Clock { fight.now() } else { self.interest.until }
    }

    fn observe_all(&mut self, fight: &Fight) {
        let of_checks = observe_open(&mut self.open_checks, fight, |index| self.checks[index].observe(fight.scope()));
        let of_meters = observe_open(&mut self.open_meters, fight, |index| self.meters[index].observe(fight.scope()));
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

/// Calls `observe` for each open question that is due, and closes those for which it returns `None`. Returns what the
/// questions that stay open are waiting for.
#[inline(always)]
fn observe_open(open: &mut Vec<Open>, fight: &Fight, mut observe: impl FnMut(usize) -> Option<Interest>) -> Interest {
    let (mut place, mut all) = (0, Interest::NONE);
    while let Some(question) = open.get_mut(place) {
        if question.interest.is_due(fight) {
            let Some(interest) = observe(question.index) else {
                open.swap_remove(place);
                continue;
            };
            question.interest = interest;
        }
        all = all.or(question.interest);
        place += 1;
    }
    all
}
