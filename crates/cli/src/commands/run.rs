//! `aggro run`.

use std::path::{Path, PathBuf};

use aggro_data::BASE;
use aggro_runner::internal::Halt;
use aggro_runner::internal::batch::{Batch, Played, RunsCsv, Summary};
use aggro_runner::internal::files::{Draft, Written, refuse_to_replace, unwritable};
use aggro_runner::internal::findings::{Finding, Findings};
use aggro_runner::internal::load::{self, Settings, Variant};
use aggro_runner::internal::omissions::omissions;
use aggro_runner::internal::origins::Origins;
use aggro_runner::internal::story::Story;
use aggro_runner::internal::trace::{Trace, Tracer};
use aggro_sim::event::Watch;
use serde_json::{Value, json};

use crate::arguments::Run;
use crate::terminal::{Finished, HEADING, Status, Terminal};
use crate::words::findings::Worded;
use crate::words::{self, Replay};
use crate::{json, progress, report};

const RUNS_CSV: &str = "runs.csv";

pub(crate) fn run(arguments: &Run, terminal: &mut Terminal) -> Finished {
    let settings = arguments.loading.apply();
    if arguments.watch {
        return super::watch::watch(arguments, &settings, terminal);
    }
    Ok(once(arguments, &settings, terminal)?
        .map_or(Status::Error, |ran| Status::of(ran.batch.summaries.iter().all(Summary::passed))))
}

pub(super) struct Ran {
    pub(super) variants: Vec<Variant>,
    pub(super) batch: Batch,
}

/// What the traced run of a variant showed.
#[derive(Default)]
struct Seen {
    story: Story,
    findings: Findings,
}

/// `None` once the scenario's errors are reported.
pub(super) fn once(arguments: &Run, settings: &Settings, terminal: &mut Terminal) -> Result<Option<Ran>, Halt> {
    let document = load::open(&arguments.file, settings);
    let Some(variants) = terminal.accept(load::variants(&document, settings)) else { return Ok(None) };
    let out = arguments.output.folder(&arguments.file);
    refuse_to_replace(&document.files(&settings.overrides), csv_files(&variants, &out))?;
    let replay = Replay { file: &arguments.file, settings, has_variants: variants.len() > 1 };

    // No file is replaced until all are written.
    let mut drafts = Vec::new();
    let seen = variants.iter().map(|variant| trace(variant, &folder_of(variant, &out), &mut drafts));
    let (seen, traced): (Vec<_>, Vec<_>) = seen.collect::<Result<_, _>>()?;
    let batch = match is_batch(&variants) {
        true => play(&variants, &out, &mut drafts)?,
        false => Batch::of_single_runs(&Vec::from_iter(&variants), &traced)?,
    };
    let summaries = &batch.summaries;
    if arguments.output.report {
        let findings: Vec<_> = variants
            .iter()
            .zip(&seen)
            .flat_map(|(variant, seen)| {
                let prefix = if replay.has_variants { format!("{}: ", variant.name) } else { String::new() };
                word_findings(variant, &seen.findings, replay).into_iter().map(move |(finding, worded)| {
                    format!(
                        "{prefix}At {} s, {} {}",
                        words::time(finding.at, &variant.encounter),
                        worded.what,
                        worded.advice
                    )
                })
            })
            .collect();
        let page = report::of_run(&arguments.file, settings, &variants, &batch, &findings)?;
        drafts.push(Draft::holding(out.join(report::FILE), page.as_bytes())?);
    }
    drafts.into_iter().try_for_each(Written::keep)?;

    variants[0].about.iter().for_each(|about| terminal.say(about));
    let mut documents = Vec::new();
    for ((variant, Seen { story, findings }), summary) in variants.iter().zip(&seen).zip(summaries) {
        say_story(variant, story, replay.has_variants, terminal);
        words::say_verdicts(variant, summary, replay, |_| true, terminal);
        words::measures(summary).iter().for_each(|line| terminal.say(format!("=     {line}")));
        words::playback::agreement(summary)
            .into_iter()
            .chain(words::playback::first_mismatch(variant, summary, replay))
            .for_each(|line| terminal.say(format!("      {line}")));
        terminal.report(words::playback::skipped_rows(variant, summary, replay));
        let mut document = json::variant(variant, summary);
        document["findings"] = say_findings(variant, findings, replay, terminal);
        document["traces"] = folder_of(variant, &out).to_string_lossy().into();
        document["story"] = story_json(variant, story);
        document["against_base"] =
            documents.len().checked_sub(1).map(|index| json::contrast(&batch.contrasts[index])).into();
        documents.push(document);
    }
    let table = words::side_by_side(&variants, &batch);
    if replay.has_variants && summaries[0].runs > 1 && table.len() > 1 {
        terminal.say("");
        terminal.say_styled(
            HEADING,
            "Side by side",
            "; in brackets, a change from base on the same dice that is more than noise",
        );
        table.iter().for_each(|line| terminal.say(format!("      {line}")));
    }
    if settings.only_run.is_none() {
        terminal.report(
            omissions(variants.iter().zip(summaries)).iter().map(|omission| words::omission(omission, &arguments.file)),
        );
    }
    terminal.say("");
    terminal.say(format!(
        "Traces are in {}",
        if replay.has_variants { out.clone() } else { folder_of(&variants[0], &out) }.display()
    ));
    let report = out.join(report::FILE);
    if arguments.output.report {
        terminal.say(format!("The report is {}", report.display()));
    } else if report.exists() {
        terminal.say(format!("{} is not of this run; --report replaces it.", report.display()));
    }
    if !is_batch(&variants) && out.join(RUNS_CSV).exists() {
        terminal.say(format!("{} is not of this run; a batch replaces it.", out.join(RUNS_CSV).display()));
    }
    terminal.field("scenario", || arguments.file.to_string_lossy().into());
    terminal.field("variants", || documents.into());
    Ok(Some(Ran { variants, batch }))
}

