//! `aggro tune` without `--vary`.

use std::collections::BTreeSet;

use aggro_data::{Code, Decimal, Diagnostic, Location};
use aggro_runner::play::Verdict;
use aggro_runner::printable::listed;
use aggro_runner::study::tune::suggest::{Change, Suggestions};
use aggro_runner::study::tune::{Point, Saved};
use maud::html;
use serde_json::{Value, json};

use super::{caveats, left_out, near_the_edge, saved, verdicts};
use crate::html::figures::verdicts::headline;
use crate::html::played::Played;
use crate::json;
use crate::output::{Forms, Output, Status};
use crate::page::{Report, Section};
use crate::words::{self, Align, percent, plural};

const FIRST: &str = "the first of these";

pub fn present(found: &Suggestions, saved: Option<&Saved>, forms: Forms) -> Output {
    let (is_passing, changes) = (found.present.passed(), &found.changes);
    let mut output = Output::new(forms).with_status(Status::of(is_passing || !changes.is_empty()));
    let (opening, rows, closing) = (
        opening(found),
        changes.iter().map(|it| row(found, it).to_vec()).collect::<Vec<_>>(),
        closing(found, "choose among them with --among"),
    );
    output.say(&opening);
    if !rows.is_empty() {
        output.say("");
    }
    words::columns(rows.clone(), Align::Left).iter().for_each(|line| output.say(format!("  {line}")));
    closing.iter().for_each(|sentence| output.say(sentence));
    output.place(&found.placement, "search", || report_of(found, &opening, &rows, &closing));
    output.report(caveats(&found.variants, &found.present));
    output.report(warnings_of_changes(found));
    saved::say(saved, &mut output);
    let [fixes, risks] = if is_passing { [&[][..], changes] } else { [changes, &[][..]] };
    output.field("present", || json::verdicts_only(json::played(&found.variants[0], found.present.summary())));
    output.field("fixes", || fixes.iter().map(change_json).collect());
    output.field("risks", || risks.iter().map(change_json).collect());
    output.field("nearest", || found.nearest.as_ref().map(change_json).into());
    output.field("left_out", || left_out::json(&found.left_out));
    output
}

pub(crate) fn warnings_of_changes(found: &Suggestions) -> Vec<Diagnostic> {
    let brought = found.changes.iter().flat_map(|fix| {
        let naming_it =
            |it: Diagnostic| Diagnostic { message: format!("with `{}`, {}", fix.setting(), it.message), ..it };
        side_effects(found, fix).into_iter().map(naming_it)
    });
    let unsafe_ones =
        found.changes.iter().filter(|it| !it.is_safe).map(|it| near_the_edge(&format!("`{}`", it.setting())));
    let of_variants = left_out::warnings(&found.left_out, "the first fix");
    brought.chain(unsafe_ones).chain(of_variants).collect()
}

/// A fix may meet the expectations by spoiling the fight, as a table with room for only the tank does. This gives the
/// first warning of each kind that it brings, beyond those that the scenario has already. A risk has none.
fn side_effects(found: &Suggestions, fix: &Change) -> Vec<Diagnostic> {
    if found.present.passed() {
        return Vec::new();
    }
    let known = caveats(&found.variants, &found.present);
    // Other messages hold times and counts, which any fix changes.
    let is_alike = |one: &Diagnostic, other: &Diagnostic| {
        one.code == other.code && (one.code != Code::NeverHappened || one.message == other.message)
    };
    let (mut warnings, mut codes) = (caveats(&fix.variants, &fix.point), BTreeSet::from([Code::Rounded.name()]));
    warnings.retain(|warning| !known.iter().any(|it| is_alike(it, warning)) && codes.insert(warning.code.name()));
    warnings
}

/// The expectations that fail at a point, each with its name, and its variant's too if several were searched.
fn failures<'a>(found: &Suggestions, point: &'a Point) -> Vec<(String, &'a Verdict)> {
    let variants = found.goal.variants.iter().zip(&point.summaries);
    let verdicts = variants.flat_map(|(variant, summary)| summary.expectations.iter().map(move |it| (variant, it)));
    let named = |(variant, verdict): (&String, &'a Verdict)| match found.goal.variants.len() {
        1 => (verdict.name.clone(), verdict),
        _ => (format!("{} in {variant}", verdict.name), verdict),
    };
    verdicts.filter(|(_, verdict)| !verdict.passed()).map(named).collect()
}

