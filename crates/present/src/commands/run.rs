//! `aggro run`.

use aggro_data::BASE;
use aggro_rules::units::Ticks;
use aggro_runner::halt::Halt;
use aggro_runner::host::Host;
use aggro_runner::observe::findings::Finding;
use aggro_runner::observe::origins::Origins;
use aggro_runner::observe::story::Story;
use aggro_runner::play::load::Variant;
use aggro_runner::play::{Contrast, Summary, Verdict};
use aggro_runner::store::{REPORT_FILE, RUNS_FILE};
use aggro_runner::study::run::{RunResult, TracedRun};
use maud::{Markup, html};
use serde_json::{Value, json};

use crate::html::figures::{self, verdicts};
use crate::html::{page, replay};
use crate::json;
use crate::output::{Forms, Output, Status, Tone};
use crate::words::findings::WordedFinding;
use crate::words::{self, Invocation};

/// The page replays each variant's first run, which is why this needs the host and can fail.
pub fn present(host: &Host, ran: &RunResult, forms: Forms) -> Result<Output, Halt> {
    let invocation = Invocation { file: &ran.scenario.file, settings: &ran.scenario.settings };
    let variants: Vec<_> = (0..ran.traced.len()).map(|index| VariantView::of(ran, index)).collect();

    let mut output = Output::new(forms);
    variants[0].variant.about.iter().for_each(|about| output.say(about));
    for view in &variants {
        view.say(invocation, &mut output);
    }
    say_side_by_side(ran, &mut output);
    output.report(words::warnings(&ran.warnings));

    output.say("");
    output.say_of_files(format!(
        "Traces are in {}",
        if variants.len() > 1 { &ran.out } else { &ran.traced[0].folder }.display()
    ));
    if forms.page {
        output.attach_page(&ran.out, page_of(host, ran, &variants, invocation)?);
    } else if ran.has_old_report {
        output.say(format!("{} is not of this run; --report replaces it.", ran.out.join(REPORT_FILE).display()));
    }
    if ran.has_stale_runs {
        output.say(format!("{} is not of this run; a batch replaces it.", ran.out.join(RUNS_FILE).display()));
    }

    output.field("scenario", || ran.scenario.file.to_string_lossy().into());
    output.field("variants", || variants.iter().map(VariantView::to_json).collect());
    Ok(output.with_status(Status::of(ran.passed())))
}

/// All that the result holds about one variant, with its findings in words.
struct VariantView<'a> {
    variant: &'a Variant,
    traced: &'a TracedRun,
    summary: &'a Summary,
    /// Against the first variant; `None` for that one itself.
    contrast: Option<&'a Contrast>,
    findings: Vec<(&'a Finding, WordedFinding)>,
    is_one_of_several: bool,
}

impl<'a> VariantView<'a> {
    fn of(ran: &'a RunResult, index: usize) -> Self {
        let (variant, traced) = (&ran.scenario.variants[index], &ran.traced[index]);
        // Looking up the origins goes through every record, and most runs have no finding to cite them in.
        let origins = if traced.findings.is_empty() { Origins::default() } else { Origins::of(&ran.scenario, variant) };
        let word =
            |finding: &'a Finding| (finding, words::findings::finding(&finding.symptom, &variant.encounter, &origins));
        Self {
            variant,
            traced,
            summary: &ran.batch.summaries[index],
            contrast: index.checked_sub(1).map(|other| &ran.batch.contrasts[other]),
            findings: traced.findings.iter().map(word).collect(),
            is_one_of_several: ran.traced.len() > 1,
        }
    }

    /// A scenario that is played only as it is written needs no heading.
    fn needs_heading(&self) -> bool {
        self.is_one_of_several || self.variant.name != BASE
    }

    fn time(&self, tick: Ticks) -> String {
        words::time(tick, &self.variant.encounter)
    }

    fn say(&self, invocation: Invocation, output: &mut Output) {
        let Self { variant, summary, traced, .. } = *self;
        self.say_heading(output);
        self.say_story(&traced.story, output);
        words::say_verdicts(variant, summary, invocation, |_| true, output);
        words::measures(summary).iter().for_each(|line| output.say(format!("=     {line}")));
        let playback =
            [words::playback::agreement(summary), words::playback::first_mismatch(variant, summary, invocation)];
        playback.iter().flatten().for_each(|line| output.say(format!("      {line}")));
        output.report(words::warnings(&traced.warnings));
        for (finding, WordedFinding { subject, what, advice }) in &self.findings {
            output.say_with_lead(Tone::Heading, "NOTE  ", format!("At {} s, {what}", self.time(finding.at)));
            output.say(format!("      {advice}"));
            output.say(format!("      {}", invocation.explain(variant, variant.runs.start, finding.at, Some(subject))));
        }
    }

