//! The expectations and measures of several encounters, as the columns of one table.

use aggro_sim::encounter::Encounter;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Questions {
    pub expectations: Vec<String>,
    pub measures: Vec<String>,
}

impl Questions {
    /// Collects the names of the expectations and measures, each once, in the order in which they first appear.
    pub(crate) fn of<'a>(encounters: impl IntoIterator<Item = &'a Encounter>) -> Self {
        let mut questions = Self::default();
        encounters.into_iter().for_each(|encounter| questions.add(encounter));
        questions
    }

    pub(crate) fn add(&mut self, encounter: &Encounter) {
        let add = |names: &mut Vec<String>, name: &String| {
            if !names.contains(name) {
                names.push(name.clone());
            }
        };
        encounter.expectations.iter().for_each(|expectation| add(&mut self.expectations, &expectation.name));
        encounter.measures.iter().for_each(|measure| add(&mut self.measures, &measure.name));
    }

    pub(crate) fn count(&self) -> usize {
        self.expectations.len() + self.measures.len()
    }

    /// A name that an earlier column has is written as its path, such as `measure.spawned`.
    pub(crate) fn header(&self, leading: &[&str]) -> Vec<String> {
        let mut header: Vec<_> = leading.iter().map(|&name| name.to_owned()).collect();
        for (field, names) in [("expect", &self.expectations), ("measure", &self.measures)] {
            for name in names {
                header.push(if header.contains(name) { format!("{field}.{name}") } else { name.clone() });
            }
        }
        header
    }

    /// Returns two lists, for the expectations and for the measures. Each gives the index that a name has in
    /// `encounter`, or `None` if the encounter lacks it.
    pub(crate) fn places_in(&self, encounter: &Encounter) -> [Vec<Option<usize>>; 2] {
        [
            self.expectations
                .iter()
                .map(|name| encounter.expectations.iter().position(|own| own.name == *name))
                .collect(),
            self.measures.iter().map(|name| encounter.measures.iter().position(|own| own.name == *name)).collect(),
        ]
    }
}