pub(crate) fn opening(found: &Suggestions) -> String {
    let fault = |(name, verdict): &(String, &Verdict)| match verdict.has_rate_to_tell() {
        true => format!("{name} holds in {} of runs and needs {}. ", percent(verdict.rate()), words::needs(verdict)),
        false => format!("{name} fails. "),
    };
    let faults: String = failures(found, &found.present).iter().map(fault).collect();
    match (faults.is_empty(), found.changes.is_empty()) {
        (true, true) => "Every expectation is met, and no single change that was tried breaks one.".to_owned(),
        (true, false) => "Every expectation is met. Any one of these would break one:".to_owned(),
        (false, true) => format!("{faults}No single change that was tried meets every expectation."),
        (false, false) => format!("{faults}Any one of these meets every expectation:"),
    }
}

/// The path, its value, the new one, where it is set, and a remark.
pub(crate) fn row(found: &Suggestions, change @ Change { knob, after, point, is_safe, .. }: &Change) -> [String; 5] {
    let broken: Vec<_> = failures(found, point).into_iter().map(|(name, _)| name).collect();
    let standing = match is_safe {
        true if broken.is_empty() => None,
        true => Some(format!("breaks {}", broken.join(", "))),
        false => Some("only just".to_owned()),
    };
    let drawbacks = side_effects(found, change).into_iter().map(|warning| match warning.code {
        Code::NeverHappened => format!("but {}", warning.message),
        code => format!("but see the warning {}", code.name()),
    });
    let remark = Vec::from_iter(standing.into_iter().chain(drawbacks)).join("; ");
    let place = knob.set_at.as_ref().map_or("default".to_owned(), Location::to_string);
    [knob.path.clone(), knob.value.to_string(), format!("→ {after}"), place, remark]
}

/// `how_to_try_others` ends the sentence about the numbers that are not listed.
pub(crate) fn closing(found: &Suggestions, how_to_try_others: &str) -> Vec<String> {
    let (is_passing, mut sentences) = (found.present.passed(), Vec::new());
    let further = found.knobs - found.without_value - found.changes.len();
    if further > 0 {
        sentences.push(format!(
            "{} may do so too, with a larger change; {how_to_try_others}.",
            plural(further as u64, "other number")
        ));
    }
    if let zeros @ [_, ..] = &found.unlisted_zeros[..] {
        sentences.push(format!("Any change from 0 counts as large. That left out {}.", listed(zeros, zeros.len())));
    }
    let nearest = found.nearest.as_ref().map(|Change { knob, after, point, .. }| {
        let worst = point.verdicts().max_by(|one, other| one.shortfall().total_cmp(&other.shortfall()));
        let rate = worst.filter(|it| it.runs > 1).map(|it| format!("{} ", percent(it.rate()))).unwrap_or_default();
        format!("; the nearest: {} ({rate}at {after})", knob.path)
    });
    let these = match (found.without_value, found.changes.is_empty()) {
        (1, true) => "the one number".to_owned(),
        (1, false) => "the one other number".to_owned(),
        (count, true) => format!("the {count} numbers"),
        (count, false) => format!("the {count} other numbers"),
    };
    if found.without_value > 0 {
        let verb = if is_passing { "broke one" } else { "was enough" };
        sentences.push(format!("No value of {these} {verb} alone{}.", nearest.unwrap_or_default()));
    }
    sentences.extend(left_out::sentence(found.goal, &found.left_out, FIRST));
    sentences
}

fn report_of(found: &Suggestions, opening: &str, rows: &[Vec<String>], closing: &[String]) -> Report {
    let changes = html! {
        ul.changes {
            @for row in rows {
                li { code { (row[0]) } " " span { (row[1]) " " strong { (row[2]) } } " " span.place { (row[3]) } " " span.caution { (row[4]) } }
            }
        }
        @for sentence in closing { p { (sentence) } }
    };
    Report {
        title: format!("Tuning of {}", found.goal.space.file.display()),
        about: found.variants[0].about.clone(),
        played: Played::of(&found.variants).markup(),
        answer: html! { (headline(&found.present.summaries)) p { (opening) } },
        sections: vec![
            Section::new(if found.present.passed() { "Risks" } else { "Fixes" }, changes),
            Section::new("As it stands", verdicts(&found.variants, &found.present)),
        ],
    }
}

fn change_json(change @ Change { knob, after, point, is_safe, .. }: &Change) -> Value {
    let number = |value: &Decimal| value.to_string().parse::<Value>().unwrap_or_default();
    let failed: Value =
        point.verdicts().filter(|verdict| !verdict.passed()).map(|verdict| verdict.name.as_str()).collect();
    let at = knob.set_at.as_ref();
    json!({
        "path": knob.path, "before": number(&knob.value), "after": number(after), "set": change.setting(),
        "file": at.map(Location::file), "line": at.map(Location::line), "safe": *is_safe && point.passed(), "fails": failed,
    })
}
