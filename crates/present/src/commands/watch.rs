//! `aggro run --watch`.

use aggro_runner::study::changes::{Changes, MeanChange, VariantChanges};

use crate::output::{Output, Tone};
use crate::words;

/// What has changed since the last run.
pub fn present(variants: &[VariantChanges]) -> Output {
    let mut details = Output::default();
    for VariantChanges { name, changes } in variants {
        let prefix = if variants.len() > 1 { format!("{name}: ") } else { String::new() };
        match changes {
            Some(changes) => say_changes(changes, &prefix, &mut details),
            None => details.say(format!("      {prefix}this variant is new")),
        }
    }
    let heading = match details.items.is_empty() {
        true => "Threat, intensity, verdicts and measures are as in the last run.",
        false => "Since the last run",
    };
    let mut output = Output::default();
    output.say("");
    output.say_with_lead(Tone::Heading, heading, "");
    output.items.extend(details.items);
    output
}

pub fn waiting() -> Output {
    let mut output = Output::default();
    output.say("");
    output.say("Watching for a save. Ctrl-C stops.");
    output
}

/// Sets a new run apart from the last.
pub fn starting_again() -> Output {
    let mut output = Output::default();
    output.say("");
    output
}

fn say_changes(Changes { divergences, turned, means }: &Changes, prefix: &str, output: &mut Output) {
    for divergence in divergences {
        output.say(format!("      {prefix}{}", words::divergence(divergence, "before,")));
    }
    for (name, passes_now) in turned {
        let (tone, lead) = if *passes_now { (Tone::Good, "MENDED ") } else { (Tone::Bad, "BROKE ") };
        output.say_with_lead(tone, lead, format!("{prefix}{name}"));
    }
    for MeanChange { name, before, now } in means {
        // A change that is too small to show in the figures is not worth a line.
        let [before, now] = [before, now]
            .map(|&(mean, runs)| mean.value().map_or("none".to_owned(), |value| words::mean(value, mean.count, runs)));
        if before != now {
            output.say_with_lead(Tone::Heading, "=     ", format!("{prefix}{name} {before} → {now}"));
        }
    }
}
