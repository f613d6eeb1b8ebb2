//! Snapshots: insta's own `.snap` files, which hold the threat and the intensity trace of a variant's traced run.
//!
//! Such a file is `---`, a YAML header, `---` and the text. insta cannot run inside a shipped binary, so it is read and
//! written here.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use aggro_data::BASE;
use aggro_sim::event::Watch;

use crate::halt::Halt;
use crate::host::Host;
use crate::observe::divergence::{self, Divergence, Sheet};
use crate::observe::trace::{Trace, Tracer};
use crate::play::PlayedRun;
use crate::play::load::Variant;
use crate::store::drafts::{Draft, Written};

/// The most bytes that the trace in a snapshot may have.
const LARGEST: usize = 16 << 20;
const DIFF_LINES: usize = 12;
pub(crate) const TRACES: [Trace; 2] = [Trace::Threat, Trace::Intensity];

/// One trace, beside what is stored of it.
pub struct Snapshot {
    /// The file's name, less `.snap`.
    pub name: String,
    pub path: PathBuf,
    /// The trace as it is now. If a snapshot is stored, this has only its columns, so that a column added by a later
    /// release does not fail the test.
    present: Sheet,
    stored: Option<Sheet>,
}

pub enum Comparison {
    Same,
    Missing,
    Differs { divergences: Vec<Divergence>, diff: Vec<String> },
}

impl Snapshot {
    /// Replays the variant. A trace without rows has no snapshot, unless one is stored.
    pub fn take(host: &Host, scenario: &Path, variant: &Variant, folder: &Path) -> Result<Vec<Self>, Halt> {
        let infix = if variant.name == BASE { String::new() } else { format!("__{}", variant.name) };
        let name = |trace: Trace| format!("{}{infix}__{}", stem(scenario), trace.name());
        let path = |trace| folder.join(name(trace) + ".snap");
        let sheets = sheets(host, variant, |trace| Halt::LargeSnapshot { path: path(trace) })?;
        let mut snapshots = Vec::new();
        for (trace, mut present) in TRACES.into_iter().zip(sheets) {
            let (path, name) = (path(trace), name(trace));
            let stored = read(host, &path)?;
            if let Some(stored) = &stored {
                present = present.with_columns(&stored.columns).map_err(|column| Halt::Read {
                    path: path.clone(),
                    why: format!("this version of aggro has no column `{column}`; use a newer one, or delete the file and accept it again"),
                })?;
            }
            if stored.is_some() || !present.rows.is_empty() {
                snapshots.push(Self { name, path, present, stored });
            }
        }
        Ok(snapshots)
    }

    /// What the snapshot should hold.
    pub fn text(&self) -> String {
        self.present.text()
    }

    pub fn compare(&self) -> Comparison {
        match &self.stored {
            None => Comparison::Missing,
            Some(stored) if *stored == self.present => Comparison::Same,
            Some(stored) => Comparison::Differs {
                divergences: divergence::first(stored, &self.present),
                diff: short_diff(&stored.text(), &self.text()),
            },
        }
    }

    pub fn draft(&self) -> Result<Written, Halt> {
        Draft::holding(self.path.clone(), format!("---\nsource: aggro test\n---\n{}", self.text()).as_bytes())
    }
}

/// The threat and intensity traces of the variant's traced run, if neither is larger than a snapshot may be.
fn sheets(host: &Host, variant: &Variant, too_large: impl Fn(Trace) -> Halt) -> Result<Vec<Sheet>, Halt> {
    let mut tracers = TRACES.map(|trace| Tracer::new(trace, Capped(Vec::new())));
    PlayedRun::watched(host, variant, variant.runs.start, Watch::Nothing, |run| {
        TRACES
            .into_iter()
            .zip(&mut tracers)
            .try_for_each(|(trace, tracer)| tracer.observe(run).map_err(|_| too_large(trace)))
    })?;
    let sheet = |tracer: Tracer<Capped>| Sheet::parse(str::from_utf8(&tracer.finish().ok()?.0).ok()?).ok();
    TRACES.into_iter().zip(tracers).map(|(trace, tracer)| sheet(tracer).ok_or_else(|| too_large(trace))).collect()
}

