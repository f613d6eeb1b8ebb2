//! `aggro tune`.

use std::path::Path;

use aggro_runner::halt::Halt;
use aggro_runner::play::Summary;
use aggro_runner::study::space::Space;
use aggro_runner::study::tune::Tuning;
use maud::html;
use serde_json::json;

use crate::html::{figures, page};
use crate::json;
use crate::output::{Forms, Output, Status};
use crate::words::{self, plural};

/// `out` is the folder for the page.
pub fn present(tuning: &Tuning, out: &Path, forms: Forms) -> Result<Output, Halt> {
    let (space, closest) = (tuning.space, tuning.closest.map(|index| &tuning.tried[index]));
    let (sentences, summary) = match &tuning.answer {
        Some((values, confirmation)) => (answer(space, tuning, values, confirmation), Some(confirmation)),
        None => (no_answer(space, tuning), closest.map(|point| &point.summary)),
    };
    let settings = tuning.answer.as_ref().map(|(values, _)| settings(space, values));
    let flags = settings.as_ref().map(|all| words::quoted(all.iter().flat_map(|setting| ["--set", setting])));

    let mut output = Output::new(forms);
    output.report(words::warnings(&space.warnings));
    output.say(effort(tuning));
    if forms.page {
        output.attach_page(out, page_of(tuning, &sentences, flags.as_deref())?);
    }
    output.say("");
    sentences.iter().for_each(|sentence| output.say(sentence));
    summary.iter().for_each(|summary| say_rates(summary, &mut output));
    // Scripts take the last line for the answer.
    if let Some(flags) = flags {
        output.say("");
        output.say(flags);
    }

    let point = |values: &[String], summary| json::extend(json!({"values": values}), json::summary(summary));
    let range =
        |(low, high): &(String, String)| json!({"low": low.parse::<f64>().ok(), "high": high.parse::<f64>().ok()});
    output.field("paths", || space.axes.iter().map(|axis| axis.path.as_str()).collect());
    output.field("ranges", || tuning.ranges.iter().map(range).collect());
    output.field("set", || settings.into());
    output.field("answer", || tuning.answer.as_ref().map(|(values, summary)| point(values, summary)).into());
    let closest = closest.filter(|_| tuning.answer.is_none());
    output.field("closest", || closest.map(|closest| point(&closest.values, &closest.summary)).into());
    Ok(output.with_status(Status::of(tuning.answer.is_some())))
}

/// How much was tried, and what the search could have missed.
fn effort(tuning: &Tuning) -> String {
    let tried = plural(tuning.tried.len() as u64, if tuning.space.axes.len() == 1 { "value" } else { "combination" });
    let gap = tuning.widest_gap.as_ref().map(|gap| format!(" A range or a hole narrower than {gap} could be missed."));
    format!("Tried {tried} in {}.{}", plural(tuning.runs_played, "run"), gap.unwrap_or_default())
}

/// `flags` are those that set the answer.
fn page_of(tuning: &Tuning, sentences: &[String], flags: Option<&str>) -> Result<String, Halt> {
    let title = format!("Tuning of {}", tuning.space.file.display());
    let lead = html! {
        @if let Some(flags) = flags { p.lead { code.paste { (flags) } } }
        p { (effort(tuning)) }
        @for sentence in sentences { p { (sentence) } }
    };
    let closest = tuning.tried.get(tuning.closest.unwrap_or(0)).map(|point| &point.values);
    let Some(values) = tuning.answer.as_ref().map(|(values, _)| values).or(closest) else {
        return Ok(page(&title, None, lead));
    };
    let shown = tuning.space.at(values)?;
    Ok(page(&title, shown.about.as_deref(), figures::tune::section(tuning, &shown.encounter, lead)))
}

fn settings(space: &Space, values: &[String]) -> Vec<String> {
    space.axes.iter().zip(values).map(|(axis, value)| format!("{}={value}", axis.path)).collect()
}

fn answer(space: &Space, tuning: &Tuning, values: &[String], confirmation: &Summary) -> Vec<String> {
    let mut sentences = Vec::new();
    let best = if confirmation.sightings > 0 { "best fit to the recording" } else { "nearest that passes" };
    if !tuning.ranges.is_empty() && !confirmation.expectations.is_empty() {
        let ranges = tuning
            .ranges
            .iter()
            .map(|(low, high)| if low == high { format!("at {low}") } else { format!("from {low} to {high}") });
        sentences.push(format!(
            "Every expectation is met with {} {}.",
            space.axes[0].path,
            ranges.collect::<Vec<_>>().join(", and ")
        ));
    }
    for ((axis, value), present) in space.axes.iter().zip(values).zip(&tuning.present) {
        sentences.push(match present {
            Some(present) if present == value => format!("{} can stay at {value}.", axis.path),
            Some(present) => format!("{} is {present} now; the {best} is {value}.", axis.path),
            None => format!("{} passes at {value}.", axis.path),
        });
    }
    sentences.push(format!("Confirmed on {} that the search had not used:", plural(confirmation.runs, "run")));
    sentences
}

fn no_answer(space: &Space, tuning: &Tuning) -> Vec<String> {
    let mut sentences = vec!["Nothing that was tried meets every expectation.".to_owned()];
    let Some(closest) = tuning.closest.map(|index| &tuning.tried[index]) else { return sentences };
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
