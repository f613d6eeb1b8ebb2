//! How a recording fared.

use aggro_runner::play::Summary;
use aggro_runner::play::load::Variant;
use aggro_sim::encounter::Encounter;
use aggro_sim::event::Mismatch;

use super::{explain_command, grouped, percent, plural, time};

/// Over all the runs; `None` without any `saw_target`.
pub(crate) fn agreement(summary: &Summary) -> Option<String> {
    let share = percent(summary.agreement()?);
    Some(format!(
        "Our target agrees with the game's in {} of {} ({share}).",
        grouped(summary.agreed),
        plural(summary.sightings, "sighting")
    ))
}

/// In the traced run, with the command that explains it.
pub(crate) fn first_mismatch(variant: &Variant, summary: &Summary) -> Option<String> {
    let (first, encounter) = (summary.playback.first_mismatch?, &variant.encounter);
    let creature = first.creature.map(|creature| encounter.spell(creature));
    let why = explain_command(variant, variant.runs.start, first.at, creature.as_deref());
    Some(format!("{}    {why}", mismatch(first, encounter)))
}

pub(crate) fn mismatch(Mismatch { at, creature, theirs, ours }: Mismatch, encounter: &Encounter) -> String {
    let name = |name: Option<_>| name.map_or("nobody".to_owned(), |name| encounter.spell(name));
    let creature = creature.map_or("a creature that is not in our fight".to_owned(), |it| encounter.spell(it));
    format!(
        "They first differ at {} s: the game had {creature} on {}, and we on {}.",
        time(at, encounter),
        name(theirs),
        name(ours)
    )
}
