//! How the runs of one variant differ from those of another, on the same dice.

use std::collections::BTreeMap;

use aggro_data::order::Gather;
use aggro_sim::expr::{Number, Operator};
use aggro_sim::judge::Bounds;

use super::played::PlayedRun;
use super::stats::Mean;
use super::summary::Summary;

/// The paired differences between a variant and the first variant, run by run. It covers the expectations and measures
/// that both have.
pub struct Contrast {
    pub expectations: Vec<Pairing>,
    pub measures: Vec<Pairing>,
    /// How many of the runs end at another time.
    pub other_endings: u64,
}

/// An expectation or measure that two variants share, and how it differs between them.
pub struct Pairing {
    pub name: String,
    /// Its index in the first variant and in the other.
    pub indices: (usize, usize),
    /// Over the runs in which both have a value. For an expectation it is the change in its rate.
    pub difference: Mean,
    /// The change in the share of runs that give it a value at all.
    pub presence: Mean,
}

impl Contrast {
    pub(super) fn new(first: &Summary, other: &Summary) -> Self {
        let sides = [first, other];
        let rates = sides.map(|side| side.expectations.iter().map(|verdict| (&verdict.name, share())).collect());
        let means = sides.map(|side| side.measures.iter().map(|(name, values)| (name, values.mean.bounds)).collect());
        Self { expectations: pair(rates), measures: pair(means), other_endings: 0 }
    }

    /// Discards the difference of each measure that had a value in both variants in only one run of many. One pair has
    /// no interval, so `Mean::is_beyond_noise` would take any difference for significant.
    pub(super) fn drop_lone_pairs(&mut self) {
        let is_lone = |pairing: &&mut Pairing| pairing.difference.count == 1 && pairing.presence.count > 1;
        self.measures.iter_mut().filter(is_lone).for_each(|pairing| pairing.difference = Mean::default());
    }

    pub(super) fn add(&mut self, first: &PlayedRun, other: &PlayedRun) {
        let change = |first: bool, other: bool| Number::whole(i8::from(other) - i8::from(first));
        for Pairing { indices, difference, .. } in &mut self.expectations {
            difference.add(change(first.failures[indices.0].is_none(), other.failures[indices.1].is_none()));
        }
        for Pairing { indices, difference, presence, .. } in &mut self.measures {
            let (first, other) = (first.values[indices.0], other.values[indices.1]);
            presence.add(change(first.is_some(), other.is_some()));
            if let (Some(first), Some(other)) = (first, other) {
                difference.add(other.apply(Operator::Subtract, first));
            }
        }
        self.other_endings += u64::from(first.length != other.length);
    }
}

fn share() -> Bounds {
    Bounds::up_to(Number::whole(1))
}

/// Each side lists its questions by name, with the bounds of their values.
fn pair([first, other]: [Vec<(&String, Bounds)>; 2]) -> Vec<Pairing> {
    let places: BTreeMap<_, _> = other.iter().enumerate().rev().map(|(index, &(name, _))| (name, index)).gather();
    let change = |from: Bounds, to: Bounds| Mean::within(to.apply(Operator::Subtract, from));
    let pairing = |(index, &(name, bounds)): (usize, &(&String, Bounds))| {
        let place = *places.get(name)?;
        let (difference, presence) = (change(bounds, other[place].1), change(share(), share()));
        Some(Pairing { name: name.clone(), indices: (index, place), difference, presence })
    };
    first.iter().enumerate().filter_map(pairing).collect()
}
