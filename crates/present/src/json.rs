//! The parts of the JSON documents. Every field here is promised for good.

use std::path::Path;

use aggro_data::{Diagnostic, Location};
use aggro_rules::units::Ticks;
use aggro_runner::observe::divergence::Divergence;
use aggro_runner::play::load::Variant;
use aggro_runner::play::{Contrast, Interval, Mean, Summary};
use aggro_runner::store::parts::Header;
use aggro_sim::encounter::Encounter;
use serde_json::{Map, Value, json};

use crate::output::Status;
use crate::words::caveat::Caveat;
use crate::words::mishaps::all_caveats;

/// A whole document, from a command's own fields.
pub fn document(status: Status, fields: Map<String, Value>, diagnostics: &[Diagnostic]) -> Value {
    let mut document = Map::from_iter([("status".to_owned(), status.word().into())]);
    document.extend(fields);
    document.insert("diagnostics".to_owned(), diagnostics.iter().map(diagnostic).collect());
    Value::Object(document)
}

fn diagnostic(diagnostic: &Diagnostic) -> Value {
    let at = diagnostic.at.as_ref();
    let advice: Vec<_> = [&diagnostic.label, &diagnostic.help].into_iter().flatten().map(String::as_str).collect();
    json!({
        "severity": if diagnostic.is_error() { "error" } else { "warning" },
        "code": diagnostic.code.name(),
        "message": diagnostic.message,
        "help": (!advice.is_empty()).then(|| advice.join("; ")),
        "file": at.map(Location::file),
        "line": at.map(Location::line),
        "column": at.map(Location::column),
    })
}

/// In seconds, as the traces have it.
pub(crate) fn time(tick: Ticks, encounter: &Encounter) -> f64 {
    encounter.millis(tick) as f64 / 1000.0
}

pub(crate) fn extend(mut object: Value, more: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut object, more) {
        fields.extend(more);
    }
    object
}

fn interval(interval: impl Into<Option<Interval>>) -> Value {
    interval.into().map(|Interval { low, high }| json!([low, high])).into()
}

pub(crate) fn summary(summary: &Summary) -> Value {
    let expectations = summary.expectations.iter().map(|verdict| {
        json!({
            "name": verdict.name,
            "passed": verdict.passed(),
            "held": verdict.held,
            "rate": verdict.rate(),
            "interval": interval(verdict.interval()),
            "in_doubt": verdict.is_in_doubt(),
        })
    });
    let measures = summary.measures.iter().map(|(name, values)| {
        let [min, p5, median, p95, max] = [0, 5, 50, 95, 100].map(|percent| values.percentile(percent));
        json!({
            "name": name, "count": values.mean.count, "mean": values.mean.value(), "interval": interval(values.mean.interval()),
            "min": min, "p5": p5, "median": median, "p95": p95, "max": max, "unseen_share": values.unseen_share(),
        })
    });
    let (measures, overview): (Vec<_>, Vec<_>) = measures.partition(|_| summary.figures.is_empty());
    json!({
        "runs": summary.runs,
        "passed": summary.passed(),
        "expectations": expectations.collect::<Value>(),
        "measures": measures,
        "overview": overview,
        "sightings": summary.sightings,
        "agreed": summary.agreed,
        "length": summary.length.value(),
    })
}

/// For runs that were played without their measures.
pub(crate) fn verdicts_only(summary: Value) -> Value {
    extend(summary, json!({"measures": []}))
}

/// The Summary of a combination that could not be played.
pub(crate) fn no_summary() -> Value {
    json!({
        "runs": 0, "passed": false, "expectations": [], "measures": [], "overview": [], "sightings": 0, "agreed": 0,
        "length": null,
    })
}

/// A Summary, with the warnings that are true of just these runs.
pub(crate) fn with_warnings(summary: Value, caveats: &[Caveat]) -> Value {
    let warning = |caveat: &Caveat| json!({"code": caveat.code, "message": caveat.message, "runs": caveat.runs});
    extend(summary, json!({"warnings": caveats.iter().map(warning).collect::<Value>()}))
}

pub(crate) fn played(variant: &Variant, of_runs: &Summary) -> Value {
    with_warnings(summary(of_runs), &all_caveats(variant, of_runs))
}

pub(crate) fn variant(variant @ Variant { name, encounter, .. }: &Variant, of_runs: &Summary) -> Value {
    let mut document = extend(json!({"name": name}), played(variant, of_runs));
    for (index, (expectation, verdict)) in encounter.expectations.iter().zip(&of_runs.expectations).enumerate() {
        let failure =
            verdict.first_failure.map(|(run, failure)| json!({"run": run, "time": time(failure.at, encounter)}));
        document["expectations"][index]["text"] = expectation.text.as_str().into();
        document["expectations"][index]["first_failure"] = failure.into();
    }
    document
}

pub(crate) fn contrast(contrast: &Contrast) -> Value {
    let difference =
        |name: &str, mean: &Mean| json!({"name": name, "mean": mean.value(), "interval": interval(mean.interval())});
    let [expectations, measures] = [&contrast.expectations, &contrast.measures].map(|pairings| {
        pairings.iter().map(|pairing| difference(&pairing.name, &pairing.difference)).collect::<Value>()
    });
    json!({"expectations": expectations, "measures": measures})
}

pub(crate) fn part(file: &Path, Header { shard, inputs, .. }: &Header) -> Value {
    json!({"file": file.to_string_lossy(), "shard": shard.number, "shards": shard.of, "fingerprint": inputs.fingerprint()})
}

pub(crate) fn divergence(divergence: &Divergence, then: &str) -> Value {
    json!({"time": divergence.millis as f64 / 1000.0, "text": crate::words::divergence(divergence, then)})
}
