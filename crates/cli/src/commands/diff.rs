//! `aggro diff`.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use aggro_data::{BASE, Diagnostic, Former, Location, Override, Severity};
use aggro_runner::internal::Halt;
use aggro_runner::internal::batch::{Mean, is_interrupted};
use aggro_runner::internal::diff::{Change, ChangedField, Effect, Pair};
use aggro_runner::internal::load::{self, too_many_runs};
use serde_json::{Value, json};

use super::selection;
use crate::arguments::Diff;
use crate::terminal::{BAD, Finished, GOOD, HEADING, Status, Terminal};
use crate::words::{self, Align, percent, rounded};
use crate::{json, progress, report};

const FLAG: &str = "--with-set";

pub(crate) fn diff(arguments: &Diff, terminal: &mut Terminal) -> Finished {
    let settings = arguments.loading.apply();
    let found = selection::find(&arguments.paths, false)?;
    let scenarios = selection::with_variant(&found.scenarios, &settings, terminal)?;
    let overrides = arguments.with_set.iter().map(|text| Override { flag: FLAG, text: text.clone() }).collect();
    let change = Change { folders: arguments.with.clone(), overrides };
    let pairs: Vec<_> = scenarios.iter().map(|file| terminal.accept(Pair::load(file, &settings, &change))).collect();
    let Some(pairs) = pairs.into_iter().collect::<Option<Vec<_>>>() else { return Ok(Status::Error) };
    terminal.report(unused_patches(&pairs));
    let runs =
        pairs.iter().flat_map(|pair| pair.variants.as_flattened()).map(|variant| variant.run_count()).sum::<u64>();
    terminal.report(too_many_runs(runs.into()));
    if terminal.diagnostics().iter().any(Diagnostic::is_error) {
        return Ok(Status::Error);
    }
    let fields = changed_fields(&pairs);

    let (bar, mut effects) = (progress::bar(Some(runs)), Vec::new());
    for (file, variants) in scenarios
        .iter()
        .zip(pairs)
        .flat_map(|(file, pair)| pair.variants.into_iter().map(move |variants| (file, variants)))
    {
        match Effect::of(variants, &|runs| bar.inc(runs)) {
            Err(Halt::Interrupted) => break,
            effect => effects.push((file.clone(), effect?)),
        }
    }
    drop(bar);
    effects.sort_by_cached_key(|(_, effect)| Reverse(effect.size()));

    say_fields(&fields, terminal);
    let (changed, unchanged) =
        effects.split_at(effects.partition_point(|(_, effect)| effect.size() != Default::default()));
    changed.iter().for_each(|effect| say_effect(effect, terminal));
    let no_effect = (!unchanged.is_empty() && !is_interrupted())
        .then(|| format!("No effect on {}.", unchanged.iter().map(title).collect::<Vec<_>>().join(", ")));
    if let Some(sentence) = &no_effect {
        terminal.say("");
        terminal.say(sentence);
    }
    let count = |passes_now| effects.iter().map(|(_, effect)| effect.turned(passes_now).count() as u64).sum::<u64>();
    terminal.say("");
    terminal.say(format!("{} broke, and {} mended.", words::plural(count(false), "expectation"), count(true)));
    // A page of only some scenarios would make the change look harmless.
    if arguments.output.report && !is_interrupted() {
        let changed: Vec<_> = changed.iter().map(|entry| (title(entry), &entry.1)).collect();
        let page = report::of_diff(&fields, &changed, no_effect.as_deref());
        terminal.say("");
        report::write(&page, &arguments.output.folder(Path::new("diff")), terminal)?;
    }
    terminal.field("fields", || fields.iter().map(field_json).collect());
    terminal.field("scenarios", || effects.iter().map(effect_json).collect());
    Ok(Status::of(effects.iter().all(|(_, effect)| effect.turned(false).next().is_none())))
}

/// A patch that every scenario passes over is most likely misspelt, and would make the change look harmless.
fn unused_patches(pairs: &[Pair]) -> Vec<Diagnostic> {
    let place = |found: &Diagnostic| {
        (
            load::identity(found).0.map(|(file, line, _)| (file, line)),
            found.at.as_ref().map(|at| at.excerpt().0.to_owned()),
        )
    };
    let misses = |pair: &Pair, found: &Diagnostic| {
        let needed = if found.at.as_ref().is_some_and(|at| at.file() == FLAG) { pair.variants.len() } else { 1 };
        pair.passed_over.iter().filter(|other| place(other) == place(found)).count() >= needed
    };
    let unused = pairs[0].passed_over.iter().filter(|found| pairs.iter().all(|pair| misses(pair, found)));
    let graded = |found: &Diagnostic| match found.at.as_ref().map(Location::file) {
        Some(FLAG) => found.clone(),
        _ => Diagnostic { severity: Severity::Warning, ..found.clone() }
            .help("none of these scenarios loads it, so the patch was passed over"),
    };
    unused.map(graded).collect()
}

