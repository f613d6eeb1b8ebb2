//! The parts of the JSON documents. Every field here is promised for good.

use aggro_data::{Diagnostic, Location};
use aggro_rules::units::Ticks;
use aggro_runner::internal::batch::Summary;
use aggro_runner::internal::load::Variant;
use aggro_sim::encounter::Encounter;
use serde_json::{Value, json};

pub fn diagnostic(diagnostic: &Diagnostic) -> Value {
    let at = diagnostic.at.as_ref();
    let advice: Vec<_> = [&diagnostic.label, &diagnostic.help].into_iter().flatten().map(String::as_str).collect();
    json!({
        "severity": if diagnostic.is_error() { "error" } else { "warning" },
        "code": diagnostic.code,
        "message": diagnostic.message,
        "help": (!advice.is_empty()).then(|| advice.join("; ")),
        "file": at.map(Location::file),
        "line": at.map(Location::line),
        "column": at.map(Location::column),
    })
}

/// In seconds, as the traces have it.
pub fn time(tick: Ticks, encounter: &Encounter) -> f64 {
    (tick.get() * 1000 / u64::from(encounter.tick_rate.get())) as f64 / 1000.0
}

pub fn variant(variant: &Variant, summary: &Summary) -> Value {
    let encounter = &variant.encounter;
    let expectations = encounter.expectations.iter().zip(&summary.expectations).map(|(expectation, verdict)| {
        json!({
            "name": expectation.name,
            "text": expectation.text,
            "passed": verdict.passed(),
            "held": verdict.held,
            "rate": verdict.rate(),
            "first_failure": verdict.first_failure.map(|(run, failure)| json!({"run": run, "time": time(failure.at, encounter)})),
        })
    });
    let measures = encounter.measures.iter().zip(&summary.measures);
    let measures =
        measures.map(|(measure, values)| json!({"name": measure.name, "count": values.count, "mean": values.mean()}));
    json!({
        "name": variant.name,
        "runs": summary.runs,
        "passed": summary.passed(),
        "expectations": expectations.collect::<Value>(),
        "measures": measures.collect::<Value>(),
    })
}
