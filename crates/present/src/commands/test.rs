//! `aggro test`. Each scenario is presented as soon as it has been tested, and the totals at the end.

use std::path::Path;

use aggro_runner::play::Verdict;
use aggro_runner::play::load::Settings;
use aggro_runner::store::snapshot::{BadStem, Comparison, Snapshot};
use aggro_runner::study::test::{TestPlan, TestTotals, TestVerdict, TestedScenario, TestedVariant};
use serde_json::{Value, json};

use crate::json;
use crate::output::{Forms, Output, Status, Tone};
use crate::words;
use crate::words::caveats::Caveats;

/// Where the snapshots are, unless `--snapshots` says otherwise.
pub const USUAL_SNAPSHOTS: &str = "snapshots";

/// Its JSON field `scenarios` is a list of one, to be joined to those of the other scenarios.
pub fn present(plan: &TestPlan, tested: &TestedScenario, forms: Forms) -> Output {
    let mut output = Output::new(forms);
    output.report(tested.diagnostics.iter().cloned());
    output.report(tested.halt.iter().flat_map(words::halt));
    match tested.verdict {
        TestVerdict::CouldNotRun => output.say_with_lead(Tone::Bad, "ERROR ", tested.file.display()),
        verdict => {
            output.say_verdict(verdict == TestVerdict::Passed, tested.file.display());
            tested.bad_stem.iter().for_each(|bad_stem| output.say(format!("      {}", advice_on(bad_stem))));
        }
    }
    let needs_telling = |verdict: &Verdict| !verdict.passed() || verdict.is_in_doubt();
    for one in &tested.variants {
        if tested.variants.len() > 1
            && (one.summary.expectations.iter().any(needs_telling) || one.stale().next().is_some())
        {
            output.say_with_lead(Tone::Heading, &format!("  {}:", one.variant.name), "");
        }
        output.indented(|output| {
            one.snapshots.iter().for_each(|compared| say_snapshot(compared, plan.accept, output));
            words::say_verdicts(&one.variant, &one.summary, needs_telling, output);
        });
    }
    output.report(Caveats::of_variants(&tested.file, tested.variants.iter().map(|one| (&one.variant, &one.summary))));

    let status = status_of(tested.verdict);
    output.field("scenarios", || {
        let variants: Value = tested.variants.iter().map(|one| variant_json(one, plan.accept)).collect();
        json!([{"scenario": tested.file.to_string_lossy(), "status": status.word(), "variants": variants}])
    });
    output.with_status(status)
}

pub fn present_totals(plan: &TestPlan, totals: &TestTotals, forms: Forms) -> Output {
    let count = |wanted| totals.verdicts.iter().filter(|&&verdict| verdict == wanted).count();
    let mut line = format!("{} passed, {} failed", count(TestVerdict::Passed), count(TestVerdict::Failed));
    if count(TestVerdict::CouldNotRun) > 0 {
        line += &format!(", {} could not run", count(TestVerdict::CouldNotRun));
    }
    if plan.accept {
        line += &format!("; {} stored", words::plural(totals.accepted, "snapshot"));
    }
    let mut output = Output::new(forms);
    output.report(words::warnings(&totals.warnings));
    output.say("");
    output.say(line);
    if totals.lacks_a_snapshot && plan.snapshots.as_deref() == Some(Path::new(USUAL_SNAPSHOTS)) {
        output.say("Snapshots are kept in the folder that you run aggro in. If you have stored some, run it there.");
    }
    if let Some(command) = accept_command(plan, totals) {
        output.say(format!("If the traces are right as they are now: {command} --accept"));
    }
    // The list must be there even if no scenario was reached.
    output.field("scenarios", || json!([]));
    output.with_status(totals.verdicts.iter().copied().map(status_of).max().unwrap_or_default())
}

fn status_of(verdict: TestVerdict) -> Status {
    match verdict {
        TestVerdict::Passed => Status::Passed,
        TestVerdict::Failed => Status::Failed,
        TestVerdict::CouldNotRun => Status::Error,
    }
}

pub(super) fn advice_on(bad_stem: &BadStem) -> String {
    match bad_stem {
        BadStem::DoubleUnderscore => "Snapshots use `__` to set a variant apart, so rename this file.".to_owned(),
        BadStem::SharedWith(twin) => {
            format!(
                "It would share its snapshots with {}, so rename one of the two, or give each its own --snapshots.",
                twin.display()
            )
        }
    }
}

/// Says nothing of one that agrees.
pub(super) fn say_snapshot((snapshot, comparison): &(Snapshot, Comparison), was_accepted: bool, output: &mut Output) {
    let path = snapshot.path.display();
    match comparison {
        Comparison::Same => {}
        Comparison::Missing if was_accepted => output.say(format!("Stored {path}")),
        Comparison::Missing => output.say(format!("There is no snapshot {path}")),
        Comparison::Differs { divergences, diff } => {
            divergences.iter().for_each(|divergence| output.say(words::divergence(divergence, "in the snapshot")));
            if was_accepted {
                output.say(format!("Updated {path}"));
            } else {
                output.say(format!("{path} (-) against this run (+):"));
                diff.iter().for_each(|line| output.say(format!("  {line}")));
            }
        }
    }
}

fn variant_json(tested: &TestedVariant, were_accepted: bool) -> Value {
    let snapshots = tested.snapshots.iter().map(|(snapshot, comparison)| {
        let (status, first) = match comparison {
            Comparison::Same => ("same", None),
            Comparison::Missing => ("missing", None),
            Comparison::Differs { divergences, .. } => ("changed", divergences.first()),
        };
        json!({
            "file": snapshot.path.to_string_lossy(),
            "status": if were_accepted && status != "same" { "accepted" } else { status },
            "divergence": first.map(|first| json::divergence(first, "in the snapshot")),
        })
    });
    json::extend(json::variant(&tested.variant, &tested.summary), json!({"snapshots": snapshots.collect::<Value>()}))
}

/// The command that would store the stale snapshots. There is none if a flag changed the traces, since `--accept`
/// refuses those.
fn accept_command(plan: &TestPlan, totals: &TestTotals) -> Option<String> {
    let Settings { data, overrides, variant, seed, only_run, .. } = &plan.settings;
    if totals.acceptable.is_empty() || !data.is_empty() || !overrides.is_empty() || seed.is_some() || only_run.is_some()
    {
        return None;
    }
    let paths = if totals.acceptable.len() == 1 { &totals.acceptable } else { &plan.paths };
    let mut words = vec!["test".to_owned()];
    words.extend(paths.iter().map(|path| words::argument(path)));
    if let Some(folder) = plan.snapshots.as_deref().filter(|&folder| folder != Path::new(USUAL_SNAPSHOTS)) {
        words.extend(["--snapshots".to_owned(), words::argument(folder)]);
    }
    if let Some(name) = variant {
        words.extend(["--variant".to_owned(), name.clone()]);
    }
    Some(words::command(words))
}
