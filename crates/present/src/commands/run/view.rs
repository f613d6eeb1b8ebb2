//! One variant of a run, told in full.

use aggro_data::BASE;
use aggro_rules::units::Ticks;
use aggro_runner::observe::origins::Origins;
use aggro_runner::observe::story::Story;
use aggro_runner::play::load::Variant;
use aggro_runner::play::mishaps::code_of;
use aggro_runner::play::{Contrast, Summary};
use aggro_runner::study::run::{RunResult, TracedRun};
use aggro_sim::finding::Finding;
use serde_json::{Value, json};

use crate::json;
use crate::output::{Output, Tone};
use crate::words::findings::WordedFinding;
use crate::words::{self, explain_command};

/// All that the result holds about one variant, with its findings in words.
pub(super) struct VariantView<'a> {
    pub(super) variant: &'a Variant,
    pub(super) traced: &'a TracedRun,
    pub(super) summary: &'a Summary,
    /// Against the first variant; `None` for that one itself.
    contrast: Option<&'a Contrast>,
    findings: Vec<(&'a Finding, WordedFinding)>,
    is_one_of_several: bool,
}

impl<'a> VariantView<'a> {
    pub(super) fn of(ran: &'a RunResult, index: usize) -> Self {
        let (variant, traced) = (&ran.scenario.variants[index], &ran.traced[index]);
        // Looking up the origins goes through every record, and most runs have no finding to cite them in.
        let origins = if traced.findings.is_empty() { Origins::default() } else { Origins::of(variant) };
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

    pub(super) fn time(&self, tick: Ticks) -> String {
        words::time(tick, &self.variant.encounter)
    }

    pub(super) fn say(&self, output: &mut Output) {
        let Self { variant, summary, traced, .. } = *self;
        self.say_heading(output);
        self.say_story(&traced.story, output);
        words::say_verdicts(variant, summary, |_| true, output);
        words::measures(summary).iter().for_each(|line| output.say(format!("=     {line}")));
        let playback = [words::playback::agreement(summary), words::playback::first_mismatch(variant, summary)];
        playback.iter().flatten().for_each(|line| output.say(format!("      {line}")));
        for (finding, WordedFinding { subject, what, advice }) in &self.findings {
            output.say_with_lead(Tone::Heading, "NOTE  ", format!("At {} s, {what}", self.time(finding.at)));
            output.say(format!("      {advice}"));
            output.say(format!("      {}", explain_command(variant, variant.runs.start, finding.at, Some(subject))));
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

    pub(super) fn to_json(&self) -> Value {
        let encounter = &self.variant.encounter;
        let findings = self.findings.iter().map(|(finding, WordedFinding { subject, what, advice })| {
            let (code, time) = (code_of(&finding.symptom).name(), json::time(finding.at, encounter));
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
}
