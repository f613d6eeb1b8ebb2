//! The jobs that search: the safe range of a slider, Suggest and Probe. None of them writes a file.

use aggro_present::commands::open::searches;
use aggro_runner::halt::Halt;
use aggro_runner::host::Host;
use aggro_runner::store::destination::Destination;
use aggro_runner::study::probe;
use aggro_runner::study::space::Space;
use aggro_runner::study::tune::safe_range::{self, Slider};
use aggro_runner::study::tune::{Goal, suggest};
use serde_json::Value;

use super::exploits::{Exploits, accept, load};
use crate::replies::Replies;
use crate::request::{KnobPath, Number, Setup, Steps};

fn goal(host: &Host, exploits: &Exploits, setup: &Setup) -> Result<Goal, Halt> {
    Ok(Goal::new(accept(Space::of(exploits.open(host, setup)?, &setup.settings(), Vec::new()))?, false))
}

/// Each part is the number of a step, and whether that value passes.
pub(super) fn safe_range(
    replies: &Replies,
    exploits: &Exploits,
    mut setup: Setup,
    path: &KnobPath,
    [from, step]: [Number; 2],
    steps: Steps,
) -> Result<(), Halt> {
    let host = &replies.busy_host();
    let own_place = setup.set.iter().position(|(known, _)| known == path).unwrap_or(setup.set.len());
    let later = setup.set.split_off(own_place).into_iter().skip(1).map(|(path, value)| (path.0, value.0)).collect();
    let slider = Slider { path: path.0.clone(), from: from.0, step: step.0, steps: steps.0.into(), later };
    safe_range::safe_range(host, &goal(host, exploits, &setup)?, &slider, |step, passes| {
        replies.send("part", &(step, passes))
    })
}

pub(super) fn suggest(replies: &Replies, exploits: &Exploits, setup: &Setup) -> Result<Value, Halt> {
    let (host, nowhere) = (&replies.busy_host(), Destination { folder: "out".into(), wants_report: false });
    Ok(searches::suggestions(&suggest::suggest(host, &goal(host, exploits, setup)?, &[], &nowhere)?))
}

pub(super) fn probe(replies: &Replies, exploits: &Exploits, setup: Setup) -> Result<Value, Halt> {
    let (host, honest) = (&replies.busy_host(), Setup { exploit: None, ..setup });
    let probing = probe::probe(host, load(exploits.open(host, &honest)?, &honest)?, None)?;
    let numbers: Vec<_> = probing.exploits.iter().map(|it| exploits.keep(&honest.file, probing.unsaved(it))).collect();
    Ok(searches::exploits(&probing, &numbers))
}
