//! One knob on its own: a quick look along its ladder, and then a closer one where that has found something.

use std::collections::BTreeSet;

use aggro_data::Decimal;
use aggro_data::order::Gather;

use super::ladder::Ladder;
use super::margin;
use super::odds::{certainly_fails, chance_at_this_rate, clearly_fails};
use super::trials::{FIRST_RUNS, Point, Trials};
use crate::halt::Halt;

/// The most runs that a value gets before it is confirmed.
const LOOK: u64 = 400;
/// The chance to pass that makes a value worth confirming. It is high, since a value near the edge takes many batches.
const LOOKS_SAFE: f64 = 0.999;
/// How often the way between two values that fail for different reasons is halved in search of one that passes.
const MOST_HALVINGS: usize = 12;

/// An expectation that is not met: its variant, its place there, and whether it holds too often.
pub(super) type Fault = (usize, usize, bool);

/// What the scenario as it stands lacks, or that it lacks nothing.
pub(super) enum Aim {
    Mend(Symptom),
    Break,
}

/// The expectation that is furthest from passing.
pub(super) struct Symptom {
    pub(super) fault: Fault,
    /// All the faults, this one among them.
    pub(super) faults: BTreeSet<Fault>,
    /// A few of the runs that go the wrong way, and the share of all those that must turn.
    pub(super) runs: Vec<u64>,
    pub(super) share_to_turn: f64,
}

/// A stretch of a knob's values. `far` does what is aimed at and `near` does not.
#[derive(Clone, Copy)]
pub(super) struct Bracket {
    pub(super) near: Decimal,
    pub(super) far: Decimal,
    /// What `far` was before the stretch was narrowed.
    outermost: Decimal,
}

enum Look {
    Invalid,
    /// It does what is aimed at.
    Good,
    /// It passes, but only just.
    Edge,
    Bad(BTreeSet<Fault>),
}

pub(super) struct Screen<'a> {
    pub(super) ladder: Ladder,
    pub(super) trials: Trials<'a>,
    pub(super) aim: &'a Aim,
}