    fn say_heading(&self, output: &mut Output) {
        let Variant { name, runs, .. } = self.variant;
        output.say("");
        match (self.needs_heading(), *runs == (0..1)) {
            (true, true) => output.say_with_lead(Tone::Heading, name, ""),
            (true, false) => output.say_with_lead(Tone::Heading, name, format!(", run {}", runs.start)),
            (false, false) => output.say(format!("run {}", runs.start)),
            (false, true) => {}
        }
    }

    fn say_story(&self, story: &Story, output: &mut Output) {
        let encounter = &self.variant.encounter;
        for beat in story.beats() {
            output.say(format!("{:>7}  {}", self.time(beat.tick), words::beat(beat, encounter)));
        }
        let ending = if story.end < encounter.length { "`stop_when` ends the run" } else { "the end" };
        let more = match story.left_out() {
            0 => String::new(),
            lines => format!("   ({} left out; see events.csv)", words::plural(lines as u64, "line")),
        };
        output.say(format!("{:>7}  {ending}{more}", self.time(story.end)));
        if !encounter.expectations.is_empty() || !encounter.measures.is_empty() || self.variant.run_count() > 1 {
            output.say("");
        }
    }

    fn to_json(&self) -> Value {
        let encounter = &self.variant.encounter;
        let findings = self.findings.iter().map(|(finding, WordedFinding { subject, what, advice })| {
            let (code, time) = (finding.symptom.code(), json::time(finding.at, encounter));
            json!({"code": code, "time": time, "subject": subject, "text": format!("{what} {advice}")})
        });
        let beats = self.traced.story.beats().into_iter();
        let story =
            beats.map(|beat| json!({"time": json::time(beat.tick, encounter), "text": words::beat(beat, encounter)}));
        let own = json!({
            "findings": findings.collect::<Value>(),
            "traces": self.traced.folder.to_string_lossy(),
            "story": story.collect::<Value>(),
            "against_base": self.contrast.map(json::contrast),
        });
        json::extend(json::variant(self.variant, self.summary), own)
    }

    /// For the page, which lists the findings of all variants together.
    fn finding_sentences(&self) -> impl Iterator<Item = String> {
        let prefix = if self.is_one_of_several { format!("{}: ", self.variant.name) } else { String::new() };
        self.findings.iter().map(move |(finding, WordedFinding { what, advice, .. })| {
            format!("{prefix}At {} s, {what} {advice}", self.time(finding.at))
        })
    }
}

fn say_side_by_side(RunResult { scenario, batch, .. }: &RunResult, output: &mut Output) {
    let table = words::side_by_side(&scenario.variants, batch);
    // The table's first line is only its heading.
    if scenario.variants.len() > 1 && batch.summaries[0].runs > 1 && table.len() > 1 {
        output.say("");
        let key = "; in brackets, a change from base on the same dice that is more than noise";
        output.say_with_lead(Tone::Heading, "Side by side", key);
        table.iter().for_each(|line| output.say(format!("      {line}")));
    }
}

fn page_of(host: &Host, ran: &RunResult, variants: &[VariantView], invocation: Invocation) -> Result<String, Halt> {
    let record = |variant: &Variant| Ok((variant.name.clone(), replay::record(host, &ran.scenario, variant)?));
    let replays = ran.scenario.variants.iter().map(record).collect::<Result<Vec<_>, Halt>>()?;
    let judged: Vec<_> = variants.iter().filter(|view| !view.summary.expectations.is_empty()).collect();
    let findings: Vec<_> = variants.iter().flat_map(VariantView::finding_sentences).collect();
    let body = html! {
        @if !judged.is_empty() { h2 { "Verdicts" } }
        @if judged.iter().any(|view| view.summary.runs > 1) { (verdicts::key()) }
        @for view in judged {
            @if view.needs_heading() { h3 { (view.variant.name) } }
            (verdicts::table(&view.variant.encounter, view.summary, &|verdict| remark(verdict, view.variant, invocation)))
        }
        (verdicts::findings(&findings))
        (figures::batch::section(&ran.scenario.variants, &ran.batch))
        (replay::section(&replays))
    };
    Ok(page(&ran.scenario.file.display().to_string(), variants[0].variant.about.as_deref(), body))
}

/// What the page says under a verdict: whether it is in doubt, and its first failure.
fn remark(verdict: &Verdict, variant: &Variant, invocation: Invocation) -> Markup {
    html! {
        @if verdict.is_in_doubt() { p.note { (words::IN_DOUBT) } }
        @if let Some((run, failure)) = verdict.failure_to_tell() {
            @let how = words::failed(failure, &variant.encounter);
            @if verdict.runs == 1 {
                p.note { "failed " (how) }
            } @else {
                p.note { "first failure: run " (run) " " (how) }
                p.note { code.paste { (invocation.explain(variant, run, failure.at, None)) } }
            }
        }
    }
}
