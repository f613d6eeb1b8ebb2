//! `aggro tune`.

use aggro_data::{Code, Diagnostic};
use aggro_runner::play::Summary;
use aggro_runner::printable::listed;
use aggro_runner::study::space::Space;
use aggro_runner::study::tune::{Answer, LeftOut, Point, Tuning};
use maud::html;
use serde_json::{Value, json};

use crate::html::figures;
use crate::json;
use crate::output::{Forms, Output, Page, Status};
use crate::words::caveats::Caveats;
use crate::words::{self, plural};

pub fn present(tuning: &Tuning, forms: Forms) -> Output {
    let (space, closest) = (tuning.space, tuning.closest.map(|index| &tuning.tried[index]));
    let (sentences, shown) = match &tuning.answer {
        Some(found) => (answer(tuning, found), Some(&found.point)),
        None => (no_answer(space, closest), closest),
    };
    let settings = tuning.answer.as_ref().map(|answer| settings(space, &answer.point.values));
    let flags = settings.as_ref().map(|all| words::quoted(all.iter().flat_map(|setting| ["--set", setting])));
    let (played, left_out) = (tuning.variant.as_ref().zip(shown), left_out(tuning));

    let mut output = Output::new(forms);
    output.say(effort(tuning));
    output.place(&tuning.placement, "search", || page(tuning, &sentences, left_out.as_deref(), flags.as_deref()));
    output.say("");
    sentences.iter().for_each(|sentence| output.say(sentence));
    shown.iter().for_each(|point| say_rates(&point.summary, &mut output));
    left_out.iter().for_each(|sentence| output.say(sentence));
    output.report(played.into_iter().flat_map(|(variant, point)| Caveats::of_variant(variant, &point.summary)));
    output.report(warnings(tuning));
    // Scripts take the last line for the answer.
    if let Some(flags) = flags {
        output.say("");
        output.say(flags);
    }

    let with_values = |point: &Point, summary| json::extend(json!({"values": point.values}), summary);
    let shown = || played.map(|(variant, point)| with_values(point, json::played(variant, &point.summary)));
    let range =
        |(low, high): &(String, String)| json!({"low": low.parse::<f64>().ok(), "high": high.parse::<f64>().ok()});
    let answer = tuning.answer.as_ref();
    output.field("paths", || space.axes.iter().map(|axis| axis.path.as_str()).collect());
    output.field("ranges", || tuning.ranges.iter().map(range).collect());
    output.field("set", || settings.into());
    output.field("answer", || shown().filter(|_| answer.is_some()).into());
    output.field("closest", || shown().filter(|_| answer.is_none()).into());
    output.field("edge", || answer.map(|Answer { edge, .. }| with_values(edge, json::summary(&edge.summary))).into());
    output.field("safe", || answer.map(|answer| answer.is_safe).into());
    output.field("left_out", || tuning.left_out.iter().map(left_out_json).collect());
    output.with_status(Status::of(answer.is_some()))
}

/// How much was tried, and what the search could have missed.
fn effort(tuning: &Tuning) -> String {
    let tried = plural(tuning.tried.len() as u64, if tuning.space.axes.len() == 1 { "value" } else { "combination" });
    let gap = tuning.widest_gap.as_ref().map(|gap| format!(" A range or a hole narrower than {gap} could be missed."));
    format!("Tried {tried} in {}.{}", plural(tuning.runs_played, "run"), gap.unwrap_or_default())
}

/// `flags` are those that set the answer.
fn page(tuning: &Tuning, sentences: &[String], left_out: Option<&str>, flags: Option<&str>) -> Page {
    let lead = html! {
        @if let Some(flags) = flags { p.lead { code.paste { (flags) } } }
        p { (effort(tuning)) }
        @if let Some(sentence) = left_out { p { (sentence) } }
        @for sentence in sentences { p { (sentence) } }
    };
    Page {
        title: format!("Tuning of {}", tuning.space.file.display()),
        about: tuning.variant.as_ref().and_then(|variant| variant.about.clone()),
        body: match &tuning.variant {
            Some(variant) => figures::tune::section(tuning, &variant.encounter, lead),
            None => lead,
        },
    }
}

fn settings(space: &Space, values: &[String]) -> Vec<String> {
    space.axes.iter().zip(values).map(|(axis, value)| format!("{}={value}", axis.path)).collect()
}

