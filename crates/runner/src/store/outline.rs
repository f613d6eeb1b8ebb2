//! A sweep's results as plain values: all that its table, its CSV file and its report need, without the scenario.
//!
//! Parts store these types, so a change to their fields is a change to the format of a part.

use std::collections::BTreeMap;

use aggro_data::order::Gather;
use aggro_sim::encounter::{Encounter, Gauge};
use serde::{Deserialize, Serialize};

pub(crate) use super::questions::Questions;
use crate::observe::warnings::Warning;
use crate::play::{Interval, Summary, Values, Verdict};

pub(crate) const MAX_COMBINATIONS: u64 = 1_000_000;

/// What is known of a sweep before it is played.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    pub about: Option<String>,
    pub paths: Vec<String>,
    /// How many values each path has.
    pub sizes: Vec<u64>,
    /// How many runs the first valid combination has.
    pub runs: u64,
    pub questions: Questions,
    pub legend: Legend,
}

impl Outline {
    pub fn combinations(&self) -> u64 {
        self.sizes.iter().fold(1, |product: u64, &size| product.saturating_mul(size))
    }

    pub fn asks_nothing(&self) -> bool {
        self.questions.expectations.is_empty() && self.questions.measures.is_empty()
    }

    pub fn warnings(&self) -> Vec<Warning> {
        if self.asks_nothing() { vec![Warning::NothingToJudge] } else { Vec::new() }
    }

    /// What a combination's runs say to each question: the pass rates, and then the means.
    pub(crate) fn answers(&self, summary: &Summary) -> Vec<Option<Answer>> {
        let rates = self.questions.expectations.iter().map(|name| summary.verdict(name).map(Answer::rate));
        rates.chain(self.questions.measures.iter().map(|name| Answer::mean(summary.values(name)?))).collect()
    }

    /// The header of `sweep.csv`.
    pub fn header(&self) -> Vec<String> {
        self.questions.header(&self.paths.iter().map(String::as_str).collect::<Vec<_>>())
    }
}

/// What a sweep was played with, for its report to state.
pub struct Particulars {
    /// The scenario's path, as it was typed.
    pub scenario: String,
    /// The version of aggro.
    pub aggro: String,
    /// The values of each flag that was given and that can change a result. `--variant` is always among them.
    pub flags: BTreeMap<String, Vec<String>>,
    /// The seed before any `--vary`. `None` for the parts of the first release, which do not hold it.
    pub seed: Option<u64>,
    pub data: Vec<String>,
}

/// What one combination came to.
#[derive(Serialize, Deserialize)]
pub struct SweepRow {
    pub values: Vec<String>,
    /// 0 for a combination that could not be played.
    pub runs: u64,
    pub passed: bool,
    /// One for each of the outline's questions.
    pub answers: Vec<Option<Answer>>,
}

impl SweepRow {
    pub fn is_invalid(&self) -> bool {
        self.runs == 0
    }

    /// Its line of `sweep.csv`.
    pub fn cells(&self) -> Vec<String> {
        let cell = |it: Answer| format!("{:.6}", it.value).trim_end_matches('0').trim_end_matches('.').to_owned();
        let answers = self.answers.iter().map(|answer| answer.map(cell).unwrap_or_default());
        self.values.iter().cloned().chain(answers).collect()
    }
}

/// A rate from 0 to 1, or a mean.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Answer {
    pub value: f64,
    /// The ends of its 95 % interval.
    pub interval: Option<[f64; 2]>,
    /// The runs that gave it a value.
    pub runs: u64,
    /// The expectation's `in_runs` and whether it was met, or `None` for a measure.
    pub goal: Option<Goal>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Goal {
    pub in_runs: [f64; 2],
    pub met: bool,
}

impl Answer {
    pub fn rate(verdict: &Verdict) -> Self {
        // A single run gets no interval, since its scenario may not be random at all.
        let interval = (verdict.runs > 1).then(|| ends(verdict.interval()));
        let goal = Goal { in_runs: ends(verdict.band()), met: verdict.passed() };
        Self { value: verdict.rate(), interval, runs: verdict.runs, goal: Some(goal) }
    }

    pub fn is_in_doubt(&self) -> bool {
        let as_interval = |[low, high]: [f64; 2]| Interval { low, high };
        self.interval.zip(self.goal).is_some_and(|(own, goal)| as_interval(own).straddles(as_interval(goal.in_runs)))
    }

    pub fn mean(Values { mean, .. }: &Values) -> Option<Self> {
        Some(Self { value: mean.value()?, interval: mean.interval().map(ends), runs: mean.count, goal: None })
    }
}

fn ends(Interval { low, high }: Interval) -> [f64; 2] {
    [low, high]
}

/// By name, what each expectation asks and what each measure counts.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Legend {
    pub expectations: BTreeMap<String, String>,
    pub measures: BTreeMap<String, Unit>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    Seconds,
    Share,
    Times,
    /// The measure is an expression, whose unit only its author knows.
    Unknown,
}

impl Legend {
    pub fn of(encounter: &Encounter) -> Self {
        let unit = |gauge: &Gauge| match gauge {
            Gauge::First(_) | Gauge::Seconds(_) | Gauge::Longest(_) => Unit::Seconds,
            Gauge::Share(_) => Unit::Share,
            Gauge::Times(_) => Unit::Times,
            _ => Unit::Unknown,
        };
        Self {
            expectations: encounter.expectations.iter().map(|it| (it.name.clone(), it.text.clone())).gather(),
            measures: encounter.measures.iter().map(|it| (it.name.clone(), unit(&it.gauge))).gather(),
        }
    }

    pub fn of_all<'a>(encounters: impl IntoIterator<Item = &'a Encounter>) -> Self {
        let mut all = Self::default();
        encounters.into_iter().for_each(|encounter| all.add(Self::of(encounter)));
        all
    }

    /// Adds the questions of another combination, which may ask something else under the same name.
    pub(crate) fn add(&mut self, other: Self) {
        for (name, text) in other.expectations {
            let known = self.expectations.entry(name).or_insert_with(|| text.clone());
            if *known != text {
                "what it asks depends on the combination".clone_into(known);
            }
        }
        for (name, unit) in other.measures {
            let known = self.measures.entry(name).or_insert(unit);
            if *known != unit {
                *known = Unit::Unknown;
            }
        }
    }
}
