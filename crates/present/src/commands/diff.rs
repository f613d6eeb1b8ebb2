//! `aggro diff`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use aggro_data::{BASE, Diagnostic, Former, Location};
use aggro_runner::halt::Halt;
use aggro_runner::host::Host;
use aggro_runner::study::diff::{Change, ChangedField, DiffResult, Impact};
use maud::html;
use serde_json::{Value, json};

use crate::html::figures;
use crate::html::played::Played;
use crate::html::replay::{self, Replay, Wanted};
use crate::json;
use crate::output::{Forms, Output, Status, Tone};
use crate::page::{Report, Section};
use crate::words::caveats::Caveats;
use crate::words::{self, Align, mishaps, percent};

/// The page replays so many of the variants that changed, those that changed most.
const MOST_REPLAYED: usize = 6;

/// The page replays some of the runs, which is why this needs the host and can fail.
pub fn present(host: &Host, diffed: &DiffResult, change: &Change, forms: Forms) -> Result<Output, Halt> {
    let mut output = Output::new(forms);
    output.report(words::warnings(&diffed.warnings));
    say_fields(&diffed.fields, &mut output);
    diffed.changed.iter().for_each(|impact| say_impact(impact, &mut output));
    if let Some(sentence) = no_effect(diffed) {
        output.say("");
        output.say(sentence);
    }
    let (broke, mended) = (diffed.turned(false), diffed.turned(true));
    output.say("");
    output.say(format!("{} broke, and {mended} mended.", words::plural(broke as u64, "expectation")));
    output.report(warnings_of_runs(diffed));
    let replays =
        if diffed.placement.report.is_some() { replay::record_all(host, &runs_to_replay(diffed))? } else { Vec::new() };
    output.place(&diffed.placement, "diff", || report_of(diffed, change, &replays));
    output.field("fields", || diffed.fields.iter().map(field_json).collect());
    output.field("scenarios", || diffed.changed.iter().chain(&diffed.unchanged).map(impact_json).collect());
    Ok(output.with_status(Status::of(broke == 0)))
}

/// After a cancellation, "no effect" could rest on too few runs, so it is not said.
fn no_effect(DiffResult { unchanged, is_complete, .. }: &DiffResult) -> Option<String> {
    let titles: Vec<_> = unchanged.iter().map(title).collect();
    (*is_complete && !titles.is_empty()).then(|| format!("No effect on {}.", titles.join(", ")))
}

/// For each scenario, with the variants and the sides of the change that each is true of.
fn warnings_of_runs(diffed: &DiffResult) -> Vec<Diagnostic> {
    let mut by_scenario: BTreeMap<_, Caveats> = BTreeMap::new();
    for (file, Impact { variant, unchanged_variant, before, after, .. }) in
        diffed.changed.iter().chain(&diffed.unchanged)
    {
        let caveats = by_scenario.entry(file).or_default();
        for (side, variant, summary) in [("before", unchanged_variant, before), ("after", variant, after)] {
            caveats.add(
                &format!("{} {side} the change", variant.name),
                summary.runs,
                mishaps::caveats(variant, summary),
            );
        }
    }
    by_scenario.into_iter().flat_map(|(file, caveats)| caveats.into_named(Some(file), true)).collect()
}

/// The names under which the replay offers a variant before and after the change.
fn sides(entry: &(PathBuf, Impact)) -> [String; 2] {
    ["before", "after"].map(|side| format!("{}, {side}", title(entry)))
}

fn runs_to_replay(diffed: &DiffResult) -> Vec<Wanted<'_>> {
    let diverging = diffed.changed.iter().filter(|(_, impact)| !impact.divergences.is_empty()).take(MOST_REPLAYED);
    let both = diverging.flat_map(|entry| sides(entry).into_iter().zip([&entry.1.unchanged_variant, &entry.1.variant]));
    both.map(|(name, variant)| Wanted { name, variant, run: variant.runs.start }).collect()
}

fn report_of(diffed: &DiffResult, change: &Change, replays: &[Replay]) -> Report {
    let variants = diffed.changed.iter().chain(&diffed.unchanged).map(|(_, impact)| &impact.unchanged_variant);
    let played = Played::of(variants).with("--with", change.folders.iter().map(|folder| folder.display()));
    let replayed = runs_to_replay(diffed).into_iter().map(|wanted| format!("run {}", wanted.run));
    let replayable = replay::replayable(replays);
    let impacts = diffed
        .changed
        .iter()
        .map(|entry| Section::new(title(entry), figures::diff::impact(&entry.1, &sides(entry), &replayable)));
    let first = [Section::new("Changed fields", figures::diff::fields(&diffed.fields))];
    Report {
        title: "Before and after".to_owned(),
        about: None,
        played: played
            .with("--with-set", change.overrides.iter().map(|it| &it.text))
            .with("Replayed", replayed)
            .markup(),
        answer: html! { (figures::diff::outcome(diffed)) @if let Some(sentence) = no_effect(diffed) { p { (sentence) } } },
        sections: first.into_iter().chain(impacts).chain([Section::new("Replay", replay::section(replays))]).collect(),
    }
}

