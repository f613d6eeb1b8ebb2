//! Whether an expectation holds in one run. One that was never put to the test fails.

use std::collections::VecDeque;

use aggro_rules::units::Ticks;

use super::interest::Interest;
use crate::encounter::{Expectation, Test};
use crate::expr::{Edge, Reads};
use crate::fight::Scope;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failure {
    pub at: Ticks,
    pub fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The condition was not as expected on this tick.
    Broken,
    /// An `eventually` did not come true.
    NeverTrue,
    /// The run ended before the window began.
    NotReached,
    /// An `after` that turned true on the given tick was not answered in time.
    Unanswered(Ticks),
    /// `stop_when` ended the run before the verdict on an `after` that turned true on the given tick.
    CutOff(Ticks),
    /// An `after` never came to a verdict.
    NeverJudged,
}

/// One expectation in the course of a run.
#[derive(Clone)]
pub(super) struct Check<'e> {
    expectation: &'e Expectation,
    reads: Reads,
    failure: Option<Failure>,
    /// Whether it has been met at least once.
    met: bool,
    /// Detects the ticks on which `after` turns true.
    cause: Edge,
    /// The ticks on which `after` turned true that still await their verdict.
    open: VecDeque<Ticks>,
    /// Since when `then` has held without a break.
    answered_since: Option<Ticks>,
}

impl<'e> Check<'e> {
    pub(super) fn new(expectation: &'e Expectation) -> Self {
        let reads = match &expectation.test {
            Test::Always(condition) | Test::Eventually(condition) | Test::AtEnd(condition) => condition.reads(),
            Test::After { cause, then, .. } => cause.reads().max(then.reads()),
        };
        Self {
            expectation,
            reads,
            failure: None,
            met: false,
            cause: Edge::default(),
            open: VecDeque::new(),
            answered_since: None,
        }
    }

    /// Judges the tick just played. Returns what to wait for, or `None` if no later tick can change the answer.
    #[inline]
    pub(super) fn observe(&mut self, scope: Scope) -> Option<Interest> {
        let (now, window) = (scope.now(), self.expectation.window);
        match &self.expectation.test {
            _ if self.failure.is_some() => return None,
            Test::AtEnd(_) => return None,
            Test::Eventually(_) if self.met => return None,
            Test::After { cause, within, then, holds_for } => {
                if self.cause.rises(cause.holds(scope)) && window.contains(now) {
                    self.open.push_back(now);
                }
                let answered = !self.open.is_empty() && then.holds(scope);
                self.answered_since = answered.then(|| self.answered_since.unwrap_or(now));
                return Some(Interest::in_change_of(self.reads, self.judge_open_causes(now, *within, *holds_for)));
            }
            _ if !window.contains(now) => {}
            Test::Always(condition) => {
                self.met = true;
                if !condition.holds(scope) {
                    self.failure = Some(Failure { at: now, fault: Fault::Broken });
                }
            }
            Test::Eventually(condition) => self.met = condition.holds(scope),
        }
        // No tick need be played for the end of the window, since the verdict does not depend on when that is noticed.
        let has_begun = now >= window.from;
        Interest::during(window, now, self.reads)
            .map(|interest| if has_begun { Interest { until: Ticks::NEVER, ..interest } } else { interest })
    }

    /// A *cause* is a moment at which `after` turned true. Any stretch of `then` that begins in time and lasts long
    /// enough answers it. Returns the tick on which the next verdict falls if nothing changes.
    fn judge_open_causes(&mut self, now: Ticks, within: Ticks, holds_for: Ticks) -> Ticks {
        while let Some(&cause) = self.open.front() {
            let verdict_at = self.answered_since.map_or(cause + within, |since| since.max(cause) + holds_for);
            if now < verdict_at {
                return verdict_at;
            } else if self.answered_since.is_none() {
                self.failure = Some(Failure { at: now, fault: Fault::Unanswered(cause) });
                break;
            }
            self.met = true;
            self.open.pop_front();
        }
        Ticks::NEVER
    }

    pub(super) fn conclude(&self, scope: Scope) -> Option<Failure> {
        let (now, window) = (scope.now(), self.expectation.window);
        let stopped_early = now < scope.encounter().length;
        let fault = match (&self.expectation.test, self.open.front()) {
            _ if self.failure.is_some() => return self.failure,
            (Test::AtEnd(condition), _) if condition.holds(scope) => return None,
            (Test::AtEnd(_), _) => Fault::Broken,
            (_, Some(&cause)) if stopped_early => Fault::CutOff(cause),
            _ if self.met => return None,
            _ if now < window.from => Fault::NotReached,
            (Test::After { .. }, _) => Fault::NeverJudged,
            _ => Fault::NeverTrue,
        };
        Some(Failure { at: now.min(window.until), fault })
    }
}
