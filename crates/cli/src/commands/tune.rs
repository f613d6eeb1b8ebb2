//! `aggro tune`.

use aggro_runner::internal::batch::Summary;
use aggro_runner::internal::space::Space;
use aggro_runner::internal::tune::{self, Tuning};
use serde_json::json;

use crate::terminal::{Finished, Status, Terminal, ok_or_fail};
use crate::words::{self, plural};
use crate::{arguments, json, progress, report};

pub(crate) fn tune(arguments: &arguments::Search, terminal: &mut Terminal) -> Finished {
    let Some(space) = super::open_space(arguments, terminal)? else { return Ok(Status::Error) };
    let bar = progress::bar(None);
    let tuning = tune::tune(&space, &|runs| bar.inc(runs))?;
    drop(bar);

    let gap = tuning
        .widest_gap
        .as_ref()
        .map(|gap| format!(" A range or a hole narrower than {gap} could be missed."))
        .unwrap_or_default();
    let (tried, runs) = (tuning.tried.len() as u64, plural(tuning.runs_played, "run"));
    let effort =
        format!("Tried {} in {runs}.{gap}", plural(tried, if space.axes.len() == 1 { "value" } else { "combination" }));
    let (sentences, summary) = match &tuning.answer {
        Some((values, confirmation)) => (answer(&space, &tuning, values, confirmation), Some(confirmation)),
        None => (no_answer(&space, &tuning), tuning.closest.map(|index| &tuning.tried[index].summary)),
    };
    let flags = tuning
        .answer
        .as_ref()
        .map(|(values, _)| words::quoted(settings(&space, values).iter().flat_map(|setting| ["--set", setting])));
    terminal.say(&effort);
    if arguments.output.report {
        let sentences = [vec![effort], sentences.clone()].concat();
        let page = report::of_tuning(&arguments.file, &space, &tuning, &sentences, flags.as_deref())?;
        report::write(&page, &arguments.output.folder(&arguments.file), terminal)?;
    }
    terminal.say("");
    sentences.iter().for_each(|sentence| terminal.say(sentence));
    summary.iter().for_each(|summary| say_rates(summary, terminal));
    if let Some(flags) = flags {
        terminal.say("");
        terminal.say(flags);
    }

    let point = |values: &[String], summary| json::extend(json!({"values": values}), json::summary(summary));
    terminal.field("paths", || space.axes.iter().map(|axis| axis.path.as_str()).collect());
    terminal.field("ranges", || {
        tuning
            .ranges
            .iter()
            .map(|(low, high)| json!({"low": low.parse::<f64>().ok(), "high": high.parse::<f64>().ok()}))
            .collect()
    });
    terminal.field("set", || tuning.answer.as_ref().map(|(values, _)| settings(&space, values)).into());
    terminal.field("answer", || tuning.answer.as_ref().map(|(values, summary)| point(values, summary)).into());
    let closest = tuning.closest.filter(|_| tuning.answer.is_none()).map(|index| &tuning.tried[index]);
    terminal.field("closest", || closest.map(|closest| point(&closest.values, &closest.summary)).into());
    Ok(Status::of(tuning.answer.is_some()))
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

fn say_rates(summary: &Summary, terminal: &mut Terminal) {
    words::playback::agreement(summary).into_iter().for_each(|line| terminal.say(format!("      {line}")));
    for verdict in &summary.expectations {
        let (style, lead) = ok_or_fail(verdict.passed());
        let doubt = if verdict.is_in_doubt() { "; this is near the edge" } else { "" };
        terminal.say_styled(style, lead, format!("{}    {}{doubt}", verdict.name, words::rate(verdict)));
    }
}