/// A buffer that fails a write which would take it past `LARGEST` bytes.
struct Capped(Vec<u8>);

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > LARGEST { Err(io::ErrorKind::FileTooLarge.into()) } else { self.0.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn read(host: &Host, path: &Path) -> Result<Option<Sheet>, Halt> {
    let unreadable = |why: String| Halt::Read { path: path.to_owned(), why };
    // The header is not counted against the limit, and is never long.
    let most_bytes = LARGEST + 1024;
    let bytes = match host.files.read(path, most_bytes as u64 + 1) {
        Ok(bytes) if bytes.len() > most_bytes => return Err(Halt::LargeSnapshot { path: path.to_owned() }),
        Ok(bytes) => bytes,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(unreadable(aggro_data::plain_cause(&error))),
    };
    let damaged = |what: String| unreadable(format!("{what}; restore the file, or delete it and accept it again"));
    let text = aggro_data::decode_text(&bytes).0.replace("\r\n", "\n");
    let header_end = text.strip_prefix("---").and_then(|rest| rest.find("\n---\n")).map(|at| at + "---\n---\n".len());
    let (header, body) =
        text.split_at(header_end.ok_or_else(|| damaged("it has no header between two lines of `---`".to_owned()))?);
    let sheet = Sheet::parse(body).map_err(|error| {
        let line = header.lines().count() as u64 + error.position().map_or(1, csv::Position::line);
        damaged(format!("line {line} is not a row of the trace"))
    })?;
    if sheet.columns.iter().any(|column| column == "tick") {
        Ok(Some(sheet))
    } else {
        Err(damaged("it holds no trace".to_owned()))
    }
}

/// The header, and the first changed lines with a little context.
fn short_diff(before: &str, now: &str) -> Vec<String> {
    let (before, now): (Vec<_>, Vec<_>) = (before.lines().collect(), now.lines().collect());
    let shared = before.iter().zip(&now).take_while(|(old, new)| old == new).count();
    // Only the start of the change is shown, so only that is compared.
    let start = shared.saturating_sub(2).max(1);
    let [old, new] =
        [&before, &now].map(|lines| &lines[start.min(lines.len())..(start + DIFF_LINES / 2 + 1).min(lines.len())]);
    let diff = similar::TextDiff::from_slices(old, new);
    let changes = diff.iter_all_changes().map(|change| format!("{}{}", change.tag(), change.value()));
    before.first().map(|header| format!(" {header}")).into_iter().chain(changes).collect()
}

pub fn stem(scenario: &Path) -> String {
    scenario.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Why a scenario's name cannot be used for snapshots.
#[derive(Clone)]
pub enum BadStem {
    DoubleUnderscore,
    SharedWith(PathBuf),
}

/// Returns what is wrong with the stem of each scenario, if anything. Stems are compared without regard to case,
/// because some file systems ignore it.
pub fn bad_stems(scenarios: &[PathBuf]) -> Vec<Option<BadStem>> {
    let mut by_stem: BTreeMap<_, Vec<_>> = BTreeMap::new();
    scenarios.iter().for_each(|path| by_stem.entry(stem(path).to_lowercase()).or_default().push(path.as_path()));
    let check = |path: &PathBuf| {
        let twin = by_stem[&stem(path).to_lowercase()].iter().find(|&&other| other != path);
        twin.map(|&twin| BadStem::SharedWith(twin.to_owned()))
            .or(stem(path).contains("__").then_some(BadStem::DoubleUnderscore))
    };
    scenarios.iter().map(check).collect()
}

/// The snapshots in `folder` whose stem belongs to none of the `scenarios`.
pub fn orphans(host: &Host, folder: &Path, scenarios: &[PathBuf]) -> Vec<PathBuf> {
    let prefixes: Vec<_> = scenarios.iter().map(|path| stem(path) + "__").collect();
    let is_orphan = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.ends_with(".snap") && !prefixes.iter().any(|prefix| name.starts_with(prefix))
    };
    let files = host.files.list(folder).into_iter().flatten().map(|name| folder.join(name));
    files.filter(is_orphan).collect()
}
