//! `aggro tune --vary`.

use aggro_runner::store::outline::Legend;
use aggro_runner::study::space::Space;
use aggro_runner::study::tune::{Answer, Point, Saved, Tuning};
use maud::html;
use serde_json::{Value, json};

use super::{caveats, left_out, near_the_edge, saved, verdicts};
use crate::html::figures;
use crate::html::figures::verdicts::mark;
use crate::html::played::Played;
use crate::json;
use crate::output::{Forms, Output, Status, Tone};
use crate::page::{Report, Section};
use crate::words::{self, plural};

const ANSWER: &str = "the answer";

pub fn present(tuning: &Tuning, saved: Option<&Saved>, forms: Forms) -> Output {
    let (space, answer) = (&tuning.goal.space, tuning.answer.as_ref());
    let closest = tuning.closest.map(|index| &tuning.tried[index]);
    let (sentences, shown) = match answer {
        Some(found) => (answer_in_words(tuning, found), Some(&found.point)),
        None => (no_answer(space, closest), closest),
    };
    let settings = tuning.settings();
    let flags = settings.as_ref().map(|all| words::quoted(all.iter().flat_map(|setting| ["--set", setting])));
    let left_out = left_out::sentence(tuning.goal, &tuning.left_out, ANSWER);

    let mut output = Output::new(forms).with_status(Status::of(answer.is_some()));
    output.say(effort(tuning));
    output.place(&tuning.placement, "search", || {
        report_of(tuning, shown, &sentences, left_out.as_deref(), flags.as_deref())
    });
    output.say("");
    sentences.iter().for_each(|sentence| output.say(sentence));
    shown.iter().for_each(|point| say_rates(&tuning.goal.variants, point, &mut output));
    left_out.iter().for_each(|sentence| output.say(sentence));
    output.report(shown.into_iter().flat_map(|point| caveats(&tuning.variants, point)));
    output.report(answer.filter(|answer| !answer.is_safe).map(|_| near_the_edge(ANSWER)));
    output.report(left_out::warnings(&tuning.left_out, ANSWER));
    saved::say(saved, &mut output);
    // Scripts take the last line for the answer.
    if let Some(flags) = flags {
        output.say("");
        output.say(flags);
    }

    let range =
        |(low, high): &(String, String)| json!({"low": low.parse::<f64>().ok(), "high": high.parse::<f64>().ok()});
    let edge = |Answer { edge, .. }: &Answer| {
        json::extend(json!({"values": edge.values}), json::verdicts_only(json::summary(edge.summary())))
    };
    output.field("paths", || space.axes.iter().map(|axis| axis.path.as_str()).collect());
    output.field("ranges", || tuning.ranges.iter().map(range).collect());
    output.field("set", || settings.into());
    output.field("answer", || shown.filter(|_| answer.is_some()).map(|point| point_json(tuning, point)).into());
    output.field("closest", || shown.filter(|_| answer.is_none()).map(|point| point_json(tuning, point)).into());
    output.field("edge", || answer.map(edge).into());
    output.field("safe", || answer.map(|answer| answer.is_safe).into());
    output.field("left_out", || left_out::json(&tuning.left_out));
    output
}

/// For the point at which the tuning's `variants` were loaded.
fn point_json(tuning: &Tuning, point: &Point) -> Value {
    let mut document =
        json::extend(json!({"values": point.values}), json::played(&tuning.variants[0], point.summary()));
    if let Some(measured) = &tuning.measured {
        document["measures"] = json::summary(measured)["measures"].take();
        document["measured_runs"] = measured.runs.into();
    }
    let variants = tuning.variants.iter().zip(&point.summaries);
    document["variants"] =
        variants.map(|(variant, summary)| json::verdicts_only(json::variant(variant, summary))).collect();
    document
}

/// How much was tried, and what the search could have missed.
fn effort(tuning: &Tuning) -> String {
    let tried =
        plural(tuning.tried.len() as u64, if tuning.goal.space.axes.len() == 1 { "value" } else { "combination" });
    let gap = tuning.widest_gap.as_ref().map(|gap| format!(" A range or a hole narrower than {gap} could be missed."));
    format!("Tried {tried} in {}.{}", plural(tuning.runs_played, "run"), gap.unwrap_or_default())
}