fn say_fields(fields: &[ChangedField], output: &mut Output) {
    output.say_with_lead(Tone::Heading, if fields.is_empty() { "No field changes." } else { "Changed fields" }, "");
    let rows = fields.iter().map(|ChangedField { path, before, after, set_at }| {
        vec![
            path.clone(),
            format!("{} → {}", words::former(before), after.as_deref().unwrap_or("removed")),
            set_at.as_ref().map(Location::to_string).unwrap_or_default(),
        ]
    });
    words::columns(rows.collect(), Align::Left).iter().for_each(|line| output.say(format!("      {line}")));
}

fn title((file, impact): &(PathBuf, Impact)) -> String {
    if impact.variant.name == BASE {
        file.display().to_string()
    } else {
        format!("{} ({})", file.display(), impact.variant.name)
    }
}

fn say_impact(entry @ (_, impact): &(PathBuf, Impact), output: &mut Output) {
    output.say("");
    output.say_with_lead(Tone::Heading, &title(entry), "");
    impact
        .divergences
        .iter()
        .for_each(|divergence| output.say(format!("      {}", words::divergence(divergence, "before,"))));
    words::other_endings(impact).iter().for_each(|sentence| output.say(format!("      {sentence}")));
    for pairing in &impact.contrast.expectations {
        let (old, new) =
            (&impact.before.expectations[pairing.indices.0], &impact.after.expectations[pairing.indices.1]);
        let (tone, lead) = match (old.passed(), new.passed()) {
            (true, false) => (Tone::Bad, "BROKE "),
            (false, true) => (Tone::Good, "MENDED "),
            _ if pairing.difference.is_beyond_noise() || (new.is_in_doubt() && new.held != old.held) => {
                (Tone::Heading, "      ")
            }
            _ => continue,
        };
        let rates =
            if new.runs > 1 { format!("{}; before, {}", words::rate(new), percent(old.rate())) } else { String::new() };
        output.say_with_lead(
            tone,
            lead,
            format!("{}    {rates}", words::title(&impact.variant.encounter.expectations[pairing.indices.1])),
        );
        if new.is_in_doubt() {
            output.say(format!("      {}", words::IN_DOUBT));
        }
    }
    let rows = impact.contrast.measures.iter().filter_map(|pairing| {
        let means =
            [&impact.before.measures[pairing.indices.0].1.mean, &impact.after.measures[pairing.indices.1].1.mean];
        let [old, new] = [(means[0], impact.before.runs), (means[1], impact.after.runs)]
            .map(|(mean, runs)| mean.value().map_or("none".to_owned(), |value| words::mean(value, mean.count, runs)));
        let scope = words::scope_of_change(pairing).map(|scope| format!(" {scope}")).unwrap_or_default();
        let change = words::change(&pairing.difference, 1.0).map(|change| change + &scope);
        let notes: Vec<_> = change.into_iter().chain(words::change_of_presence(pairing).map(str::to_owned)).collect();
        (!notes.is_empty())
            .then(|| vec![pairing.name.clone(), format!("{old} → {new}"), format!("({})", notes.join("; "))])
    });
    words::columns(rows.collect(), Align::Left).iter().for_each(|line| output.say(format!("=     {line}")));
}

fn field_json(field: &ChangedField) -> Value {
    let at = field.set_at.as_ref();
    let before = if let [Former::Written(value)] = &field.before[..] { Some(value) } else { None };
    json!({"path": field.path, "before": before, "after": field.after, "file": at.map(Location::file), "line": at.map(Location::line)})
}

fn impact_json((file, impact): &(PathBuf, Impact)) -> Value {
    let turned = |passes_now| {
        impact.turned(passes_now).map(|(_, new)| impact.after.expectations[new].name.as_str()).collect::<Value>()
    };
    let moved = impact
        .contrast
        .measures
        .iter()
        .filter(|pairing| pairing.difference.is_beyond_noise() || pairing.presence.is_beyond_noise());
    json!({
        "scenario": file.to_string_lossy(),
        "variant": impact.variant.name,
        "divergence": impact.divergences.first().map(|first| json::divergence(first, "before,")),
        "broke": turned(false),
        "mended": turned(true),
        "moved": moved.map(|pairing| pairing.name.as_str()).collect::<Value>(),
        "other_endings": impact.contrast.other_endings,
        "before": json::played(&impact.unchanged_variant, &impact.before),
        "after": json::played(&impact.variant, &impact.after),
    })
}
