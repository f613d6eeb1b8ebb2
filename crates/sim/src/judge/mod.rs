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
    /// The places of those whose answer is not yet settled.
    open_trials: Vec<usize>,
    open_meters: Vec<usize>,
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
            open_trials: (0..encounter.expectations.len()).collect(),
            open_meters: (0..encounter.measures.len()).collect(),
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
        let (scope, mut all) = (fight.scope(), Interest::NONE);
        observe_open(&mut self.open_trials, &mut all, |index| self.trials[index].observe(scope));
        observe_open(&mut self.open_meters, &mut all, |index| self.meters[index].observe(scope));
        (self.reads, self.due) = (all.reads, all.until);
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

/// Adds the interest of each open question to `all`, and closes those that have none.
#[inline(always)]
fn observe_open(open: &mut Vec<usize>, all: &mut Interest, mut observe: impl FnMut(usize) -> Option<Interest>) {
    let mut place = 0;
    while let Some(&index) = open.get(place) {
        match observe(index) {
            Some(interest) => (*all, place) = (all.and(interest), place + 1),
            None => _ = open.swap_remove(place),
        }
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

    /// In what it reads while the window is open, and in the window's next edge. `None` once that has closed.
    #[inline]
    fn during(window: Window, now: Ticks, reads: Reads) -> Option<Self> {
        if now < window.from {
            Some(Self { until: window.from, ..Self::NONE })
        } else {
            (now <= window.until).then(|| Self { reads, until: Ticks::new(window.until.get().saturating_add(1)) })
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
