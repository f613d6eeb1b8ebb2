//! Step 7 of a tick: expectations and measures. Nothing here changes the fight.

mod expectation;
mod measure;

pub use expectation::{Failure, Fault};

use aggro_rules::units::Ticks;

use crate::encounter::{Encounter, Window};
use crate::expr::{Number, Reads, Scope};
use crate::fight::Fight;

/// The answers of one run, in the order of the encounter's questions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    /// `None` where the expectation held.
    pub failures: Vec<Option<Failure>>,
    /// `None` where there was nothing to measure.
    pub measures: Vec<Option<Number>>,
}

/// It looks at the fight only when an answer may have changed. Between two looks, all stays as the first found it.
#[derive(Clone)]
pub(crate) struct Judge<'e> {
    trials: Vec<expectation::Trial<'e>>,
    meters: Vec<measure::Meter<'e>>,
    /// The most that any open question reads.
    reads: Reads,
    /// When it must look again, even if none of that has changed.
    due: Ticks,
}

impl<'e> Judge<'e> {
    pub(crate) fn new(encounter: &'e Encounter) -> Self {
        Self {
            trials: encounter.expectations.iter().map(expectation::Trial::new).collect(),
            meters: encounter.measures.iter().map(measure::Meter::new).collect(),
            reads: Reads::Layout,
            due: Ticks::ZERO,
        }
    }

    pub(crate) fn wake(&mut self) {
        self.due = Ticks::ZERO;
    }

    /// Gives the next tick that it must see.
    #[inline]
    pub(crate) fn observe(&mut self, fight: &Fight) -> Ticks {
        if fight.now() >= self.due || fight.may_have_changed(self.reads) {
            self.look(fight);
        }
        self.due
    }

    fn look(&mut self, fight: &Fight) {
        let trials = self.trials.iter_mut().map(|trial| trial.observe(fight.scope()));
        let meters = self.meters.iter_mut().map(|meter| meter.observe(fight.scope()));
        Interest { reads: self.reads, until: self.due } = trials.chain(meters).fold(Interest::NONE, Interest::and);
        if self.reads == Reads::Clock {
            self.due = fight.now();
        }
    }

    /// The fight must be on its last tick.
    pub(crate) fn conclude(&self, fight: &Fight) -> Judgement {
        let measures: Vec<_> = self.meters.iter().map(|meter| meter.clone().conclude(fight.scope())).collect();
        let scope = Scope { measured: &measures, ..fight.scope() };
        Judgement { failures: self.trials.iter().map(|trial| trial.conclude(scope)).collect(), measures }
    }
}

/// What a question is waiting for: a change in what it reads, or a tick.
#[derive(Clone, Copy)]
struct Interest {
    reads: Reads,
    until: Ticks,
}

impl Interest {
    const NONE: Self = Self { reads: Reads::Layout, until: Ticks::NEVER };

    /// In what it reads while the window is open, and in the window's next edge.
    #[inline]
    fn during(window: Window, now: Ticks, reads: Reads) -> Self {
        if now < window.from {
            Self { until: window.from, ..Self::NONE }
        } else if now <= window.until {
            Self { reads, until: window.until + Ticks::ONE }
        } else {
            Self::NONE
        }
    }

    #[inline]
    fn and(self, other: Self) -> Self {
        Self { reads: self.reads.max(other.reads), until: self.until.min(other.until) }
    }
}

/// Finds the ticks on which a condition turns true. It starts out false.
#[derive(Clone, Copy, Default)]
pub(crate) struct Edge(bool);

impl Edge {
    pub(crate) fn rises(&mut self, holds: bool) -> bool {
        !std::mem::replace(&mut self.0, holds) && holds
    }
}
