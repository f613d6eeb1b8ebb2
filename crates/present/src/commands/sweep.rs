//! `aggro sweep` and `aggro merge`. They share all this, which is why they give the same bytes.

use aggro_runner::store::SWEEP_FILE;
use aggro_runner::store::outline::{Answer, Outline, SweepRow};
use aggro_runner::study::sweep::SweepResult;
use maud::html;
use serde_json::{Value, json};

use crate::html::figures::sweep::Sample;
use crate::html::page;
use crate::json;
use crate::output::{Forms, Output, Tone};
use crate::words::{self, ADD_A_MEASURE, Align, NOTHING_TO_JUDGE, percent, plural, rounded};

const MAX_ROWS_SHOWN: usize = 200;

/// What the output needs of a sweep's rows. There may be a million, so each form keeps only what it will show.
pub struct Rows<'a> {
    outline: &'a Outline,
    forms: Forms,
    /// The first rows, as cells for the terminal.
    shown: Vec<Vec<String>>,
    documents: Vec<Value>,
    sample: Option<Sample>,
}

impl<'a> Rows<'a> {
    pub fn new(outline: &'a Outline, forms: Forms) -> Self {
        let sample = forms.page.then(|| Sample::new(outline));
        Self { outline, forms, shown: Vec::new(), documents: Vec::new(), sample }
    }

    /// Takes every row in order. `summary` gives the JSON of the row's runs, and is called only if JSON is wanted.
    pub fn add(&mut self, row: &SweepRow, summary: impl FnOnce() -> Value) {
        if self.shown.len() < MAX_ROWS_SHOWN {
            self.shown.push(cells(row));
        }
        if self.forms.json {
            self.documents.push(json::extend(json!({"values": row.values}), summary()));
        }
        if let Some(sample) = &mut self.sample {
            sample.add(row);
        }
    }
}

pub fn present(swept: &SweepResult, Rows { outline, forms, shown, documents, sample }: Rows) -> Output {
    let mut output = Output::new(forms);
    output.report(words::warnings(&swept.warnings));
    let mut header = outline.header();
    if !outline.questions.expectations.is_empty() {
        header.push("all met".to_owned());
    }
    let mut lines = words::columns([vec![header], shown].concat(), Align::Right).into_iter();
    output.say_with_lead(Tone::Heading, &lines.next().unwrap_or_default(), "");
    lines.for_each(|line| output.say(line));

    let (combinations, runs) = (plural(swept.finished, "combination"), plural(outline.runs, "run"));
    let is_cut = swept.finished > MAX_ROWS_SHOWN as u64;
    let cut = if is_cut { format!(" The first {MAX_ROWS_SHOWN} are shown.") } else { String::new() };
    output.say("");
    output.say(format!("{combinations} of {runs} each, in {}.{cut}", swept.out.join(SWEEP_FILE).display()));
    if let Some(sample) = sample.filter(|_| swept.finished > 0) {
        output.attach_page(&swept.out, page_of(swept, outline, &sample));
    }
    output.field("paths", || outline.paths.clone().into());
    output.field("rows", || documents.into());
    output
}

fn page_of(swept: &SweepResult, outline: &Outline, sample: &Sample) -> String {
    let body = html! {
        @if outline.asks_nothing() {
            p.lead { "Warning: " (NOTHING_TO_JUDGE) "." }
            p { "To get results, " (ADD_A_MEASURE) "." }
        } @else {
            (sample.section(outline))
        }
        p.note { (plural(outline.runs, "run")) " of each combination, on the same dice." }
    };
    page(&format!("Sweep of {}", swept.scenario), outline.about.as_deref(), body)
}

fn cells(row: &SweepRow) -> Vec<String> {
    let figure = |answer: Answer| if answer.goal.is_some() { percent(answer.value) } else { rounded(answer.value) };
    let answers = row.answers.iter().map(|answer| answer.map_or("-".to_owned(), figure));
    let is_judged = row.answers.iter().flatten().any(|answer| answer.goal.is_some());
    let verdict = is_judged.then(|| if row.passed { "yes" } else { "no" }.to_owned());
    row.values.iter().cloned().chain(answers).chain(verdict).collect()
}