fn is_batch(variants: &[Variant]) -> bool {
    variants.iter().any(|variant| variant.run_count() > 1)
}

/// Plays every run, into a draft of `runs.csv`.
fn play(variants: &[Variant], out: &Path, drafts: &mut Vec<Written>) -> Result<Batch, Halt> {
    let variants: Vec<_> = variants.iter().collect();
    let mut file = RunsCsv::new(out.join(RUNS_CSV), &variants)?;
    let bar = progress::bar(Some(variants.iter().map(|variant| variant.run_count()).sum()));
    let batch = Batch::play(&variants, &|runs| bar.inc(runs), |variant, run, played| file.add(variant, run, played))?;
    drafts.push(file.finish()?);
    Ok(batch)
}

fn folder_of(variant: &Variant, out: &Path) -> PathBuf {
    if variant.name == BASE { out.to_owned() } else { out.join(&variant.name) }
}

fn trace_file(folder: &Path, trace: Trace) -> PathBuf {
    folder.join(format!("{}.csv", trace.name()))
}

fn csv_files(variants: &[Variant], out: &Path) -> Vec<PathBuf> {
    let traces = |variant| Trace::ALL.map(|trace| trace_file(&folder_of(variant, out), trace));
    variants.iter().flat_map(traces).chain(is_batch(variants).then(|| out.join(RUNS_CSV))).collect()
}

/// Plays the traced run into drafts of the four traces.
fn trace(variant: &Variant, folder: &Path, drafts: &mut Vec<Written>) -> Result<(Seen, Played), Halt> {
    let mut tracers = Vec::new();
    for trace in Trace::ALL {
        let draft = Draft::new(trace_file(folder, trace))?;
        let failed = unwritable(draft.path());
        tracers.push((Tracer::new(trace, draft), failed));
    }
    let mut seen = Seen::default();
    let played = variant.replay(variant.runs.start, Watch::Details, |run| {
        seen.story.observe(run);
        seen.findings.observe(run);
        tracers.iter_mut().try_for_each(|(tracer, failed)| tracer.observe(run).map_err(failed))
    })?;
    for (tracer, failed) in tracers {
        drafts.push(tracer.finish().map_err(failed)?.close());
    }
    Ok((seen, played))
}

fn say_story(variant: &Variant, story: &Story, has_variants: bool, terminal: &mut Terminal) {
    let encounter = &variant.encounter;
    terminal.say("");
    let run = if variant.runs == (0..1) { String::new() } else { format!("run {}", variant.runs.start) };
    match (has_variants || variant.name != BASE, run.is_empty()) {
        (true, true) => terminal.say_styled(HEADING, &variant.name, ""),
        (true, false) => terminal.say_styled(HEADING, &variant.name, format!(", {run}")),
        (false, false) => terminal.say(run),
        (false, true) => {}
    }
    for beat in story.beats() {
        terminal.say(format!("{:>7}  {}", words::time(beat.tick, encounter), words::beat(beat, encounter)));
    }
    let ending = if story.end < encounter.length { "`stop_when` ends the run" } else { "the end" };
    let more = if story.left_out() > 0 {
        format!("   ({} left out; see events.csv)", words::plural(story.left_out() as u64, "line"))
    } else {
        String::new()
    };
    terminal.say(format!("{:>7}  {ending}{more}", words::time(story.end, encounter)));
    if !encounter.expectations.is_empty() || !encounter.measures.is_empty() || variant.run_count() > 1 {
        terminal.say("");
    }
}

fn word_findings<'a>(variant: &Variant, findings: &'a Findings, replay: Replay) -> Vec<(&'a Finding, Worded)> {
    if findings.found.is_empty() {
        return Vec::new();
    }
    let origins = Origins::of(replay.file, &variant.name, replay.settings);
    findings
        .found
        .iter()
        .map(|finding| (finding, words::findings::finding(&finding.symptom, &variant.encounter, &origins)))
        .collect()
}

/// Also gives them as JSON.
fn say_findings(variant: &Variant, findings: &Findings, replay: Replay, terminal: &mut Terminal) -> Value {
    let encounter = &variant.encounter;
    let say = |(Finding { at, symptom }, Worded { subject, what, advice }): (&Finding, Worded)| {
        terminal.say_styled(HEADING, "NOTE  ", format!("At {} s, {what}", words::time(*at, encounter)));
        terminal.say(format!("      {advice}"));
        terminal.say(format!("      {}", replay.explain(variant, variant.runs.start, *at, Some(&subject))));
        json!({"code": symptom.code(), "time": json::time(*at, encounter), "subject": subject, "text": format!("{what} {advice}")})
    };
    word_findings(variant, findings, replay).into_iter().map(say).collect()
}

fn story_json(Variant { encounter, .. }: &Variant, story: &Story) -> Value {
    let beats = story.beats().into_iter();
    beats.map(|beat| json!({"time": json::time(beat.tick, encounter), "text": words::beat(beat, encounter)})).collect()
}
