//! Many variants on about one screen: how they compare, and the detail of what failed.

use aggro_runner::play::Verdict;
use aggro_runner::study::run::RunResult;

use super::view::VariantView;
use crate::output::{Output, Tone};
use crate::words::{self, Align, plural};

/// The detail of further variants that failed is left out.
const MOST_LINES_OF_DETAIL: usize = 18;

pub(super) fn say(ran: &RunResult, variants: &[VariantView], output: &mut Output) {
    if !say_side_by_side(ran, output) {
        say_first_differences(variants, output);
    }
    let needs_telling = |verdict: &Verdict| !verdict.passed() || verdict.is_in_doubt();
    let mut told: Vec<_> = variants.iter().filter(|view| view.summary.expectations.iter().any(needs_telling)).collect();
    told.sort_by_key(|view| view.summary.passed());
    let (start, mut untold) = (output.items.len(), told.iter());
    for view in untold.by_ref() {
        if output.items.len() == start {
            output.say("");
        }
        output.say_with_lead(Tone::Heading, &view.variant.name, "");
        words::say_verdicts(view.variant, view.summary, needs_telling, output);
        if output.items.len() - start >= MOST_LINES_OF_DETAIL {
            break;
        }
    }
    output.say("");
    if let count @ 1.. = untold.len() {
        output.say(format!("The detail of {} is left out.", plural(count as u64, "further variant")));
    }
    output.say("For the story and all the figures of one variant, add --variant NAME.");
}

/// Returns false if there is nothing to compare.
pub(super) fn say_side_by_side(RunResult { scenario, batch, .. }: &RunResult, output: &mut Output) -> bool {
    let table = words::side_by_side(&scenario.variants, batch);
    if table.is_empty() {
        return false;
    }
    let runs = || batch.summaries.iter().map(|summary| summary.runs);
    let key = match (runs().min().unwrap_or(0), runs().max().unwrap_or(0)) {
        (_, 1) => String::new(),
        (least, most) => {
            let runs = words::range_of_runs(least, most);
            format!(", over {runs}; in brackets, a change from base on the same dice that is more than noise")
        }
    };
    output.say("");
    output.say_with_lead(Tone::Heading, "Side by side", key);
    table.iter().for_each(|line| output.say(format!("      {line}")));
    true
}

/// For variants that ask nothing, so that only their stories can be compared.
fn say_first_differences(variants: &[VariantView], output: &mut Output) {
    let story_of = |view: &VariantView| {
        let beats = view.traced.story.beats().into_iter();
        beats
            .map(|beat| format!("{} s: {}", view.time(beat.tick), words::beat(beat, &view.variant.encounter)))
            .collect::<Vec<_>>()
    };
    let first = story_of(&variants[0]);
    let row = |view: &VariantView| {
        let own = story_of(view);
        let shared = own.iter().zip(&first).take_while(|(one, other)| one == other).count();
        let difference = match (own.get(shared), first.get(shared)) {
            (Some(beat), _) => beat.clone(),
            (None, Some(beat)) => format!("lacks {beat}"),
            (None, None) => "the same story".to_owned(),
        };
        vec![view.variant.name.clone(), difference]
    };
    output.say("");
    output.say_with_lead(Tone::Heading, "Where each story first differs from that of base", "");
    words::columns(variants[1..].iter().map(row).collect(), Align::Left)
        .iter()
        .for_each(|line| output.say(format!("      {line}")));
}
