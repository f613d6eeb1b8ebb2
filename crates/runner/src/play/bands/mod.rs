//! Many runs at a glance: how the scenario's plots, its directors and its creatures' targets go over a batch. The memory
//! that this takes does not grow with the number of runs.

mod curve;
mod quantiles;
mod sampler;

use aggro_rules::director::Phase;
use aggro_sim::words::Worded;

pub use self::curve::{Curve, CurvePoint};
pub(super) use self::sampler::{Plan, Sampler, Samples};

/// Which bands a batch is to gather. Each makes its runs a little slower.
#[derive(Clone, Copy, PartialEq)]
pub enum Banding {
    None,
    Plots,
    All,
}

#[derive(Clone, Default)]
pub struct Bands {
    /// One for each of the encounter's plots.
    pub plots: Vec<Curve>,
    /// For each director: its highest intensity, and its phase.
    pub directors: Vec<(Curve, Shares)>,
    /// For each declared creature, or each name of many: who holds it.
    pub holders: Vec<Shares>,
    /// The time between two counts of any [`Shares`].
    pub seconds_a_step: f64,
    pub runs: u64,
}

/// How the runs divide among some parts, at each step of time.
#[derive(Clone)]
pub struct Shares {
    /// The director, the creature or the creatures' name.
    pub subject: String,
    /// How many it counts in each run, which is more than 1 for the creatures of one name.
    pub heads: u64,
    pub parts: Vec<String>,
    /// For each step, a count for each part. It ends with the last step that has any.
    pub counts: Vec<Vec<u64>>,
}

impl Shares {
    fn count(&mut self, step: usize, part: usize) {
        if self.counts.len() <= step {
            self.counts.resize(step + 1, vec![0; self.parts.len()]);
        }
        self.counts[step][part] += 1;
    }
}

impl Bands {
    pub(super) fn new(plan: &Plan) -> Self {
        let (encounter, shares) =
            (plan.encounter, |subject, heads, parts| Shares { subject, heads, parts, counts: Vec::new() });
        let phases: Vec<_> = Phase::WORDS.iter().map(|&(_, word)| word.to_owned()).collect();
        let directors = encounter.directors.iter().filter(|_| plan.step.is_some());
        let plots = encounter.plots.iter();
        Self {
            plots: plots
                .map(|it| if it.x.is_some() { Curve::of_any_places() } else { Curve::of_few_places() })
                .collect(),
            directors: directors
                .map(|it| (Curve::of_few_places(), shares(it.name.clone(), 1, phases.clone())))
                .collect(),
            holders: plan.held.names().map(|(name, heads)| shares(name, heads, plan.holders.only_names())).collect(),
            seconds_a_step: plan.step.map_or(0.0, |step| step as f64 / f64::from(encounter.tick_rate.get())),
            runs: 0,
        }
    }

    pub(super) fn add(&mut self, samples: Samples) {
        self.runs += 1;
        self.plots.iter_mut().zip(samples.plots).for_each(|(curve, readings)| curve.add_run(readings));
        for ((curve, shares), (readings, phases)) in self.directors.iter_mut().zip(samples.directors) {
            curve.add_run(readings);
            phases.into_iter().enumerate().for_each(|(step, phase)| shares.count(step, phase as usize));
        }
        for hold in samples.holds {
            self.holders[usize::from(hold.held)].count(hold.step.into(), hold.holder.into());
        }
    }
}
