//! `aggro run`: each variant's first run, traced and told as a story, and then all its runs for their statistics.

use std::path::{Path, PathBuf};

use aggro_data::BASE;
use aggro_sim::event::Watch;

use crate::halt::Halt;
use crate::host::Host;
use crate::observe::findings::{Finding, Findings};
use crate::observe::story::Story;
use crate::observe::trace::{Trace, Tracer};
use crate::observe::warnings::Warning;
use crate::play::load::{LoadedScenario, Variant};
use crate::play::{Batch, PlayedRun, Summary};
use crate::store::drafts::{Draft, Written, refuse_to_replace, unwritable};
use crate::store::runs_csv::RunsCsv;
use crate::store::{REPORT_FILE, RUNS_FILE};

pub struct RunResult {
    pub scenario: LoadedScenario,
    /// The folder for the files of this command.
    pub out: PathBuf,
    /// One for each variant.
    pub traced: Vec<TracedRun>,
    pub batch: Batch,
    /// The warnings about the whole scenario. Each traced run has its own too.
    pub warnings: Vec<Warning>,
    /// Whether `out` holds a report from an earlier command.
    pub has_old_report: bool,
    /// Whether `out` holds a `runs.csv` from an earlier command, which this one does not replace.
    pub has_stale_runs: bool,
}

/// What watching a variant's first run showed.
pub struct TracedRun {
    /// Where its traces go.
    pub folder: PathBuf,
    pub story: Story,
    pub findings: Vec<Finding>,
    pub warnings: Vec<Warning>,
}

impl RunResult {
    pub fn passed(&self) -> bool {
        self.batch.summaries.iter().all(Summary::passed)
    }
}

/// Plays the scenario. The CSV files are returned as drafts, so that the caller replaces no file until it has them all.
pub fn run(host: &Host, scenario: LoadedScenario, out: &Path) -> Result<(RunResult, Vec<Written>), Halt> {
    let LoadedScenario { file, settings, document, variants, .. } = &scenario;
    let is_batch = variants.iter().any(|variant| variant.run_count() > 1);
    let traces =
        variants.iter().flat_map(|variant| Trace::ALL.map(|trace| trace_file(&folder_of(variant, out), trace)));
    refuse_to_replace(&document.files(&settings.overrides), traces.chain(is_batch.then(|| out.join(RUNS_FILE))))?;

    let mut drafts = Vec::new();
    let first_runs = variants.iter().map(|variant| trace(host, variant, folder_of(variant, out), &mut drafts));
    let (mut traced, played): (Vec<_>, Vec<_>) = first_runs.collect::<Result<_, _>>()?;
    let batch =
        if is_batch { play_all(host, variants, out, &mut drafts)? } else { Batch::of_single_runs(variants, played) };

    for ((traced, variant), summary) in traced.iter_mut().zip(variants).zip(&batch.summaries) {
        traced.warnings = Warning::of_recording(file, variant, summary);
    }
    let mut warnings = Warning::of_load(&scenario.warnings);
    // One run that was picked out says little about what never happens.
    if settings.only_run.is_none() {
        warnings.extend(Warning::of_omissions(file, variants.iter().zip(&batch.summaries)));
    }
    let (has_old_report, has_stale_runs) = (out.join(REPORT_FILE).exists(), !is_batch && out.join(RUNS_FILE).exists());
    Ok((RunResult { scenario, out: out.to_owned(), traced, batch, warnings, has_old_report, has_stale_runs }, drafts))
}

fn folder_of(variant: &Variant, out: &Path) -> PathBuf {
    if variant.name == BASE { out.to_owned() } else { out.join(&variant.name) }
}

fn trace_file(folder: &Path, trace: Trace) -> PathBuf {
    folder.join(format!("{}.csv", trace.name()))
}

/// Plays a variant's first run into drafts of the four traces.
fn trace(
    host: &Host,
    variant: &Variant,
    folder: PathBuf,
    drafts: &mut Vec<Written>,
) -> Result<(TracedRun, PlayedRun), Halt> {
    let mut tracers = Vec::new();
    for trace in Trace::ALL {
        let draft = Draft::new(trace_file(&folder, trace))?;
        let failed = unwritable(draft.path());
        tracers.push((Tracer::new(trace, draft), failed));
    }
    let (mut story, mut findings) = (Story::default(), Findings::default());
    let played = PlayedRun::watched(host, variant, variant.runs.start, Watch::Details, |run| {
        story.observe(run);
        findings.observe(run);
        tracers.iter_mut().try_for_each(|(tracer, failed)| tracer.observe(run).map_err(failed))
    })?;
    for (tracer, failed) in tracers {
        drafts.push(tracer.finish().map_err(failed)?.close());
    }
    Ok((TracedRun { folder, story, findings: findings.found, warnings: Vec::new() }, played))
}

/// Plays every run, into a draft of `runs.csv`.
fn play_all(host: &Host, variants: &[Variant], out: &Path, drafts: &mut Vec<Written>) -> Result<Batch, Halt> {
    let variants: Vec<_> = variants.iter().collect();
    let mut file = RunsCsv::new(out.join(RUNS_FILE), &variants)?;
    let _progress = host.show_progress(Some(variants.iter().map(|variant| variant.run_count()).sum()));
    let batch = Batch::play(host, &variants, |variant, run, played| file.add(variant, run, played))?;
    drafts.push(file.finish()?);
    Ok(batch)
}
