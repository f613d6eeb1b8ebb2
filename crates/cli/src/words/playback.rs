//! How a recording fared.

use aggro_data::Diagnostic;
use aggro_runner::internal::batch::Summary;
use aggro_runner::internal::load::Variant;
use aggro_sim::fight::Mismatch;

use super::{Replay, percent, plural, time};

/// Over all the runs; `None` without any `saw_target`.
pub(crate) fn agreement(summary: &Summary) -> Option<String> {
    let share = percent(summary.agreement()?);
    Some(format!(
        "Our target agrees with the game's in {} of {} ({share}).",
        summary.agreed,
        plural(summary.sightings, "sighting")
    ))
}

/// In the traced run.
pub(crate) fn first_mismatch(variant: &Variant, summary: &Summary, replay: Replay) -> Option<String> {
    let (Mismatch { at, creature, theirs, ours }, encounter) = (summary.playback.first_mismatch?, &variant.encounter);
    let name = |name: Option<_>| name.map_or("nobody".to_owned(), |name| encounter.spell(name));
    let creature = creature.map(|creature| encounter.spell(creature));
    let why = replay.explain(variant, variant.runs.start, at, creature.as_deref());
    let creature = creature.unwrap_or_else(|| "a creature that is not in our fight".to_owned());
    Some(format!(
        "They first differ at {} s: the game had {creature} on {}, and we on {}.    {why}",
        time(at, encounter),
        name(theirs),
        name(ours)
    ))
}

pub(crate) fn skipped_rows(variant: &Variant, Summary { playback, .. }: &Summary, replay: Replay) -> Vec<Diagnostic> {
    let warn = |count: u64, what: String, help| {
        Diagnostic::warning(
            "skipped-rows",
            None,
            format!("in {}, {} {what}", replay.file.display(), plural(count, "recorded row")),
        )
        .help(help)
    };
    let skipped = playback.first_skipped.map(|line| {
        let help = "a row is skipped when its `who` is down, gone, evading or stunned, or its `on` is not standing; look at `health` and the leash";
        warn(playback.skipped, format!("did nothing, the first on line {line} of the recording"), help)
    });
    let late = &variant.encounter.recording.rows[playback.played..];
    let late = late.first().map(|first| {
        warn(
            late.len() as u64,
            format!("came after the end of the run, from line {} of the recording", first.line),
            "raise `length` to play them",
        )
    });
    skipped.into_iter().chain(late).collect()
}
