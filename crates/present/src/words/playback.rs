//! How a recording fared.

use aggro_runner::play::Summary;
use aggro_runner::play::load::Variant;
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

/// In the traced run.
pub(crate) fn first_mismatch(variant: &Variant, summary: &Summary) -> Option<String> {
    let (Mismatch { at, creature, theirs, ours }, encounter) = (summary.playback.first_mismatch?, &variant.encounter);
    let name = |name: Option<_>| name.map_or("nobody".to_owned(), |name| encounter.spell(name));
    let creature = creature.map(|creature| encounter.spell(creature));
    let why = explain_command(variant, variant.runs.start, at, creature.as_deref());
    let creature = creature.unwrap_or_else(|| "a creature that is not in our fight".to_owned());
    Some(format!(
        "They first differ at {} s: the game had {creature} on {}, and we on {}.    {why}",
        time(at, encounter),
        name(theirs),
        name(ours)
    ))
}