/// `shown` is the answer or else the closest point, and `flags` are those that set the answer.
fn report_of(
    tuning: &Tuning,
    shown: Option<&Point>,
    sentences: &[String],
    left_out: Option<&str>,
    flags: Option<&str>,
) -> Report {
    let space = &tuning.goal.space;
    let as_it_stands = space.at(&[]).ok();
    let played = Played::of(as_it_stands.iter().chain(&tuning.variants)).with("--vary", &space.axes).markup();
    let (lead, remarks) = sentences.split_at(sentences.len() - usize::from(shown.is_some()));
    let is_near_the_edge = shown.is_some_and(|point| point.verdicts().any(|verdict| verdict.is_in_doubt()));
    let answer = html! {
        (mark(flags.is_some(), if flags.is_some() { "Found" } else { "Not found" }))
        @if let Some(flags) = flags { " " code.paste { (flags) } }
        @for sentence in lead.iter().map(String::as_str).chain(left_out) { p { (sentence) } }
        @if is_near_the_edge { p.caution { "This is near the edge: a rate's interval straddles what is needed." } }
        p.note { (effort(tuning)) }
    };
    let at_the_point = html! {
        @for sentence in remarks { p { (sentence) } }
        @if let Some(point) = shown { (verdicts(&tuning.variants, point)) }
    };
    let mut sections =
        vec![Section::new(if flags.is_some() { "At the answer" } else { "At the closest" }, at_the_point)];
    sections.extend(figures::tune::tried(tuning, &Legend::of_all(tuning.variants.iter().map(|it| &it.encounter))));
    let about = as_it_stands.and_then(|variant| variant.about);
    Report { title: format!("Tuning of {}", space.file.display()), about, played, answer, sections }
}

fn answer_in_words(tuning: &Tuning, Answer { point, edge, .. }: &Answer) -> Vec<String> {
    let (axes, mut sentences) = (&tuning.goal.space.axes, Vec::new());
    if !tuning.ranges.is_empty() && point.verdicts().next().is_some() {
        let range =
            |(low, high): &(_, _)| if low == high { format!("at {low}") } else { format!("from {low} to {high}") };
        let ranges: Vec<_> = tuning.ranges.iter().map(range).collect();
        sentences.push(format!("Every expectation is met with {} {}.", axes[0].path, ranges.join(", and ")));
    }
    let has_margin = point.values != edge.values;
    let best = if point.summary().sightings > 0 { "best fit to the recording" } else { "nearest that passes" };
    for ((axis, value), present) in axes.iter().zip(&point.values).zip(&tuning.present) {
        sentences.push(match present {
            Some(present) if present == value => format!("{} can stay at {value}.", axis.path),
            Some(present) if has_margin => format!("{} is {present} now; use {value}.", axis.path),
            Some(present) => format!("{} is {present} now; the {best} is {value}.", axis.path),
            None => format!("{} passes at {value}.", axis.path),
        });
    }
    if has_margin {
        let edge =
            if let [only] = &edge.values[..] { only.clone() } else { tuning.goal.space.spell(&edge.values).join(", ") };
        sentences.push(format!("The {best} is {edge}, but that is the bare edge, and may well fail on other dice."));
    }
    sentences.push(format!("Confirmed on {} that the search had not used:", plural(point.summary().runs, "run")));
    sentences
}

fn no_answer(space: &Space, closest: Option<&Point>) -> Vec<String> {
    let mut sentences = vec!["Nothing that was tried meets every expectation.".to_owned()];
    let Some(closest) = closest else { return sentences };
    let luck = if closest.passed() { ", which passed on these runs but not on fresh ones" } else { "" };
    sentences.push(format!("The closest was {}{luck}:", space.spell(&closest.values).join(", ")));
    sentences
}

fn say_rates(variants: &[String], point: &Point, output: &mut Output) {
    for (name, summary) in variants.iter().zip(&point.summaries) {
        if variants.len() > 1 {
            output.say_with_lead(Tone::Heading, &format!("  {name}:"), "");
        }
        words::playback::agreement(summary).into_iter().for_each(|line| output.say(format!("      {line}")));
        for verdict in &summary.expectations {
            let doubt = if verdict.is_in_doubt() { "; this is near the edge" } else { "" };
            output.say_verdict(verdict.passed(), format!("{}    {}{doubt}", verdict.name, words::rate(verdict)));
        }
    }
}
