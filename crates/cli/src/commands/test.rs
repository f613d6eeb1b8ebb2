//! `aggro test`.

use std::path::{Path, PathBuf};

use aggro_data::Diagnostic;
use aggro_runner::internal::Halt;
use aggro_runner::internal::batch::{Summary, is_interrupted};
use aggro_runner::internal::files::Written;
use aggro_runner::internal::load::{self, Settings, Variant};
use aggro_runner::internal::omissions::omissions;
use aggro_runner::internal::snapshot::{self, BadStem, Comparison, Snapshot};
use serde_json::{Value, json};

use super::selection;
use crate::arguments::Test;
use crate::terminal::{BAD, Finished, HEADING, Status, Terminal, ok_or_fail};
use crate::words::{self, Replay};
use crate::{json, progress};

pub(crate) fn test(arguments: &Test, terminal: &mut Terminal) -> Finished {
    let settings = arguments.loading.apply();
    let found = selection::find(&arguments.paths, false)?;
    let scenarios = selection::with_variant(&found.scenarios, &settings, terminal)?;
    let mut tester = Tester { arguments, settings: &settings, terminal, accepted: 0, acceptable: Vec::new() };
    let (mut statuses, mut documents) = (Vec::new(), Vec::new());
    for (file, bad_stem) in scenarios.iter().zip(snapshot::bad_stems(&scenarios)) {
        if is_interrupted() || (tester.terminal.is_closed() && !arguments.accept) {
            break;
        }
        let (status, variants) = tester.scenario(file, bad_stem.filter(|_| !arguments.no_snapshots));
        statuses.push(status);
        documents.push(json!({"scenario": file.to_string_lossy(), "status": status.word(), "variants": variants}));
    }
    tester.warn_of_orphans(&found.scenarios);
    tester.sum_up(&statuses);
    terminal.field("scenarios", || documents.into());
    Ok(statuses.into_iter().max().unwrap_or(Status::Passed))
}

struct Tester<'a> {
    arguments: &'a Test,
    settings: &'a Settings,
    terminal: &'a mut Terminal,
    accepted: u64,
    /// The scenarios whose snapshots `--accept` would mend.
    acceptable: Vec<PathBuf>,
}

struct Trial {
    variant: Variant,
    summary: Summary,
    snapshots: Vec<(Snapshot, Comparison)>,
}

impl Trial {
    fn stale(&self) -> impl Iterator<Item = &(Snapshot, Comparison)> {
        self.snapshots.iter().filter(|(_, comparison)| !matches!(comparison, Comparison::Same))
    }
}

