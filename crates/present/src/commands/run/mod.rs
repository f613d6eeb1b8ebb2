//! `aggro run`.

mod brief;
mod view;

use aggro_data::{CodeGroup, Diagnostic};
use aggro_runner::halt::Halt;
use aggro_runner::host::Host;
use aggro_runner::play::Verdict;
use aggro_runner::play::load::Variant;
use aggro_runner::study::run::RunResult;
use maud::{Markup, html};

use self::view::VariantView;
use crate::html::figures::{self, verdicts};
use crate::html::replay::{self, Replay};
use crate::output::{Forms, Output, Page, Status};
use crate::words::caveats::Caveats;
use crate::words::{self, explain_command};

/// Several variants are told in full only if that takes no more lines than this.
const A_SCREEN: usize = 50;

/// The page replays each variant's first run, which is why this needs the host and can fail.
pub fn present(host: &Host, ran: &RunResult, forms: Forms) -> Result<Output, Halt> {
    let RunResult { scenario, batch, placement, .. } = ran;
    let variants: Vec<_> = (0..ran.traced.len()).map(|index| VariantView::of(ran, index)).collect();
    let is_batch = batch.summaries.iter().any(|summary| summary.runs > 1);
    let mut in_full = Output::default();
    variants.iter().for_each(|view| view.say(&mut in_full));
    if variants.len() > 1 && is_batch {
        brief::say_side_by_side(ran, &mut in_full);
    }
    let is_brief = variants.len() > 1 && in_full.items.len() > A_SCREEN;

    let mut output = Output::new(forms);
    output.report(scenario.warnings.iter().cloned());
    variants[0].variant.about.iter().for_each(|about| output.say(about));
    if is_brief {
        brief::say(ran, &variants, &mut output)
    } else {
        output.items.extend(in_full.items)
    }
    // The notes on a single run have told of its findings already.
    let has_notes = !is_batch && !is_brief && !output.wants_json();
    let is_news = |warning: &Diagnostic| !has_notes || warning.code.group() != CodeGroup::Finding;
    output.report(
        Caveats::of_variants(&scenario.file, scenario.variants.iter().zip(&batch.summaries))
            .into_iter()
            .filter(is_news),
    );

    output.say("");
    let folder = if variants.len() > 1 { &placement.folder } else { &ran.traced[0].folder };
    output.say_of_files(format!("Traces are in {}", folder.display()));
    if let Some(file) = ran.runs_file.as_ref().filter(|_| !ran.is_whole) {
        output.say_of_files(format!("The runs that had finished are in {}", file.display()));
    }
    let replays = if placement.report.is_some() { replays(host, ran)? } else { Vec::new() };
    output.place(placement, "run", || page(ran, &variants, &replays));

    output.field("scenario", || scenario.file.to_string_lossy().into());
    output.field("variants", || variants.iter().map(VariantView::to_json).collect());
    Ok(output.with_status(Status::of(ran.passed())))
}

fn replays(host: &Host, RunResult { scenario, .. }: &RunResult) -> Result<Vec<(String, Replay)>, Halt> {
    let _progress = host.show_progress(Some(scenario.variants.len() as u64));
    let record = |variant: &Variant| {
        let replay = replay::record(host, scenario, variant)?;
        host.progress.advance(1);
        Ok((variant.name.clone(), replay))
    };
    scenario.variants.iter().map(record).collect()
}

fn page(ran: &RunResult, variants: &[VariantView], replays: &[(String, Replay)]) -> Page {
    let judged: Vec<_> = variants.iter().filter(|view| !view.summary.expectations.is_empty()).collect();
    let findings: Vec<_> = variants.iter().flat_map(VariantView::finding_sentences).collect();
    let body = html! {
        @if !judged.is_empty() { h2 { "Verdicts" } }
        @if judged.iter().any(|view| view.summary.runs > 1) { (verdicts::key()) }
        @for view in judged {
            @if view.needs_heading() { h3 { (view.variant.name) } }
            (verdicts::table(&view.variant.encounter, view.summary, &|verdict| remark(verdict, view.variant)))
        }
        (verdicts::findings(&findings))
        (figures::batch::section(&ran.scenario.variants, &ran.batch))
        (replay::section(replays))
    };
    Page { title: ran.scenario.file.display().to_string(), about: variants[0].variant.about.clone(), body }
}

/// What the page says under a verdict: whether it is in doubt, and its first failure.
fn remark(verdict: &Verdict, variant: &Variant) -> Markup {
    html! {
        @if verdict.is_in_doubt() { p.note { (words::IN_DOUBT) } }
        @if let Some((run, failure)) = verdict.failure_to_tell() {
            @let how = words::failed(failure, &variant.encounter);
            @if verdict.runs == 1 {
                p.note { "failed " (how) }
            } @else {
                p.note { "first failure: run " (run) " " (how) }
                p.note { code.paste { (explain_command(variant, run, failure.at, None)) } }
            }
        }
    }
}
