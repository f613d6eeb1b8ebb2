//! Names from a log, cut down to what is harmless in RON, in a spreadsheet and on a terminal.

use std::collections::{BTreeMap, BTreeSet};

use aggro_data::can_be_name;

use super::line::Side;
use super::rows::RecordingBuilder;

const LONGEST: usize = 48;

fn words(text: &str, separator: &str) -> String {
    let text: String = text.chars().filter(|&c| c != '\'').take(LONGEST).collect();
    let is_letter = |c: char| c.is_alphanumeric() && can_be_name(&format!("_{c}"));
    text.split(|c| !is_letter(c)).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(separator)
}

pub(super) fn title(text: &str) -> String {
    Some(words(text, " ")).filter(|title| !title.is_empty()).unwrap_or_else(|| "Unnamed".to_owned())
}

/// Gives each member and creature a unique name. The result is indexed by `UnitId`, and the other units get an empty
/// name.
pub(super) fn assign(script: &RecordingBuilder) -> Vec<String> {
    let mut names = vec![String::new(); script.units.len()];
    let (mut taken, mut uses) = (BTreeSet::new(), BTreeMap::new());
    for (side, noun) in [(Side::Member, "member"), (Side::Creature, "creature")] {
        for id in script.cast(side) {
            let full = script.units[id].name.as_str();
            let without_realm = full.split_once('-').filter(|_| side == Side::Member).map_or(full, |(name, _)| name);
            let stem = match words(&without_realm.to_lowercase(), "_") {
                stem if stem.is_empty() => noun.to_owned(),
                stem if can_be_name(&stem) => stem,
                stem => format!("{noun}_{stem}"),
            };
            let number = uses.entry(stem.clone()).or_insert(0);
            names[id] = loop {
                *number += 1;
                let name = if *number == 1 { stem.clone() } else { format!("{stem}_{number}") };
                if taken.insert(name.clone()) {
                    break name;
                }
            };
        }
    }
    names
}
