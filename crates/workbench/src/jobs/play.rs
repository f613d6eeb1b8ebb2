//! The jobs that play a scenario as it stands.

use std::path::Path;
use std::time::{Duration, Instant};

use aggro_data::{BASE, Document, Lints, parts_of_variant};
use aggro_present::Forms;
use aggro_present::commands::open::{results, scenario, text_of};
use aggro_runner::halt::Halt;
use aggro_runner::host::Host;
use aggro_runner::play::bands::Banding;
use aggro_runner::play::load::{self, Settings};
use aggro_runner::play::{Batch, Summary};
use aggro_runner::study::explain::{ExplainRequest, explain};
use serde::Serialize;
use serde_json::Value;

use super::exploits::{Exploits, accept, load};
use crate::replies::Replies;
use crate::request::Setup;

/// How long a batch plays before the page first gets its figures so far, and how long between those.
const FIRST_FIGURES: Duration = Duration::from_millis(60);
const FURTHER_FIGURES: Duration = Duration::from_millis(200);

/// `passed`, `failed`, or `unjudged` for a scenario without expectations.
pub(super) fn verdict(host: &Host, file: &str) -> Result<&'static str, Halt> {
    let mut variants =
        accept(load::load(host, Path::new(file), &Settings { lints: Lints::Off, ..Settings::default() }))?.variants;
    variants.retain(|variant| !variant.encounter.expectations.is_empty());
    for variant in &mut variants {
        variant.encounter.is_for_verdicts = true;
        if !Summary::of(host, variant)?.passed() {
            return Ok("failed");
        }
    }
    Ok(if variants.is_empty() { "unjudged" } else { "passed" })
}

/// A variant that the file no longer has gives way to the base.
pub(super) fn outline(host: &Host, setup: Setup) -> Result<Value, Halt> {
    let document = Document::open(host.files.clone(), Path::new(&setup.file), &[]);
    let is_known = parts_of_variant(&setup.variant).all(|part| document.variants().iter().any(|name| name == part));
    let variant = if is_known { setup.variant.clone() } else { BASE.to_owned() };
    Ok(scenario::outline(&load(document, &Setup { variant, runs: None, exploit: None, ..setup.as_saved() })?))
}

pub(super) fn replay(
    host: &Host,
    exploits: &Exploits,
    setup: &Setup,
    run: u64,
) -> Result<impl Serialize + use<>, Halt> {
    results::replay(host, &load(exploits.open(host, setup)?, setup)?.variants[0], run)
}

/// If any knob has been turned, the saved values are played too, on the same dice.
pub(super) fn batch(replies: &Replies, exploits: &Exploits, setup: &Setup) -> Result<Value, Halt> {
    let host = &replies.busy_host();
    let document = exploits.open(host, setup)?;
    let saved = (!setup.set.is_empty()).then(|| load(document.clone(), &setup.as_saved())).transpose()?;
    let (now, mut due) = (load(document, setup)?, Instant::now() + FIRST_FIGURES);
    let variants: Vec<_> = saved.iter().chain([&now]).map(|scenario| &scenario.variants[0]).collect();
    let banding = if now.variants[0].run_count() > 1 { Banding::All } else { Banding::Plots };
    let batch = Batch::play(host, &variants, banding, |so_far, run, _| {
        if run > 0 && Instant::now() >= due {
            replies.send("part", &results::so_far(&now.variants[0], so_far));
            due = Instant::now() + FURTHER_FIGURES;
        }
        Ok(())
    })?;
    if host.is_cancelled() {
        Err(Halt::Interrupted)
    } else {
        Ok(results::whole(&now.variants[0], &batch, setup.exploit.is_none()))
    }
}

pub(super) fn why(
    host: &Host,
    exploits: &Exploits,
    setup: &Setup,
    run: u64,
    at: &str,
    who: &str,
) -> Result<String, Halt> {
    let mut scenario = load(exploits.open(host, setup)?, setup)?;
    scenario.variants[0].runs = run..run + 1;
    let explained = explain(host, &scenario, ExplainRequest { at, actor: Some(who) })?;
    Ok(text_of(&aggro_present::commands::explain::present(&explained, Forms::default())))
}
