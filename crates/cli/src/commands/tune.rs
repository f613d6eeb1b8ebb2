//! `aggro tune`.

use aggro_runner::internal::batch::Summary;
use aggro_runner::internal::space::Space;
use aggro_runner::internal::tune::{self, Tuning};
use serde_json::json;

use crate::terminal::{BAD, Finished, GOOD, Status, Terminal};
use crate::words::{self, plural};
use crate::{arguments, json, progress};

pub fn tune(arguments: &arguments::Search, terminal: &mut Terminal) -> Finished {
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
    terminal.say(format!(
        "Tried {} in {runs}.{gap}",
        plural(tried, if space.axes.len() == 1 { "value" } else { "combination" })
    ));
    terminal.say("");
    match &tuning.answer {
        Some((values, confirmation)) => say_answer(&space, &tuning, values, confirmation, terminal),
        None => say_closest(&space, &tuning, terminal),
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

fn say_answer(space: &Space, tuning: &Tuning, values: &[String], confirmation: &Summary, terminal: &mut Terminal) {
    if !tuning.ranges.is_empty() {
        let ranges = tuning
            .ranges
            .iter()
            .map(|(low, high)| if low == high { format!("at {low}") } else { format!("from {low} to {high}") });
        terminal.say(format!(
            "Every expectation is met with {} {}.",
            space.axes[0].path,
            ranges.collect::<Vec<_>>().join(", and ")
        ));
    }
    for ((axis, value), present) in space.axes.iter().zip(values).zip(&tuning.present) {
        terminal.say(match present {
            Some(present) if present == value => format!("{} can stay at {value}.", axis.path),
            Some(present) => format!("{} is {present} now; the nearest that passes is {value}.", axis.path),
            None => format!("{} passes at {value}.", axis.path),
        });
    }
    terminal.say(format!("Confirmed on {} that the search had not used:", plural(confirmation.runs, "run")));
    say_rates(confirmation, terminal);
    terminal.say("");
    terminal.say(words::quoted(settings(space, values).iter().flat_map(|setting| ["--set", setting])));
}

fn say_closest(space: &Space, tuning: &Tuning, terminal: &mut Terminal) {
    terminal.say("Nothing that was tried meets every expectation.");
    let Some(closest) = tuning.closest.map(|index| &tuning.tried[index]) else { return };
    let luck = if closest.summary.passed() { ", which passed on these runs but not on fresh ones" } else { "" };
    terminal.say(format!("The closest was {}{luck}:", settings(space, &closest.values).join(", ")));
    say_rates(&closest.summary, terminal);
}

fn say_rates(summary: &Summary, terminal: &mut Terminal) {
    for verdict in &summary.expectations {
        let (style, lead) = if verdict.passed() { (GOOD, "ok    ") } else { (BAD, "FAIL  ") };
        let doubt = if verdict.is_in_doubt() { "; this is near the edge" } else { "" };
        terminal.say_styled(style, lead, format!("{}    {}{doubt}", verdict.name, words::rate(verdict)));
    }
}
