//! `--report`: each command's page, with the sentences that the terminal shows.

use std::path::Path;

use aggro_data::BASE;
use aggro_report::figures::{self, Words, sweep::Sample, verdicts};
use aggro_report::page;
use aggro_report::replay::{self, Recorder, Replay};
use aggro_runner::internal::Halt;
use aggro_runner::internal::batch::{Batch, Verdict};
use aggro_runner::internal::diff::{ChangedField, Effect};
use aggro_runner::internal::explain::Witness;
use aggro_runner::internal::files::Draft;
use aggro_runner::internal::load::{Settings, Variant};
use aggro_runner::internal::origins::Origins;
use aggro_runner::internal::outline::Outline;
use aggro_runner::internal::space::Space;
use aggro_runner::internal::tune::Tuning;
use aggro_sim::event::Watch;
use maud::{Markup, html};

use crate::terminal::Terminal;
use crate::words;

pub(crate) const FILE: &str = "report.html";

const WORDS: Words = Words {
    rounded: words::rounded,
    percent: words::percent,
    rate: words::rate,
    title: words::title,
    change: words::change,
};

/// Writes the page, and says where it is.
pub(crate) fn write(page: &str, folder: &Path, terminal: &mut Terminal) -> Result<(), Halt> {
    let path = folder.join(FILE);
    Draft::holding(path.clone(), page.as_bytes())?.keep()?;
    terminal.say(format!("The report is {}", path.display()));
    Ok(())
}

pub(crate) fn of_run(
    file: &Path,
    settings: &Settings,
    variants: &[Variant],
    batch: &Batch,
    findings: &[String],
) -> Result<String, Halt> {
    let replays = variants.iter().map(|variant| {
        Ok((variant.name.clone(), record(variant, variants.len(), &Origins::of(file, &variant.name, settings))?))
    });
    let replays = replays.collect::<Result<Vec<_>, Halt>>()?;
    let again = words::Replay { file, settings, has_variants: variants.len() > 1 };
    let judged: Vec<_> =
        variants.iter().zip(&batch.summaries).filter(|(_, summary)| !summary.expectations.is_empty()).collect();
    let body = html! {
        @if !judged.is_empty() { h2 { "Verdicts" } }
        @if judged.iter().any(|(_, summary)| summary.runs > 1) { (verdicts::key()) }
        @for (variant, summary) in judged {
            @if again.has_variants || variant.name != BASE { h3 { (variant.name) } }
            (verdicts::table(&variant.encounter, summary, &|verdict| remark(verdict, variant, again), WORDS))
        }
        (verdicts::findings(findings))
        (figures::batch::section(variants, batch, WORDS))
        (replay::section(&replays))
    };
    Ok(page(&file.display().to_string(), variants[0].about.as_deref(), body))
}

fn record(variant: &Variant, share: usize, origins: &Origins) -> Result<Replay, Halt> {
    let mut witness = Witness::default();
    let mut recorder = Recorder::new(&variant.encounter, share);
    variant.replay(variant.runs.start, Watch::Everything, |run| {
        witness.observe(run);
        recorder.observe(run, &mut |subject| words::explain::explain(subject, run.fight(), &witness, origins));
        Ok(())
    })?;
    Ok(recorder.finish())
}

fn remark(verdict: &Verdict, variant: &Variant, again: words::Replay) -> Markup {
    html! {
        @if verdict.is_in_doubt() { p.note { (words::IN_DOUBT) } }
        @if let Some((run, failure)) = verdict.failure_to_tell() {
            @let how = words::failed(failure, &variant.encounter);
            @if verdict.runs == 1 {
                p.note { "failed " (how) }
            } @else {
                p.note { "first failure: run " (run) " " (how) }
                p.note { code.paste { (again.explain(variant, run, failure.at, None)) } }
            }
        }
    }
}

pub(crate) fn of_sweep(scenario: &str, outline: &Outline, sample: &Sample) -> String {
    let body = html! {
        @if outline.asks_nothing() {
            p.lead { "Warning: " (words::NOTHING_TO_JUDGE) "." }
            p { "To get results, " (words::ADD_A_MEASURE) "." }
        } @else {
            (sample.section(outline, WORDS))
        }
        p.note { (words::plural(outline.runs, "run")) " of each combination, on the same dice." }
    };
    page(&format!("Sweep of {scenario}"), outline.about.as_deref(), body)
}

/// `flags` set the answer.
pub(crate) fn of_tuning(
    file: &Path,
    space: &Space,
    tuning: &Tuning,
    sentences: &[String],
    flags: Option<&str>,
) -> Result<String, Halt> {
    let title = format!("Tuning of {}", file.display());
    let lead = html! {
        @if let Some(flags) = flags { p.lead { code.paste { (flags) } } }
        @for sentence in sentences { p { (sentence) } }
    };
    let closest = tuning.tried.get(tuning.closest.unwrap_or(0)).map(|point| &point.values);
    let Some(values) = tuning.answer.as_ref().map(|(values, _)| values).or(closest) else {
        return Ok(page(&title, None, lead));
    };
    let shown = space.at(values)?;
    Ok(page(&title, shown.about.as_deref(), figures::tune::section(space, tuning, &shown.encounter, lead, WORDS)))
}

/// `effects` are those that changed something, each with its title.
pub(crate) fn of_diff(fields: &[ChangedField], effects: &[(String, &Effect)], no_effect: Option<&str>) -> String {
    let body = html! {
        (figures::diff::outcome(effects.iter().map(|(_, effect)| *effect)))
        (figures::diff::fields(fields, |field| words::former(&field.before)))
        @for (title, effect) in effects {
            @let divergences: Vec<_> = effect.divergences.iter().map(|it| words::divergence(it, "before,")).collect();
            (figures::diff::effect(title, effect, &divergences, WORDS))
        }
        @if let Some(sentence) = no_effect { p { (sentence) } }
    };
    page("Before and after", None, body)
}
