//! `aggro run`: each variant's first run, traced and told as a story, and then all its runs for their statistics.

use std::path::{Path, PathBuf};

use aggro_data::BASE;
use aggro_data::order::Order;
use aggro_sim::event::Watch;
use aggro_sim::finding::Finding;

use crate::halt::Halt;
use crate::host::Host;
use crate::observe::story::Story;
use crate::observe::trace::{Trace, Tracer};
use crate::play::bands::Banding;
use crate::play::load::{LoadedScenario, Variant};
use crate::play::mishaps::Mishap;
use crate::play::{Batch, PlayedRun, Summary};
use crate::store::destination::{Destination, Placement, result_path};
use crate::store::drafts::{Draft, Drafts, Written, unwritable};
use crate::store::runs_csv::RunsCsv;
use crate::store::{PLOTS_FILE, RUNS_FILE, plots_csv};

pub struct RunResult {
    pub scenario: LoadedScenario,
    pub placement: Placement,
    /// One for each variant.
    pub traced: Vec<TracedRun>,
    pub batch: Batch,
    /// The file with a row for each run, if there are several.
    pub runs_file: Option<PathBuf>,
    /// The file with the scenario's plots, if it has any.
    pub plots_file: Option<PathBuf>,
    /// False if the host was cancelled during the batch.
    pub is_whole: bool,
}

/// What watching a variant's first run showed.
pub struct TracedRun {
    /// Where its traces go.
    pub folder: PathBuf,
    pub story: Story,
    pub findings: Vec<Finding>,
}

impl RunResult {
    pub fn passed(&self) -> bool {
        self.batch.summaries.iter().all(Summary::passed)
    }
}

/// Plays the scenario. The CSV files are returned as drafts, so that the caller replaces no file until it has them all.
pub fn run(host: &Host, scenario: LoadedScenario, out: &Destination) -> Result<(RunResult, Vec<Written>), Halt> {
    let LoadedScenario { settings, document, variants, .. } = &scenario;
    let (is_batch, usual_runs_file) = (variants.iter().any(|it| it.run_count() > 1), out.folder.join(RUNS_FILE));
    let (has_plots, usual_plots_file) =
        (variants.iter().any(|it| !it.encounter.plots.is_empty()), out.folder.join(PLOTS_FILE));
    let tables = [is_batch.then(|| usual_runs_file.clone()), has_plots.then(|| usual_plots_file.clone())];
    let folders = variants.iter().map(|variant| folder_of(variant, &out.folder));
    let traces = variants
        .iter()
        .flat_map(|it| Trace::of(&it.encounter).map(|trace| trace_file(&folder_of(it, &out.folder), trace)));
    out.spare(&document.files(&settings.overrides), traces.chain(tables.into_iter().flatten()))?;

    let (drafts, mut written) = (Drafts::in_folder(&out.folder)?, Vec::new());
    let progress = host.show_progress(Some(variants.len() as u64));
    let first_runs = variants.iter().zip(folders).map(|(it, folder)| trace(host, it, folder, &drafts, &mut written));
    let (traced, played): (Vec<_>, Vec<_>) = first_runs.collect::<Result<_, _>>()?;
    drop(progress);
    let banding = if out.wants_report && is_batch { Banding::All } else { Banding::Plots };
    let runs_draft = is_batch.then(|| drafts.begin(usual_runs_file.clone())).transpose()?;
    let (batch, runs_csv) = match is_batch || has_plots {
        true => play_all(host, variants, banding, runs_draft)?,
        false => (Batch::of_single_runs(variants, played), None),
    };
    let plots_draft = has_plots.then(|| drafts.begin(usual_plots_file.clone())).transpose()?;
    let plots_csv = plots_draft.map(|file| plots_csv::write(file, variants, &batch.bands)).transpose()?;
    let is_whole = variants.iter().zip(&batch.summaries).all(|(variant, summary)| summary.runs == variant.run_count());
    let [runs_file, plots_file] = [runs_csv, plots_csv].map(|file| {
        let mut file = file?;
        file.path = result_path(&file.path, is_whole);
        let path = file.path.clone();
        written.push(file);
        Some(path)
    });
    // The report replays each variant, which a cancelled host would not do.
    let of_vars = traced.iter().map(|it| trace_file(&it.folder, Trace::Vars));
    let related: Vec<_> =
        traces_in(&out.folder).into_iter().chain(of_vars).chain([usual_runs_file, usual_plots_file]).collect();
    let placement = out.place(&written, &related, is_whole, is_whole);
    Ok((RunResult { scenario, placement, traced, batch, runs_file, plots_file, is_whole }, written))
}

/// The first trace of each variant that may have been played into `out`. It stands for all of that variant's.
fn traces_in(out: &Path) -> Vec<PathBuf> {
    let mut folders: Vec<_> = out.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    folders.order();
    [out.to_owned()].iter().chain(&folders).map(|folder| trace_file(folder, Trace::ALL[0])).collect()
}

fn folder_of(variant: &Variant, out: &Path) -> PathBuf {
    match variant.name.as_str() {
        BASE => out.to_owned(),
        // No name has `__` in it, so this is no other variant's folder.
        name if cfg!(windows) && is_device_on_windows(name) => out.join(format!("{name}__")),
        name => out.join(name),
    }
}

fn is_device_on_windows(name: &str) -> bool {
    matches!(
        name.to_ascii_lowercase().as_bytes(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    )
}

fn trace_file(folder: &Path, trace: Trace) -> PathBuf {
    folder.join(format!("{}.csv", trace.name()))
}

/// Plays a variant's first run into drafts of its traces.
fn trace(
    host: &Host,
    variant: &Variant,
    folder: PathBuf,
    drafts: &Drafts,
    written: &mut Vec<Written>,
) -> Result<(TracedRun, PlayedRun), Halt> {
    let mut tracers = Vec::new();
    for trace in Trace::of(&variant.encounter) {
        let draft = drafts.begin(trace_file(&folder, trace))?;
        let failed = unwritable(draft.path());
        tracers.push((Tracer::new(trace, draft), failed));
    }
    let mut story = Story::default();
    let played = PlayedRun::watched(host, variant, variant.runs.start, Watch::Details, |run| {
        story.observe(run);
        tracers.iter_mut().try_for_each(|(tracer, failed)| tracer.observe(run).map_err(failed))
    })?;
    for (tracer, failed) in tracers {
        written.push(tracer.finish().map_err(failed)?.close());
    }
    host.progress.advance(1);
    let finding = |mishap: &Mishap| if let Mishap::Finding(finding) = mishap { Some(finding.clone()) } else { None };
    Ok((TracedRun { folder, story, findings: played.mishaps.iter().filter_map(finding).collect() }, played))
}

/// Plays every run, and writes a row for each if there is a draft of `runs.csv`.
fn play_all(
    host: &Host,
    variants: &[Variant],
    banding: Banding,
    runs_csv: Option<Draft>,
) -> Result<(Batch, Option<Written>), Halt> {
    let variants: Vec<_> = variants.iter().collect();
    let mut file = runs_csv.map(|draft| RunsCsv::new(draft, &variants)).transpose()?;
    let _progress = host.show_progress(Some(variants.iter().map(|variant| variant.run_count()).sum()));
    let write_rows = |_: &Batch, run, results: &[_]| file.as_mut().map_or(Ok(()), |file| file.add(run, results));
    let batch = Batch::play(host, &variants, banding, write_rows)?;
    Ok((batch, file.map(RunsCsv::finish).transpose()?))
}
