//! Every combination of some values, each over the scenario's runs and on the same dice.

use std::ops::Range;

use aggro_data::{Decimal, Diagnostic};

use super::Halt;
use super::batch::{Progress, Summary, in_rounds};
use super::load::too_many_runs;
use super::outline::{Legend, Outline, Row};
use super::questions::Questions;
use super::space::{Axis, Space, Spread};

pub(super) const MOST_COMBINATIONS: u64 = 1_000_000;

pub struct Sweep<'a> {
    pub(super) space: &'a Space,
    pub outline: Outline,
}

impl<'a> Sweep<'a> {
    /// Refuses at once what would be refused at either end of any axis, or goes past a limit.
    pub fn plan(space: &'a Space) -> Result<Self, Halt> {
        let outline = Outline {
            paths: space.axes.iter().map(|axis| axis.path.clone()).collect(),
            sizes: space.axes.iter().map(size).collect::<Result<_, _>>()?,
            ..Outline::default()
        };
        let combinations = outline.combinations();
        if combinations > MOST_COMBINATIONS {
            let error = Diagnostic::error("limit", None, "this goes past the limit of 10^6 sweep combinations");
            return Err(Halt::refusal(error.help("take larger steps, or let `aggro tune` search")));
        }
        let mut sweep = Self { space, outline };
        let corners = [0, combinations - 1].map(|index| space.at(&sweep.values(index)));
        let corners = corners.into_iter().collect::<Result<Vec<_>, _>>()?;
        sweep.outline = Outline {
            about: corners[0].about.clone(),
            runs: corners[0].run_count(),
            questions: Questions::of(corners.iter().map(|corner| &corner.encounter)),
            legend: Legend::of(&corners[0].encounter),
            ..sweep.outline
        };
        let most =
            corners.iter().map(|corner| u128::from(corner.run_count())).sum::<u128>() * u128::from(combinations) / 2;
        too_many_runs(most).map_or(Ok(sweep), |error| Err(Halt::refusal(error)))
    }

    /// The last axis changes fastest.
    pub(super) fn values(&self, mut index: u64) -> Vec<String> {
        let mut values = vec![String::new(); self.space.axes.len()];
        for ((value, axis), size) in values.iter_mut().zip(&self.space.axes).zip(&self.outline.sizes).rev() {
            *value = match &axis.values {
                Spread::List(items) => items[(index % size) as usize].clone(),
                Spread::Range { from, step, .. } => {
                    (from + step.unwrap_or_default() * Decimal::from(index % size)).normalize().to_string()
                }
            };
            index /= size;
        }
        values
    }

    /// Hands over these combinations in order, until an interrupt.
    pub fn play(
        &self,
        indices: Range<u64>,
        progress: Progress,
        mut take: impl FnMut(Row, Summary) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let work = |index| {
            let values = self.values(index);
            let summary = Summary::of(&self.space.at(&values)?, progress)?;
            let answers = self.outline.questions.answers(&summary);
            Ok((Row { values, runs: summary.runs, passed: summary.passed(), answers }, summary))
        };
        in_rounds(indices, work, |_, (row, summary)| take(row, summary))
    }
}

fn size(axis: &Axis) -> Result<u64, Halt> {
    match axis.values {
        Spread::List(ref items) => Ok(items.len() as u64),
        Spread::Range { from, to, step: Some(step) } => {
            let steps = (to - from).checked_div(step).and_then(|steps| u64::try_from(steps.floor()).ok());
            Ok(steps.unwrap_or(u64::MAX).saturating_add(1))
        }
        Spread::Range { from, to, .. } => {
            let error = Diagnostic::error("usage", None, format!("the range of `{}` needs a step", axis.path));
            Err(Halt::refusal(error.help(format!("write {from}..{to}:STEP"))))
        }
    }
}
