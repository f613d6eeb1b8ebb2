//! `aggro diff --readings`.

use std::collections::BTreeSet;

use aggro_data::BASE;
use aggro_runner::study::readings::{ReadVariant, Reading, ReadingsResult};
use maud::html;
use serde_json::{Value, json};

use crate::html::figures::verdicts::mark;
use crate::html::played::Played;
use crate::json;
use crate::output::{Forms, Output, Status, Tone};
use crate::page::{Report, Section};
use crate::words::caveats::Caveats;
use crate::words::{self, percent, plural};

/// A verdict that is another under some reading.
struct Flip {
    passes_now: bool,
    text: String,
    is_in_doubt: bool,
}

pub fn present(read: &ReadingsResult, forms: Forms) -> Output {
    let mut output = Output::new(forms);
    output.report(words::warnings(&read.warnings));
    let cases = read.variants.iter().flat_map(|case| case.readings.iter().map(move |reading| (case, reading)));
    let groups: Vec<_> = cases
        .clone()
        .map(|(case, reading)| (format!("{}, with {}", title(case), reading.setting), flips(case, reading)))
        .filter(|(_, flips)| !flips.is_empty())
        .collect();
    for (heading, flips) in &groups {
        output.say_with_lead(Tone::Heading, heading, "");
        for flip in flips {
            let (tone, lead) = if flip.passes_now { (Tone::Good, "MENDED ") } else { (Tone::Bad, "BROKE ") };
            output.say_with_lead(tone, lead, &flip.text);
            if flip.is_in_doubt {
                output.say(format!("      {}", words::IN_DOUBT));
            }
        }
        output.say("");
    }
    let closing = closing(read, groups.iter().map(|(_, flips)| flips.len()).sum());
    closing.iter().for_each(|sentence| output.say(sentence));
    for variants in read.variants.chunk_by(|one, other| one.variant.file == other.variant.file) {
        output.report(Caveats::of_variants(
            &variants[0].variant.file,
            variants.iter().map(|it| (&it.variant, &it.summary)),
        ));
    }
    output.place(&read.placement, "diff", || report_of(read, &groups, &closing));
    output.field("readings", || cases.map(reading_json).collect());
    output.with_status(Status::of(groups.iter().flat_map(|(_, flips)| flips).all(|flip| flip.passes_now)))
}

fn title(ReadVariant { variant, .. }: &ReadVariant) -> String {
    let file = variant.file.display();
    if variant.name == BASE { file.to_string() } else { format!("{file} ({})", variant.name) }
}

fn flips(case: &ReadVariant, reading: &Reading) -> Vec<Flip> {
    let flip = |place: usize| {
        let (old, new) = (&case.summary.expectations[place], &reading.summary.as_ref()?.expectations[place]);
        let rates = if new.runs > 1 {
            format!("    {}; as written, {}", words::rate(new), percent(old.rate()))
        } else {
            String::new()
        };
        let text = words::title(&case.variant.encounter.expectations[place]) + &rates;
        Some(Flip { passes_now: new.passed(), text, is_in_doubt: old.is_in_doubt() && new.is_in_doubt() })
    };
    case.flipped(reading).filter_map(flip).collect()
}

fn closing(read: &ReadingsResult, flips: usize) -> Vec<String> {
    let readings = || read.variants.iter().flat_map(|case| case.readings.iter().map(move |reading| (case, reading)));
    let tried: BTreeSet<_> =
        readings().filter(|(_, it)| it.summary.is_some()).map(|(_, it)| it.setting.as_str()).collect();
    let mut sentences = vec![match (flips, tried.is_empty()) {
        (_, true) => "There is no expectation, and so no verdict that could flip.".to_owned(),
        (0, _) => "No verdict flips.".to_owned(),
        _ => format!("{} flipped. Confirm in the real game how it reads these rules.", plural(flips as u64, "verdict")),
    }];
    if !tried.is_empty() {
        sentences.push(format!("Tried, one at a time: {}.", Vec::from_iter(tried).join(", ")));
    }
    let unplayed = readings().filter(|(_, reading)| reading.summary.is_none());
    sentences.extend(
        unplayed.map(|(case, it)| format!("{} does not load with {}, so that was not tried.", title(case), it.setting)),
    );
    sentences
}

fn report_of(read: &ReadingsResult, groups: &[(String, Vec<Flip>)], closing: &[String]) -> Report {
    let flips = html! {
        @for (heading, flips) in groups {
            h3 { (heading) }
            @for flip in flips {
                p { (mark(flip.passes_now, if flip.passes_now { "MENDED" } else { "BROKE" })) " " (flip.text) }
                @if flip.is_in_doubt { p.caution { (words::IN_DOUBT) } }
            }
        }
    };
    Report {
        title: "Other readings of the rules".to_owned(),
        about: None,
        played: Played::of(read.variants.iter().map(|case| &case.variant)).markup(),
        answer: html! { strong.mark { (closing[0]) } @for sentence in &closing[1..] { p { (sentence) } } },
        sections: vec![Section::new("Verdicts that flip", flips)],
    }
}

fn reading_json((case, reading): (&ReadVariant, &Reading)) -> Value {
    let turned = |passed_before: bool| -> Value {
        let flipped = case.flipped(reading).map(|place| &case.summary.expectations[place]);
        flipped.filter(|verdict| verdict.passed() == passed_before).map(|verdict| verdict.name.as_str()).collect()
    };
    json!({
        "scenario": case.variant.file.to_string_lossy(),
        "variant": case.variant.name,
        "set": reading.setting,
        "broke": turned(true),
        "mended": turned(false),
        "before": json::verdicts_only(json::summary(&case.summary)),
        "after": reading.summary.as_ref().map(|summary| json::verdicts_only(json::summary(summary))),
    })
}
