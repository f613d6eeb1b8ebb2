//! Expectations, over one run or many.

use aggro_data::BASE;
use aggro_rules::units::{Ratio, Ticks};
use aggro_runner::play::load::{Settings, Variant};
use aggro_runner::play::{Summary, Verdict};
use aggro_sim::encounter::{Encounter, Expectation};
use aggro_sim::judge::{Failure, Fault};

use super::{argument, command, grouped, number, percent, time};
use crate::output::Output;

pub(crate) const IN_DOUBT: &str = "too close to call: the interval straddles what is needed, so play more runs";

/// The words of a command that loads a variant as this one was loaded, but for its runs.
fn words_for(name: &str, variant: &Variant) -> Vec<String> {
    let Settings { data, overrides, seed, .. } = &variant.settings;
    let mut words = vec![name.to_owned(), argument(&variant.file)];
    words.extend(data.iter().flat_map(|folder| ["--data".to_owned(), argument(folder)]));
    words.extend(overrides.iter().flat_map(|setting| ["--set".to_owned(), setting.text.clone()]));
    words.extend(seed.iter().flat_map(|seed| ["--seed".to_owned(), seed.to_string()]));
    words
}

/// The command of this name, for just this variant and its runs.
pub(crate) fn command_for(name: &str, variant: &Variant) -> String {
    let mut words = words_for(name, variant);
    words.extend(["--variant".to_owned(), variant.name.clone()]);
    words.extend(variant.settings.runs.iter().flat_map(|runs| ["--runs".to_owned(), runs.to_string()]));
    command(words)
}

/// The command that explains this moment of a variant.
pub(crate) fn explain_command(variant: &Variant, run: u64, at: Ticks, actor: Option<&str>) -> String {
    let mut words = words_for("explain", variant);
    if variant.name != BASE {
        words.extend(["--variant".to_owned(), variant.name.clone()]);
    }
    if run > 0 {
        words.extend(["--run".to_owned(), run.to_string()]);
    }
    words.extend(["--at".to_owned(), time(at, &variant.encounter)]);
    words.extend(actor.into_iter().flat_map(|actor| ["--actor".to_owned(), actor.to_owned()]));
    command(words)
}

/// Says the verdicts for which `wanted` is true.
pub(crate) fn say_verdicts(
    variant: &Variant,
    summary: &Summary,
    wanted: impl Fn(&Verdict) -> bool,
    output: &mut Output,
) {
    let encounter = &variant.encounter;
    for (expectation, verdict) in
        encounter.expectations.iter().zip(&summary.expectations).filter(|(_, verdict)| wanted(verdict))
    {
        let rate = if verdict.has_rate_to_tell() { rate(verdict) } else { String::new() };
        output.say_verdict(verdict.passed(), format!("{}    {rate}", title(expectation)));
        if verdict.is_in_doubt() {
            output.say(format!("      {IN_DOUBT}"));
        }
        match verdict.failure_to_tell() {
            Some((_, failure)) if verdict.runs == 1 => {
                let why = explain_command(variant, variant.runs.start, failure.at, None);
                output.say(format!("      failed {}    {why}", failed(failure, encounter)));
            }
            Some((run, failure)) => {
                let again = explain_command(variant, run, failure.at, None);
                output.say(format!("      first failure: run {run} {}    {again}", failed(failure, encounter)));
            }
            None => {}
        }
    }
}

pub(crate) fn title(expectation: &Expectation) -> String {
    if expectation.is_named { format!("{}: {}", expectation.name, expectation.text) } else { expectation.text.clone() }
}

/// The share of the runs in which it must hold.
pub(crate) fn needs(verdict: &Verdict) -> String {
    let bound = |share: Ratio| number(share.ten_thousandths() as f64 / 100.0, 2);
    match (verdict.in_runs.min(), verdict.in_runs.max()) {
        (Ratio::ONE, _) => "all".to_owned(),
        (least, Ratio::ONE) => format!("{} %", bound(least)),
        (least, most) => format!("{} to {} %", bound(least), bound(most)),
    }
}

pub(crate) fn rate(verdict: &Verdict) -> String {
    let needs = needs(verdict);
    if verdict.runs == 1 {
        return match (verdict.held, verdict.passed()) {
            (1, true) => "held".to_owned(),
            (1, false) => format!("held, but needs {needs} of the runs"),
            _ => "failed".to_owned(),
        };
    }
    let [low, high] = [verdict.interval().low, verdict.interval().high].map(|end| percent(end).replace(" %", ""));
    format!("held in {} of {} runs ({low} to {high}), needs {needs}", percent(verdict.rate()), grouped(verdict.runs))
}

pub(crate) fn failed(Failure { at, fault }: Failure, encounter: &Encounter) -> String {
    let time = |tick| time(tick, encounter);
    let at = time(at);
    match fault {
        Fault::Broken => format!("at {at} s"),
        Fault::NeverTrue => format!("at {at} s: it had not come true"),
        Fault::NotReached => format!("at {at} s: the run ended before it could be tested"),
        Fault::Unanswered(since) => format!("at {at} s: what began at {} s was not answered", time(since)),
        Fault::CutOff(since) => {
            format!("at {at} s: `stop_when` cut off the verdict on what began at {} s", time(since))
        }
        Fault::NeverJudged => format!("at {at} s: `after` never turned true in time to be judged"),
    }
}