fn answer(tuning: &Tuning, Answer { point, edge, .. }: &Answer) -> Vec<String> {
    let (axes, mut sentences) = (&tuning.space.axes, Vec::new());
    if !tuning.ranges.is_empty() && !point.summary.expectations.is_empty() {
        let range =
            |(low, high): &(_, _)| if low == high { format!("at {low}") } else { format!("from {low} to {high}") };
        let ranges: Vec<_> = tuning.ranges.iter().map(range).collect();
        sentences.push(format!("Every expectation is met with {} {}.", axes[0].path, ranges.join(", and ")));
    }
    let has_margin = point.values != edge.values;
    let best = if point.summary.sightings > 0 { "best fit to the recording" } else { "nearest that passes" };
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
            if let [only] = &edge.values[..] { only.clone() } else { settings(tuning.space, &edge.values).join(", ") };
        sentences.push(format!("The {best} is {edge}, but that is the bare edge, and may well fail on other dice."));
    }
    sentences.push(format!("Confirmed on {} that the search had not used:", plural(point.summary.runs, "run")));
    sentences
}

fn no_answer(space: &Space, closest: Option<&Point>) -> Vec<String> {
    let mut sentences = vec!["Nothing that was tried meets every expectation.".to_owned()];
    let Some(closest) = closest else { return sentences };
    let luck = if closest.summary.passed() { ", which passed on these runs but not on fresh ones" } else { "" };
    sentences.push(format!("The closest was {}{luck}:", settings(space, &closest.values).join(", ")));
    sentences
}

fn say_rates(summary: &Summary, output: &mut Output) {
    words::playback::agreement(summary).into_iter().for_each(|line| output.say(format!("      {line}")));
    for verdict in &summary.expectations {
        let doubt = if verdict.is_in_doubt() { "; this is near the edge" } else { "" };
        output.say_verdict(verdict.passed(), format!("{}    {}{doubt}", verdict.name, words::rate(verdict)));
    }
}

/// Whether a variant passes with the answer; `None` if there is no answer.
fn passes(variant: &LeftOut) -> Option<bool> {
    variant.with_answer.as_ref().map(|played| played.as_ref().is_ok_and(Summary::passed))
}

fn left_out(Tuning { space, left_out, .. }: &Tuning) -> Option<String> {
    let names = |wanted: Option<bool>| {
        let names: Vec<_> = left_out.iter().filter(|it| passes(it) == wanted).map(|it| &it.name).collect();
        (!names.is_empty()).then(|| listed(&names, names.len()))
    };
    let parts = [
        names(None).map(|names| format!(" It left out {names}.")),
        names(Some(true)).map(|names| format!(" The answer passes in {names} too.")),
        names(Some(false)).map(|names| format!(" The answer fails in {names}.")),
    ];
    let parts: String = parts.into_iter().flatten().collect();
    (!parts.is_empty()).then(|| format!("The search played only the variant {}.{parts}", space.variant))
}

fn left_out_json(variant: &LeftOut) -> Value {
    json!({"name": variant.name, "passed": passes(variant)})
}

fn warnings(tuning: &Tuning) -> impl Iterator<Item = Diagnostic> {
    let near_the_edge = tuning.answer.as_ref().filter(|answer| !answer.is_safe).map(|_| {
        let message = "the answer is at the edge: nothing that was tried would pass on other dice 19 times in 20";
        Diagnostic::warning(Code::NearTheEdge, None, message)
            .help("search a wider range, raise `runs`, or ease `in_runs`")
    });
    let failure = |LeftOut { name, with_answer }: &LeftOut| {
        let cause = match with_answer.as_ref()? {
            Ok(summary) if summary.passed() => return None,
            Ok(summary) => {
                let failed = summary.expectations.iter().filter(|verdict| !verdict.passed());
                let failed: Vec<_> = failed.map(|verdict| format!("`{}`", verdict.name)).collect();
                format!("fails {}", listed(&failed, failed.len()))
            }
            Err(halt) => format!("cannot be played: {}", words::halt(halt).first()?.message),
        };
        let warning =
            Diagnostic::warning(Code::FailsVariant, None, format!("with the answer, the variant {name} {cause}"));
        Some(warning.help(format!("to search that variant, add --variant {name}")))
    };
    near_the_edge.into_iter().chain(tuning.left_out.iter().filter_map(failure))
}