fn changed_fields(pairs: &[Pair]) -> Vec<ChangedField> {
    let mut fields: Vec<ChangedField> = Vec::new();
    for field in pairs.iter().flat_map(|pair| &pair.fields) {
        if !fields
            .iter()
            .any(|known| (&known.path, &known.before, &known.after) == (&field.path, &field.before, &field.after))
        {
            fields.push(field.clone());
        }
    }
    fields
}

fn say_fields(fields: &[ChangedField], terminal: &mut Terminal) {
    terminal.say_styled(HEADING, if fields.is_empty() { "No field changes." } else { "Changed fields" }, "");
    let rows = fields.iter().map(|ChangedField { path, before, after, set_at }| {
        vec![
            path.clone(),
            format!("{} → {}", words::former(before), after.as_deref().unwrap_or("removed")),
            set_at.as_ref().map(Location::to_string).unwrap_or_default(),
        ]
    });
    words::columns(rows.collect(), Align::Left).iter().for_each(|line| terminal.say(format!("      {line}")));
}

fn title((file, effect): &(PathBuf, Effect)) -> String {
    if effect.variant.name == BASE {
        file.display().to_string()
    } else {
        format!("{} ({})", file.display(), effect.variant.name)
    }
}

fn say_effect(entry @ (_, effect): &(PathBuf, Effect), terminal: &mut Terminal) {
    terminal.say("");
    terminal.say_styled(HEADING, &title(entry), "");
    effect
        .divergences
        .iter()
        .for_each(|divergence| terminal.say(format!("      {}", words::divergence(divergence, "before,"))));
    for pairing in &effect.contrast.expectations {
        let (old, new) =
            (&effect.before.expectations[pairing.indices.0], &effect.after.expectations[pairing.indices.1]);
        let (style, lead) = match (old.passed(), new.passed()) {
            (true, false) => (BAD, "BROKE "),
            (false, true) => (GOOD, "MENDED "),
            _ if pairing.difference.is_beyond_noise() => (HEADING, "      "),
            _ => continue,
        };
        let rates =
            if new.runs > 1 { format!("{}; before, {}", words::rate(new), percent(old.rate())) } else { String::new() };
        terminal.say_styled(
            style,
            lead,
            format!("{}    {rates}", words::title(&effect.variant.encounter.expectations[pairing.indices.1])),
        );
    }
    let rows = effect.contrast.measures.iter().filter_map(|pairing| {
        let means =
            [&effect.before.measures[pairing.indices.0].1.mean, &effect.after.measures[pairing.indices.1].1.mean];
        let [old, new] = means.map(|mean: &Mean| mean.value().map_or("none".to_owned(), rounded));
        let presence = pairing
            .presence
            .is_beyond_noise()
            .then(|| format!("runs with a value: {} → {}", means[0].count, means[1].count));
        let notes: Vec<_> = words::change(&pairing.difference, 1.0).into_iter().chain(presence).collect();
        (!notes.is_empty())
            .then(|| vec![pairing.name.clone(), format!("{old} → {new}"), format!("({})", notes.join("; "))])
    });
    words::columns(rows.collect(), Align::Left).iter().for_each(|line| terminal.say(format!("=     {line}")));
}

fn field_json(field: &ChangedField) -> Value {
    let at = field.set_at.as_ref();
    let before = if let [Former::Written(value)] = &field.before[..] { Some(value) } else { None };
    json!({"path": field.path, "before": before, "after": field.after, "file": at.map(Location::file), "line": at.map(Location::line)})
}

fn effect_json((file, effect): &(PathBuf, Effect)) -> Value {
    let turned = |passes_now| {
        effect.turned(passes_now).map(|(_, new)| effect.after.expectations[new].name.as_str()).collect::<Value>()
    };
    let moved = effect
        .contrast
        .measures
        .iter()
        .filter(|pairing| pairing.difference.is_beyond_noise() || pairing.presence.is_beyond_noise());
    json!({
        "scenario": file.to_string_lossy(),
        "variant": effect.variant.name,
        "divergence": effect.divergences.first().map(|first| json::divergence(first, "before,")),
        "broke": turned(false),
        "mended": turned(true),
        "moved": moved.map(|pairing| pairing.name.as_str()).collect::<Value>(),
        "before": json::summary(&effect.before),
        "after": json::summary(&effect.after),
    })
}
