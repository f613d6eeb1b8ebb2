//! Snapshots: insta's own `.snap` files, which hold the threat and the intensity trace of a variant's traced run.

mod file;
mod names;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use aggro_sim::event::Watch;

use self::file::{LARGEST, Stored};
pub use self::names::{BadStem, bad_stems, orphans, stem};
use crate::halt::Halt;
use crate::host::Host;
use crate::observe::divergence::{self, Divergence, Sheet};
use crate::observe::trace::{Trace, Tracer};
use crate::play::PlayedRun;
use crate::play::load::Variant;
use crate::store::drafts::{Drafts, Written};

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
    /// The scenario that the stored snapshot says it is of, if it says so and that scenario still exists.
    pub(crate) owner: Option<PathBuf>,
}

pub enum Comparison {
    Same,
    Missing,
    Differs { divergences: Vec<Divergence>, diff: Vec<String> },
}

impl Snapshot {
    /// Replays the variant. A trace without rows has no snapshot, unless one is stored.
    pub fn take(host: &Host, variant: &Variant, folder: &Path) -> Result<Vec<Self>, Halt> {
        let name = |trace| names::name(&variant.file, &variant.name, trace);
        let path = |trace| folder.join(name(trace) + ".snap");
        let sheets = sheets(host, variant, |trace| Halt::LargeSnapshot { path: path(trace) })?;
        let mut snapshots = Vec::new();
        for (trace, mut present) in TRACES.into_iter().zip(sheets) {
            let (path, name) = (path(trace), name(trace));
            let (stored, owner) = file::read(host, &path)?.map(|Stored { sheet, owner }| (sheet, owner)).unzip();
            if let Some(stored) = &stored {
                present = present.with_columns(&stored.columns).map_err(|column| Halt::Read {
                    path: path.clone(),
                    why: format!("this version of aggro has no column `{column}`; use a newer one, or delete the file and accept it again"),
                })?;
            }
            if stored.is_some() || !present.rows.is_empty() {
                snapshots.push(Self { name, path, present, stored, owner: owner.flatten() });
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

    /// The snapshots' folder must exist.
    pub(crate) fn draft(&self, host: &Host, scenario: &Path, drafts: &Drafts) -> Result<Written, Halt> {
        drafts.holding(self.path.clone(), (file::header(host, &self.path, scenario) + &self.text()).as_bytes())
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

/// Where the snapshots of two forms of one variant would first differ. Traces too large to be stored have none.
pub(crate) fn first_difference(host: &Host, old: &Variant, new: &Variant) -> Result<Option<Divergence>, Halt> {
    match [old, new].map(|variant| sheets(host, variant, |_| Halt::LargeSnapshot { path: variant.file.clone() })) {
        [Ok(old), Ok(new)] => {
            let firsts = old.iter().zip(&new).filter_map(|(old, new)| divergence::first(old, new).into_iter().next());
            Ok(firsts.min_by_key(|first| first.millis))
        }
        [Err(Halt::LargeSnapshot { .. }), _] | [_, Err(Halt::LargeSnapshot { .. })] => Ok(None),
        [Err(halt), _] | [_, Err(halt)] => Err(halt),
    }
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
