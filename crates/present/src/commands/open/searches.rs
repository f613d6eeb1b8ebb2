//! What Suggest and Probe have found.

use aggro_data::Diagnostic;
use aggro_runner::study::probe::Probing;
use aggro_runner::study::tune::suggest::Suggestions;
use serde_json::{Value, json};

use crate::commands::{probe, tune};
use crate::html::warnings;
use crate::words::command_for;

/// `items` are what can be clicked, and stand between the `opening` and the `closing`.
fn found(opening: Vec<String>, items: Vec<Value>, closing: Vec<String>, cautions: &[Diagnostic]) -> Value {
    json!({"opening": opening, "items": items, "closing": closing, "warnings": warnings::list(cautions).0})
}

pub fn suggestions(suggested: &Suggestions) -> Value {
    let item = |change: &aggro_runner::study::tune::suggest::Change| {
        let [path, before, after, _, remark] = tune::fixes::row(suggested, change);
        let notes = Vec::from_iter((!remark.is_empty()).then_some(remark));
        json!({"title": format!("{path}  {before} {after}"), "notes": notes, "path": path, "value": change.after.to_string()})
    };
    let (opening, closing) =
        (tune::fixes::opening(suggested), tune::fixes::closing(suggested, "find one below to turn it"));
    found(
        vec![opening],
        suggested.changes.iter().map(item).collect(),
        closing,
        &tune::fixes::warnings_of_changes(suggested),
    )
}

/// `numbers` are those by which the page can ask for each exploit.
pub fn exploits(probing: &Probing, numbers: &[u64]) -> Value {
    let item = |(telling, number): (probe::Telling, &u64)| {
        let notes = [telling.tactic, telling.why.sentences].concat();
        json!({"title": telling.headline, "notes": notes, "exploit": number})
    };
    let (mut opening, mut closing) = (probe::opening(probing), probe::scope::sentences(probing));
    if probing.exploits.is_empty() {
        let (Ok(sentence) | Err(sentence)) = probe::all_clear(probing);
        opening.insert(0, sentence.to_owned());
    } else {
        closing.push(format!("To keep them as files: {}", command_for("probe", probing.variant())));
    }
    found(
        opening,
        probe::Telling::all(probing).into_iter().zip(numbers).map(item).collect(),
        closing,
        &probe::scope::warnings(probing),
    )
}
