//! What a whole sweep writes and prints. `sweep` and `merge` share it, which is why they give the same bytes.

use std::path::Path;

use aggro_data::Diagnostic;
use aggro_report::figures::sweep::Sample;
use aggro_runner::internal::Halt;
use aggro_runner::internal::files::CsvDraft;
use aggro_runner::internal::outline::{Answer, Outline, Row};
use serde_json::{Value, json};

use crate::terminal::{Finished, HEADING, Status, Terminal};
use crate::words::{self, ADD_A_MEASURE, Align, NOTHING_TO_JUDGE, percent, plural, rounded};
use crate::{json, report};

const FILE: &str = "sweep.csv";
const MOST_ROWS_SHOWN: usize = 200;

/// Without it, a sweep that asks nothing would pass for one that found nothing wrong.
pub(super) fn nothing_to_judge(outline: &Outline) -> Option<Diagnostic> {
    outline.asks_nothing().then(|| Diagnostic::warning("nothing-to-judge", None, NOTHING_TO_JUDGE).help(ADD_A_MEASURE))
}

pub(super) struct Results<'a> {
    outline: &'a Outline,
    out: &'a Path,
    file: CsvDraft,
    sample: Option<Sample>,
    shown: Vec<Vec<String>>,
    documents: Vec<Value>,
    finished: u64,
}

impl<'a> Results<'a> {
    pub(super) fn new(outline: &'a Outline, out: &'a Path, wants_report: bool) -> Result<Self, Halt> {
        let file = CsvDraft::new(out.join(FILE), outline.header())?;
        let sample = wants_report.then(|| Sample::new(outline));
        Ok(Self { outline, out, file, sample, shown: Vec::new(), documents: Vec::new(), finished: 0 })
    }

    /// Takes every row in order, with its `summary` if JSON is wanted.
    pub(super) fn add(&mut self, row: &Row, summary: Option<Value>) -> Result<(), Halt> {
        self.finished += 1;
        self.sample.iter_mut().for_each(|sample| sample.add(row));
        self.documents.extend(summary.map(|summary| json::extend(json!({"values": row.values}), summary)));
        self.shown.extend((self.shown.len() < MOST_ROWS_SHOWN).then(|| shown(row)));
        self.file.row(row.cells())
    }

    pub(super) fn finish(self, scenario: &str, terminal: &mut Terminal) -> Finished {
        let Self { outline, out, file, sample, shown, documents, finished } = self;
        if finished > 0 {
            file.finish()?.keep()?;
        }
        let mut header = outline.header();
        header.extend((!outline.questions.expectations.is_empty()).then(|| "all met".to_owned()));
        let mut lines = words::columns([vec![header], shown].concat(), Align::Right).into_iter();
        terminal.say_styled(HEADING, &lines.next().unwrap_or_default(), "");
        lines.for_each(|line| terminal.say(line));
        let cut = if finished > MOST_ROWS_SHOWN as u64 {
            format!(" The first {MOST_ROWS_SHOWN} are shown.")
        } else {
            String::new()
        };
        terminal.say("");
        terminal.say(format!(
            "{} of {} each, in {}.{cut}",
            plural(finished, "combination"),
            plural(outline.runs, "run"),
            out.join(FILE).display()
        ));
        if let Some(sample) = sample.filter(|_| finished > 0) {
            report::write(&report::of_sweep(scenario, outline, &sample), out, terminal)?;
        }
        terminal.field("paths", || outline.paths.clone().into());
        terminal.field("rows", || documents.into());
        Ok(Status::Passed)
    }
}

fn shown(row: &Row) -> Vec<String> {
    let figure = |answer: Answer| if answer.goal.is_some() { percent(answer.value) } else { rounded(answer.value) };
    let answers = row.answers.iter().map(|answer| answer.map_or("-".to_owned(), figure));
    let is_judged = row.answers.iter().flatten().any(|answer| answer.goal.is_some());
    let verdict = is_judged.then(|| if row.passed { "yes" } else { "no" }.to_owned());
    row.values.iter().cloned().chain(answers).chain(verdict).collect()
}
