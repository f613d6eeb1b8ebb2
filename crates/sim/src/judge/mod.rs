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
    /// The places of those whose answer is not yet settled, and what each is waiting for.
    open_trials: Vec<(usize, Interest)>,
    open_meters: Vec<(usize, Interest)>,
    /// That of all the open questions together.
    interest: Interest,
}

impl<'e> Judge<'e> {
    pub(crate) fn new(encounter: &'e Encounter) -> Self {
        Self {
            trials: encounter.expectations.iter().map(expectation::Trial::new).collect(),
            meters: encounter.measures.iter().map(measure::Meter::new).collect(),
            open_trials: (0..encounter.expectations.len()).map(|place| (place, Interest::AT_ONCE)).collect(),
            open_meters: (0..encounter.measures.len()).map(|place| (place, Interest::AT_ONCE)).collect(),
            interest: Interest::AT_ONCE,
        }
    }

    pub(crate) fn wake(&mut self) {
        self.interest = Interest::AT_ONCE;
        self.open_trials.iter_mut().chain(&mut self.open_meters).for_each(|(_, own)| *own = Interest::AT_ONCE);
    }

    /// Gives the next tick that it must see.
    #[inline]
    pub(crate) fn observe(&mut self, fight: &Fight) -> Ticks {
        if self.interest.is_roused(fight) {
            self.look(fight);
        }
        if self.interest.reads == Reads::Clock { fight.now() } else { self.interest.until }
    }

    fn look(&mut self, fight: &Fight) {
        let of_trials = observe_open(&mut self.open_trials, fight, |place| self.trials[place].observe(fight.scope()));
        let of_meters = observe_open(&mut self.open_meters, fight, |place| self.meters[place].observe(fight.scope()));
        self.interest = of_trials.and(of_meters);
    }

    /// The fight must be on its last tick.
    pub(crate) fn conclude(&self, fight: &Fight) -> Judgement {
        let measures: Vec<_> = self.meters.iter().map(|meter| meter.clone().conclude(fight.scope())).collect();
        let scope = Scope { measured: &measures, ..fight.scope() };
        Judgement { failures: self.trials.iter().map(|trial| trial.conclude(scope)).collect(), measures }
    }
}

/// Shows the fight to the open questions that are roused, closes those that are settled, and gives the others' interest.
#[inline(always)]
fn observe_open(
    open: &mut Vec<(usize, Interest)>,
    fight: &Fight,
    mut observe: impl FnMut(usize) -> Option<Interest>,
) -> Interest {
    let (mut index, mut all) = (0, Interest::NONE);
    while let Some((place, interest)) = open.get_mut(index) {
        match if interest.is_roused(fight) { observe(*place) } else { Some(*interest) } {
            Some(own) => (*interest, all, index) = (own, all.and(own), index + 1),
            None => _ = open.swap_remove(index),
        }
    }
    all
}

/// What a question is waiting for: a change in what it reads, or a tick.
#[derive(Clone, Copy)]
struct Interest {
    reads: Reads,
    until: Ticks,
}

impl Interest {
    const NONE: Self = Self { reads: Reads::Roles, until: Ticks::NEVER };
    const AT_ONCE: Self = Self { until: Ticks::ZERO, ..Self::NONE };

    #[inline]
    fn is_roused(self, fight: &Fight) -> bool {
        fight.now() >= self.until || fight.may_have_changed(self.reads)
    }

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
