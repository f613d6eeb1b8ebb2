//! The report of `aggro run`.

use std::collections::BTreeSet;

use aggro_data::BASE;
use aggro_runner::play::{Batch, Summary};
use aggro_runner::store::outline::Legend;
use aggro_runner::study::run::RunResult;
use maud::{Markup, html};

use crate::html::figures::comparison::{Column, Showing, comparison};
use crate::html::figures::spreads::spreads;
use crate::html::figures::verdicts::{self, Verdicts};
use crate::html::figures::{bands, findings};
use crate::html::link::Replayable;
use crate::html::played::Played;
use crate::html::replay::{self, Replay, Wanted};
use crate::page::{Report, Section};

/// So many further runs are held only because a finding is in them. Each leaves less room for the others.
const MOST_RUNS_FOR_FINDINGS: usize = 6;

/// Each variant's first run, the first failure of each verdict that tells of one, and some runs with findings.
pub(super) fn runs_to_replay(RunResult { scenario, batch, .. }: &RunResult) -> Vec<Wanted<'_>> {
    let mut runs = BTreeSet::new();
    for (index, (variant, summary)) in scenario.variants.iter().zip(&batch.summaries).enumerate() {
        let failures = summary.expectations.iter().filter_map(|verdict| Some(verdict.failure_to_tell()?.0));
        runs.extend(failures.chain([variant.runs.start]).map(|run| (index, run)));
    }
    let most = runs.len() + MOST_RUNS_FOR_FINDINGS;
    for (index, summary) in batch.summaries.iter().enumerate() {
        for (_, run, _) in findings::of(summary) {
            if runs.len() < most {
                runs.insert((index, run));
            }
        }
    }
    let wanted = |(index, run): (usize, u64)| {
        let variant = &scenario.variants[index];
        Wanted { name: variant.name.clone(), variant, run }
    };
    runs.into_iter().map(wanted).collect()
}

pub(super) fn report(ran @ RunResult { scenario, batch, .. }: &RunResult, replays: &[Replay]) -> Report {
    let (variants, replayable) = (&scenario.variants, replay::replayable(replays));
    let replayed: BTreeSet<_> = runs_to_replay(ran).iter().map(|wanted| wanted.run).collect();
    Report {
        title: scenario.file.display().to_string(),
        about: variants[0].about.clone(),
        played: Played::of(variants).with("Replayed", replayed.iter().map(|run| format!("run {run}"))).markup(),
        answer: verdicts::headline(&batch.summaries),
        sections: vec![
            Section::new("Verdicts", all_verdicts(ran, &replayable)),
            Section::new(if variants.len() > 1 { "Side by side" } else { "Measures" }, side_by_side(ran)),
            Section::new("Replay", replay::section(replays)),
            Section::new("Findings", findings::list(variants.iter().zip(&batch.summaries), &replayable)),
            Section::new(if batch.summaries[0].runs > 1 { "Over the runs" } else { "Plots" }, over_the_runs(ran)),
            Section::new("Spread", spreads(variants, &batch.summaries)),
        ],
    }
}

/// The variants that fail come first.
fn all_verdicts(RunResult { scenario, batch, .. }: &RunResult, replayable: &Replayable) -> Markup {
    let has_verdict = |summary: &Summary| !summary.expectations.is_empty() || summary.sightings > 0;
    let mut judged: Vec<_> = scenario.variants.iter().zip(&batch.summaries).filter(|(_, it)| has_verdict(it)).collect();
    judged.sort_by_key(|(_, summary)| summary.passed());
    html! {
        @for &(variant, summary) in &judged {
            @if scenario.variants.len() > 1 || variant.name != BASE { h3 { (variant.name) } }
            (Verdicts { variant, summary, saved: None, replayable: Some(replayable) }.markup())
        }
        @if judged.iter().any(|(_, summary)| summary.runs > 1 && !summary.expectations.is_empty()) { (verdicts::key()) }
    }
}

fn side_by_side(RunResult { scenario, batch: Batch { summaries, contrasts, .. }, .. }: &RunResult) -> Markup {
    let contrasts = [None].into_iter().chain(contrasts.iter().map(Some));
    let columns = scenario.variants.iter().zip(summaries).zip(contrasts);
    let columns: Vec<_> =
        columns.map(|((variant, summary), contrast)| Column { name: &variant.name, summary, contrast }).collect();
    let legend = Legend::of_all(scenario.variants.iter().map(|variant| &variant.encounter));
    comparison(&columns, &legend, if columns.len() > 1 { Showing::All } else { Showing::Measures })
}

fn over_the_runs(RunResult { scenario, batch, .. }: &RunResult) -> Markup {
    let figures =
        scenario.variants.iter().zip(&batch.bands).map(|(it, own)| (it, bands::figures(&it.encounter, own, None)));
    let figures: Vec<_> = figures.filter(|(_, figures)| !figures.0.is_empty()).collect();
    html! {
        @if !figures.is_empty() && batch.summaries[0].runs > 1 { (bands::key()) }
        @for (variant, figures) in figures {
            @if scenario.variants.len() > 1 { h3 { (variant.name) } }
            (figures)
        }
    }
}