impl Screen<'_> {
    /// The nearest stretch in each direction in which something is found.
    pub(super) fn brackets(&mut self) -> Result<Vec<Bracket>, Halt> {
        self.ladder.rungs().into_iter().filter_map(|rungs| self.climb(rungs).transpose()).collect()
    }

    fn climb(&mut self, rungs: Vec<Decimal>) -> Result<Option<Bracket>, Halt> {
        let present = self.ladder.knob.value;
        let bracket = |near, far| Bracket { near, far, outermost: far };
        let Aim::Mend(symptom) = self.aim else {
            // So few runs miss a rare failure, which may therefore have begun on any earlier rung.
            for rung in rungs {
                match self.look(rung, FIRST_RUNS)? {
                    Look::Invalid => break,
                    Look::Good => return Ok(Some(bracket(present, rung))),
                    _ => {}
                }
            }
            return Ok(None);
        };
        let (mut near, mut far, mut edge) =
            ((present, symptom.faults.clone()), rungs.into_iter().rev().collect::<Vec<_>>(), None);
        let mut halvings = 0;
        while let Some(&rung) = far.last() {
            match self.look(rung, LOOK)? {
                Look::Good => return Ok(Some(bracket(near.0, rung))),
                // A value that only just passes may be at either end of those that do, so it counts as having no faults.
                Look::Edge => {
                    edge.get_or_insert(bracket(rung, rung));
                    near = (rung, BTreeSet::new());
                }
                // If no fault is common to both, the values between them may have none.
                Look::Bad(faults) => {
                    let is_wide = !self.ladder.is_sliver(near.0, rung)
                        && (!near.1.is_empty() || !self.ladder.is_narrow(near.0, rung));
                    if faults.is_disjoint(&near.1)
                        && is_wide
                        && halvings < MOST_HALVINGS
                        && let Some(middle) = self.ladder.between(near.0, rung)
                    {
                        halvings += 1;
                        far.push(middle);
                        continue;
                    }
                    near = (rung, faults);
                }
                Look::Invalid => break,
            }
            far.pop();
        }
        Ok(edge)
    }

    /// Halves the bracket. Returns false, and does nothing, if it is narrow enough.
    pub(super) fn narrow(&mut self, bracket: &mut Bracket) -> Result<bool, Halt> {
        let middle = self.ladder.between(bracket.near, bracket.far);
        let Some(middle) = middle.filter(|_| !self.ladder.is_narrow(bracket.near, bracket.far)) else {
            return Ok(false);
        };
        *if matches!(self.look(middle, LOOK)?, Look::Good) { &mut bracket.far } else { &mut bracket.near } = middle;
        Ok(true)
    }

    /// The value nearest to the bracket's far end that whole batches bear out, with their runs and whether it is safe.
    pub(super) fn confirm(
        &mut self,
        Bracket { far, outermost, .. }: Bracket,
    ) -> Result<Option<(Decimal, Point, bool)>, Halt> {
        let halves = std::iter::successors(Some(outermost), |&value| self.ladder.between(far, value));
        let mut candidates: Vec<_> = halves.take(3).chain([far]).collect();
        candidates.reverse();
        candidates.dedup();
        let aim = self.aim;
        for &value in &candidates {
            let values = [value.to_string()];
            let point = match aim {
                Aim::Mend(_) if value != outermost && !self.looks_safe_in_full(&values)? => None,
                Aim::Mend(_) => margin::judge(&mut self.trials, &values)?,
                Aim::Break if self.trials.passes_in_full(&values)? => None,
                Aim::Break => self.trials.point(&values).cloned(),
            };
            if let Some(point) = point {
                return Ok(Some((value, point, true)));
            }
        }
        let edge = if let Aim::Mend(_) = self.aim { self.trials.confirm(&[outermost.to_string()])? } else { None };
        Ok(edge.map(|point| (outermost, point, false)))
    }

    /// This spares most of the fresh batches that would only show a value to be too near the edge.
    fn looks_safe_in_full(&mut self, values: &[String]) -> Result<bool, Halt> {
        let chance = |point: &Point| point.verdicts().map(|it| chance_at_this_rate(it, it.runs)).product::<f64>();
        Ok(self.trials.passes_in_full(values)? && self.trials.point(values).is_some_and(|it| chance(it) >= LOOKS_SAFE))
    }

    /// A value with which a run passes a limit is as useless as one that does not load.
    fn look(&mut self, value: Decimal, most_runs: u64) -> Result<Look, Halt> {
        match self.try_look(&[value.to_string()], most_runs) {
            Err(Halt::Limit { .. }) => Ok(Look::Invalid),
            look => look,
        }
    }

    fn try_look(&mut self, values: &[String], most_runs: u64) -> Result<Look, Halt> {
        let Ok(variants) = self.trials.load(values) else { return Ok(Look::Invalid) };
        if let Aim::Mend(Symptom { fault: fault @ (variant, place, is_too_often), runs, share_to_turn, .. }) = self.aim
        {
            let (mut turned, mut played) = (0, 0);
            for numbers in [&runs[..runs.len().min(4)], &runs[runs.len().min(4)..]] {
                let results = self.trials.play_chosen(&variants[*variant], numbers)?;
                turned += results.iter().filter(|run| run.failures[*place].is_some() == *is_too_often).count();
                played += numbers.len();
                let expected = played as f64 * share_to_turn;
                if played > 0 && (turned as f64) < expected / 2.0 && (expected >= 2.0 || played == runs.len()) {
                    return Ok(Look::Bad([*fault].into()));
                }
            }
        }
        let point = self.trials.glance(values, &variants, most_runs)?;
        let batches = || {
            point
                .summaries
                .iter()
                .zip(&variants)
                .flat_map(|(summary, variant)| summary.expectations.iter().map(|it| (it, variant.run_count())))
        };
        Ok(match self.aim {
            Aim::Break if batches().any(|(verdict, runs)| clearly_fails(verdict) || certainly_fails(verdict, runs)) => {
                Look::Good
            }
            Aim::Mend(_) if point.passed() => {
                let chance: f64 = batches().map(|(verdict, runs)| chance_at_this_rate(verdict, runs)).product();
                if chance >= LOOKS_SAFE { Look::Good } else { Look::Edge }
            }
            _ => Look::Bad(faults_of(point)),
        })
    }
}

pub(super) fn faults_of(point: &Point) -> BTreeSet<Fault> {
    let verdicts = point.summaries.iter().enumerate().flat_map(|(variant, summary)| {
        summary.expectations.iter().enumerate().map(move |(place, verdict)| (variant, place, verdict))
    });
    let failed = verdicts.filter(|(.., verdict)| !verdict.passed());
    failed.map(|(variant, place, verdict)| (variant, place, verdict.rate() > verdict.band().high)).gather()
}
