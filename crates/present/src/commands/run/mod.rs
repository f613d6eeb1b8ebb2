//! `aggro run`.

mod brief;
mod page;
mod view;

use aggro_data::{CodeGroup, Diagnostic};
use aggro_runner::halt::Halt;
use aggro_runner::host::Host;
use aggro_runner::study::run::RunResult;

use self::view::VariantView;
use crate::html::replay;
use crate::output::{Forms, Output, Status};
use crate::words::caveats::Caveats;

/// Several variants are told in full only if that takes no more lines than this.
const A_SCREEN: usize = 50;

/// The page replays some of the runs, which is why this needs the host and can fail.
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
    ran.plots_file.iter().for_each(|file| output.say_of_files(format!("The plots are in {}", file.display())));
    let replays =
        if placement.report.is_some() { replay::record_all(host, &page::runs_to_replay(ran))? } else { Vec::new() };
    output.place(placement, "run", || page::report(ran, &replays));

    output.field("scenario", || scenario.file.to_string_lossy().into());
    output.field("variants", || variants.iter().map(VariantView::to_json).collect());
    Ok(output.with_status(Status::of(ran.passed())))
}
