//! Step 7 of a tick: expectations and measures. Nothing here changes the fight.

mod expectation;
mod measure;

pub use expectation::{Failure, Fault};

use crate::encounter::Encounter;
use crate::expr::{Number, Scope};
use crate::fight::Fight;

/// The answers of one run, in the order of the encounter's questions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    /// `None` where the expectation held.
    pub failures: Vec<Option<Failure>>,
    /// `None` where there was nothing to measure.
    pub measures: Vec<Option<Number>>,
}

#[derive(Clone)]
pub(crate) struct Judge<'e> {
    trials: Vec<expectation::Trial<'e>>,
    meters: Vec<measure::Meter<'e>>,
}

impl<'e> Judge<'e> {
    pub(crate) fn new(encounter: &'e Encounter) -> Self {
        Self {
            trials: encounter.expectations.iter().map(expectation::Trial::new).collect(),
            meters: encounter.measures.iter().map(measure::Meter::new).collect(),
        }
    }

    pub(crate) fn observe(&mut self, fight: &Fight) {
        self.trials.iter_mut().for_each(|trial| trial.observe(fight.scope()));
        self.meters.iter_mut().for_each(|meter| meter.observe(fight.scope()));
    }

    /// The fight must be on its last tick.
    pub(crate) fn conclude(&self, fight: &Fight) -> Judgement {
        let measures: Vec<_> = self.meters.iter().map(|meter| meter.conclude(fight.scope())).collect();
        let scope = Scope { measured: &measures, ..fight.scope() };
        Judgement { failures: self.trials.iter().map(|trial| trial.conclude(scope)).collect(), measures }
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
