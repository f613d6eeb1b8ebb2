//! `aggro run --watch`.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use aggro_data::{Diagnostic, Document};
use aggro_runner::internal::Halt;
use aggro_runner::internal::batch::is_interrupted;
use aggro_runner::internal::diff::first_divergences;
use aggro_runner::internal::load::Settings;
use notify::{RecursiveMode, Watcher};

use super::run::{self, Ran};
use crate::arguments::Run;
use crate::terminal::{BAD, Finished, GOOD, HEADING, Status, Terminal};
use crate::words::{self, rounded};

/// An editor saves in several steps, so a change counts once the files have been still for this long.
const SETTLING: Duration = Duration::from_millis(100);

type Events = Receiver<notify::Result<notify::Event>>;

pub(super) fn watch(arguments: &Run, settings: &Settings, terminal: &mut Terminal) -> Finished {
    if terminal.wants_json() {
        return terminal.refuse(
            Diagnostic::error("usage", None, "`--watch` never ends, so it has no JSON document")
                .help("leave one of the two out"),
        );
    }
    let mut latest: Option<Ran> = None;
    loop {
        // The watch is set before the files are read for the run, so that no save falls between the two.
        let inputs = Inputs::of(arguments, settings);
        let (_watcher, events) = inputs.watch()?;
        terminal.forget_diagnostics();
        match run::once(arguments, settings, terminal) {
            Ok(Some(ran)) => {
                latest.iter().try_for_each(|before| say_changes(before, &ran, terminal))?;
                latest = Some(ran);
            }
            Ok(None) => {}
            Err(halt) => terminal.report(words::halt(halt)),
        }
        terminal.say("");
        terminal.say("Watching for a save. Ctrl-C stops.");
        if terminal.is_closed() || !inputs.await_save(&events) {
            return Ok(Status::Passed);
        }
        terminal.say("");
    }
}

struct Inputs {
    files: BTreeSet<PathBuf>,
    data_folders: Vec<PathBuf>,
}

impl Inputs {
    fn of(arguments: &Run, settings: &Settings) -> Self {
        let document = Document::open(&arguments.file, &settings.data);
        let resolved = |path: PathBuf| {
            let path = std::path::absolute(path).ok()?;
            path.canonicalize().ok().or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
        };
        let folders = document.data_folders().into_iter().chain(settings.data.iter().cloned());
        Self {
            files: document.files(&settings.overrides).into_iter().filter_map(resolved).collect(),
            data_folders: folders.filter_map(resolved).collect(),
        }
    }

    /// Folders are watched rather than files, because many editors save by putting a new file in the old one's place.
    fn watch(&self) -> Result<(impl Watcher + use<>, Events), Halt> {
        let failed = |error: notify::Error| Halt::Read { path: "the files to watch".into(), why: error.to_string() };
        let (sender, events) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(sender).map_err(failed)?;
        let parents: BTreeSet<_> =
            self.files.iter().chain(&self.data_folders).filter_map(|path| path.parent()).collect();
        for folder in
            parents.into_iter().filter(|folder| !self.data_folders.iter().any(|data| folder.starts_with(data)))
        {
            watcher.watch(folder, RecursiveMode::NonRecursive).map_err(failed)?;
        }
        for folder in self.data_folders.iter().filter(|folder| folder.is_dir()) {
            watcher.watch(folder, RecursiveMode::Recursive).map_err(failed)?;
        }
        Ok((watcher, events))
    }

    /// False on Ctrl-C.
    fn await_save(&self, events: &Events) -> bool {
        let is_input = |path: &PathBuf| {
            let is_data = || {
                path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
                    && self.data_folders.iter().any(|folder| path.starts_with(folder))
            };
            self.files.contains(path) || self.data_folders.contains(path) || is_data()
        };
        let mut latest_save = None;
        while !is_interrupted() {
            match events.recv_timeout(SETTLING) {
                Ok(Ok(event)) if !event.kind.is_access() && event.paths.iter().any(is_input) => {
                    latest_save = Some(Instant::now())
                }
                Err(RecvTimeoutError::Disconnected) => return latest_save.is_some(),
                // Only the inputs have to be still: a log beside them may never be.
                _ if latest_save.is_some_and(|at| at.elapsed() >= SETTLING) => return true,
                _ => {}
            }
        }
        false
    }
}

fn say_changes(before: &Ran, now: &Ran, terminal: &mut Terminal) -> Result<(), Halt> {
    let mut lines = Vec::new();
    for (variant, summary) in now.variants.iter().zip(&now.batch.summaries) {
        let prefix = if now.variants.len() > 1 { format!("{}: ", variant.name) } else { String::new() };
        let Some((old, earlier)) =
            before.variants.iter().zip(&before.batch.summaries).find(|(old, _)| old.name == variant.name)
        else {
            lines.push((HEADING, "      ", format!("{prefix}this variant is new")));
            continue;
        };
        let divergences = first_divergences([old, variant])?.into_iter();
        lines.extend(
            divergences.map(|divergence| {
                (HEADING, "      ", format!("{prefix}{}", words::divergence(&divergence, "before,")))
            }),
        );
        for verdict in summary
            .expectations
            .iter()
            .filter(|verdict| earlier.verdict(&verdict.name).is_some_and(|old| old.passed() != verdict.passed()))
        {
            let (style, lead) = if verdict.passed() { (GOOD, "MENDED ") } else { (BAD, "BROKE ") };
            lines.push((style, lead, format!("{prefix}{}", verdict.name)));
        }
        for (name, values) in &summary.measures {
            let shown = |mean: Option<f64>| mean.map_or("none".to_owned(), rounded);
            let (old, new) = (earlier.values(name).map(|old| shown(old.mean.value())), shown(values.mean.value()));
            lines.extend(
                old.filter(|old| *old != new).map(|old| (HEADING, "=     ", format!("{prefix}{name} {old} → {new}"))),
            );
        }
    }
    terminal.say("");
    terminal.say_styled(
        HEADING,
        if lines.is_empty() {
            "Threat, intensity, verdicts and measures are as in the last run."
        } else {
            "Since the last run"
        },
        "",
    );
    lines.into_iter().for_each(|(style, lead, line)| terminal.say_styled(style, lead, line));
    Ok(())
}