impl Tester<'_> {
    fn scenario(&mut self, file: &Path, bad_stem: Option<BadStem>) -> (Status, Vec<Value>) {
        // Lints are for `check` and `run`; here they would bury the verdicts.
        let loaded = load::load(file, self.settings).without_lints();
        let with_snapshots = !self.arguments.no_snapshots && bad_stem.is_none();
        let trials = self.terminal.accept(loaded).and_then(|variants| {
            self.try_variants(file, variants, with_snapshots)
                .map_err(|halt| self.terminal.report(words::halt(halt)))
                .ok()
        });
        let Some(trials) = trials else {
            self.terminal.say_styled(BAD, "ERROR ", file.display());
            return (Status::Error, Vec::new());
        };

        let is_stale = !self.arguments.accept && trials.iter().any(|trial| trial.stale().next().is_some());
        let passed = bad_stem.is_none() && !is_stale && trials.iter().all(|trial| trial.summary.passed());
        self.acceptable.extend(is_stale.then(|| file.to_owned()));
        let (style, lead) = ok_or_fail(passed);
        self.terminal.say_styled(style, lead, file.display());
        match bad_stem {
            Some(BadStem::DoubleUnderscore) => {
                self.terminal.say("      Snapshots use `__` to set a variant apart, so rename this file.")
            }
            Some(BadStem::SharedWith(twin)) => self
                .terminal
                .say(format!("      It would share its snapshots with {}, so rename one of the two.", twin.display())),
            None => {}
        }
        let replay = Replay { file, settings: self.settings, has_variants: trials.len() > 1 };
        trials.iter().for_each(|trial| self.say_trial(trial, replay));
        if trials.iter().any(|trial| trial.summary.runs > 1) {
            let omissions = omissions(trials.iter().map(|trial| (&trial.variant, &trial.summary)));
            self.terminal.report(omissions.iter().map(|omission| words::omission(omission, file)));
        }
        (Status::of(passed), trials.iter().map(|trial| self.to_json(trial)).collect())
    }

    fn try_variants(&mut self, file: &Path, variants: Vec<Variant>, with_snapshots: bool) -> Result<Vec<Trial>, Halt> {
        let mut trials = Vec::new();
        let bar = progress::bar(Some(variants.iter().map(Variant::run_count).sum()));
        for variant in variants {
            let taken =
                if with_snapshots { Snapshot::take(file, &variant, &self.arguments.snapshots)? } else { Vec::new() };
            let snapshots = taken.into_iter().map(|snapshot| {
                let comparison = snapshot.compare();
                (snapshot, comparison)
            });
            trials.push(Trial {
                snapshots: snapshots.collect(),
                summary: Summary::of(&variant, &|runs| bar.inc(runs))?,
                variant,
            });
        }
        if self.arguments.accept {
            let drafts = trials
                .iter()
                .flat_map(Trial::stale)
                .map(|(snapshot, _)| snapshot.draft())
                .collect::<Result<Vec<_>, _>>()?;
            self.accepted += drafts.len() as u64;
            drafts.into_iter().try_for_each(Written::keep)?;
        }
        Ok(trials)
    }

    fn say_trial(&mut self, trial: &Trial, replay: Replay) {
        if replay.has_variants && (!trial.summary.passed() || trial.stale().next().is_some()) {
            self.terminal.say_styled(HEADING, &format!("  {}:", trial.variant.name), "");
        }
        self.terminal.report(words::playback::skipped_rows(&trial.variant, &trial.summary, replay));
        self.terminal.indented(|terminal| {
            for (snapshot, comparison) in trial.stale() {
                let path = snapshot.path.display();
                let Comparison::Differs { divergences, diff } = comparison else {
                    terminal.say(if self.arguments.accept {
                        format!("Stored {path}")
                    } else {
                        format!("There is no snapshot {path}")
                    });
                    continue;
                };
                divergences
                    .iter()
                    .for_each(|divergence| terminal.say(words::divergence(divergence, "in the snapshot")));
                if self.arguments.accept {
                    terminal.say(format!("Updated {path}"));
                    continue;
                }
                terminal.say(format!("{path} (-) against this run (+):"));
                diff.iter().for_each(|line| terminal.say(format!("  {line}")));
            }
            words::say_verdicts(&trial.variant, &trial.summary, replay, |verdict| !verdict.passed(), terminal);
        });
    }

    fn to_json(&self, trial: &Trial) -> Value {
        let snapshots = trial.snapshots.iter().map(|(snapshot, comparison)| {
            let (status, first) = match comparison {
                Comparison::Same => ("same", None),
                Comparison::Missing => ("missing", None),
                Comparison::Differs { divergences, .. } => ("changed", divergences.first()),
            };
            json!({
                "file": snapshot.path.to_string_lossy(),
                "status": if self.arguments.accept && status != "same" { "accepted" } else { status },
                "divergence": first.map(|first| json::divergence(first, "in the snapshot")),
            })
        });
        let mut document = json::variant(&trial.variant, &trial.summary);
        document["snapshots"] = snapshots.collect();
        document
    }

    fn warn_of_orphans(&mut self, tested: &[PathBuf]) {
        if self.arguments.no_snapshots || !self.arguments.paths.iter().any(|path| path.is_dir()) {
            return;
        }
        // Where the current folder cannot be searched, no snapshot is known to be an orphan.
        let Ok(nearby) = aggro_data::find(&[".".into()]) else { return };
        let orphans = snapshot::orphans(&self.arguments.snapshots, &[tested, &nearby.scenarios].concat());
        self.terminal.report(orphans.iter().map(|path| {
            let warning =
                Diagnostic::warning("orphan-snapshot", None, format!("{} belongs to no scenario", path.display()));
            warning.help("delete it if its scenario was removed or renamed")
        }));
    }

    fn sum_up(&mut self, statuses: &[Status]) {
        let count = |wanted| statuses.iter().filter(|&&status| status == wanted).count();
        let mut line = format!("{} passed, {} failed", count(Status::Passed), count(Status::Failed));
        if count(Status::Error) > 0 {
            line += &format!(", {} could not run", count(Status::Error));
        }
        if self.arguments.accept {
            line += &format!("; {} stored", words::plural(self.accepted, "snapshot"));
        }
        self.terminal.say("");
        self.terminal.say(line);
        let Settings { data, overrides, variant, seed, only_run, .. } = self.settings;
        if !self.acceptable.is_empty()
            && data.is_empty()
            && overrides.is_empty()
            && seed.is_none()
            && only_run.is_none()
        {
            let paths = if self.acceptable.len() == 1 { &self.acceptable } else { &self.arguments.paths };
            let folder = Some(&self.arguments.snapshots).filter(|&folder| folder != Path::new("snapshots"));
            let mut words: Vec<_> =
                ["test".to_owned()].into_iter().chain(paths.iter().map(|path| words::argument(path))).collect();
            words.extend(folder.into_iter().flat_map(|folder| ["--snapshots".to_owned(), words::argument(folder)]));
            words.extend(variant.iter().flat_map(|name| ["--variant".to_owned(), name.clone()]));
            self.terminal.say(format!("If the traces are right as they are now: {} --accept", words::command(words)));
        }
    }
}
