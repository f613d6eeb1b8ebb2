//! `aggro sweep` and `aggro merge`. They share all this, which is why they give the same bytes.

use aggro_runner::store::outline::{Answer, Outline, SweepRow};
use aggro_runner::store::parts::PartRow;
use aggro_runner::study::sweep::{Combination, SweepResult};
use maud::html;
use serde_json::{Value, json};

use crate::html::figures::sweep::Sample;
use crate::html::played::Played;
use crate::json;
use crate::output::{Forms, Output, Status, Tone};
use crate::page::Report;
use crate::words::caveat::Caveat;
use crate::words::caveats::Caveats;
use crate::words::{self, Align, grouped, mishaps, percent, plural};

const MAX_ROWS_SHOWN: usize = 200;
/// Marks a rate that is too close to call.
const IN_DOUBT: &str = "? ";

/// The `summary` and the `caveats` of a row. The summary is made only if `wants_json`.
pub fn describe(combination: Combination, wants_json: bool) -> (Value, Vec<Value>) {
    let caveats = match combination {
        Ok((variant, summary)) => mishaps::all_caveats(variant, summary),
        Err(halt) => words::halt(halt).iter().map(Caveat::of).collect(),
    };
    let summary =
        || json::with_warnings(combination.map_or_else(|_| json::no_summary(), |(_, it)| json::summary(it)), &caveats);
    (wants_json.then(summary).into(), caveats.iter().map(|caveat| json!(caveat)).collect())
}

/// What the output needs of a sweep's rows. There may be a million, so each form keeps only what it will show.
pub struct Rows<'a> {
    outline: &'a Outline,
    forms: Forms,
    /// The first rows, as cells for the terminal.
    shown: Vec<Vec<String>>,
    documents: Vec<Value>,
    sample: Option<Sample>,
    caveats: Caveats,
    invalid: u64,
    /// The fewest and the most runs that a valid combination had.
    runs: Option<(u64, u64)>,
}

impl<'a> Rows<'a> {
    pub fn new(outline: &'a Outline, forms: Forms, wants_report: bool) -> Self {
        let sample = wants_report.then(|| Sample::new(outline));
        let (shown, documents, caveats) = Default::default();
        Self { outline, forms, shown, documents, sample, caveats, invalid: 0, runs: None }
    }

    /// Takes every row in order.
    pub fn add(&mut self, PartRow { row, summary, caveats }: PartRow) {
        if self.shown.len() < MAX_ROWS_SHOWN {
            self.shown.push(cells(&row, self.outline));
        }
        if self.forms.json {
            // A part of the first release has no `warnings`.
            let known = json::extend(json!({"values": row.values}), summary);
            let lacks_warnings = known.get("warnings").is_none();
            self.documents.push(if lacks_warnings { json::with_warnings(known, &[]) } else { known });
        }
        if let Some(sample) = &mut self.sample {
            sample.add(&row);
        }
        if row.is_invalid() {
            self.invalid += 1;
        } else {
            self.runs =
                Some(self.runs.map_or((row.runs, row.runs), |(least, most)| (least.min(row.runs), most.max(row.runs))));
        }
        let settings = self.outline.paths.iter().zip(&row.values).map(|(path, value)| format!("{path}={value}"));
        let name = if caveats.is_empty() { String::new() } else { settings.collect::<Vec<_>>().join(", ") };
        self.caveats.add(&name, row.runs, caveats.into_iter().filter_map(|caveat| serde_json::from_value(caveat).ok()));
    }

    /// Returns the sweep's status, which is an error if a combination was invalid.
    pub(super) fn report_caveats(self, output: &mut Output) -> Status {
        report(self.outline, self.caveats, self.invalid, output)
    }
}

fn report(outline: &Outline, caveats: Caveats, invalid: u64, output: &mut Output) -> Status {
    output.report(words::warnings(&outline.warnings()));
    output.report(caveats.into_counted());
    if invalid > 0 { Status::Error } else { Status::Passed }
}

pub fn present(swept: &SweepResult, rows: Rows) -> Output {
    let Rows { outline, forms, shown, documents, sample, caveats, invalid, runs } = rows;
    let mut output = Output::new(forms);
    say_table(outline, shown, &mut output);
    let status = report(outline, caveats, invalid, &mut output);

    let (least, most) = runs.unwrap_or_default();
    let runs = words::range_of_runs(least, most);
    output.say("");
    output.say_of_files(match &swept.file {
        Some(file) => format!(
            "{} of {runs} each, in {}.{}",
            plural(swept.finished, "combination"),
            file.display(),
            remarks(swept, outline, invalid)
        ),
        None => "No combination was played, so nothing was written.".to_owned(),
    });
    output.place(&swept.placement, "sweep", || report_of(swept, outline, sample.as_ref(), &runs));
    output.field("paths", || outline.paths.clone().into());
    output.field("rows", || documents.into());
    output.with_status(status)
}

fn say_table(outline: &Outline, shown: Vec<Vec<String>>, output: &mut Output) {
    let mut header = outline.header();
    if !outline.questions.expectations.is_empty() {
        header.push("all met".to_owned());
    }
    let has_doubt = shown.iter().flat_map(|row| &row[outline.paths.len()..]).any(|cell| cell.starts_with(IN_DOUBT));
    let mut lines = words::columns([vec![header], shown].concat(), Align::Right).into_iter();
    output.say_with_lead(Tone::Heading, &lines.next().unwrap_or_default(), "");
    lines.for_each(|line| output.say(line));
    if has_doubt {
        output.say(format!("{IN_DOUBT}is {}.", words::IN_DOUBT));
    }
}

fn remarks(swept: &SweepResult, outline: &Outline, invalid: u64) -> String {
    let is_cut = swept.finished > MAX_ROWS_SHOWN as u64;
    let remarks = [
        is_cut.then(|| format!(" The first {MAX_ROWS_SHOWN} are shown.")),
        (invalid > 0).then(|| {
            format!(
                " {} of them could not be played, and {} blank results.",
                grouped(invalid),
                if invalid == 1 { "has" } else { "have" }
            )
        }),
        unfinished(swept, outline).map(|remark| format!(" {remark}")),
    ];
    remarks.into_iter().flatten().collect()
}

fn unfinished(swept: &SweepResult, outline: &Outline) -> Option<String> {
    let (left, all) = (outline.combinations() - swept.finished, plural(outline.combinations(), "combination"));
    (left > 0).then(|| format!("The sweep was interrupted, and lacks {} of its {all}.", grouped(left)))
}

fn report_of(swept: &SweepResult, outline: &Outline, sample: Option<&Sample>, runs: &str) -> Report {
    Report {
        title: format!("Sweep of {}", swept.particulars.scenario),
        about: outline.about.clone(),
        played: Played::of_sweep(&swept.particulars, &format!("{runs} of each combination, on the same dice")).markup(),
        answer: html! {
            @if let Some(sample) = sample { (sample.headline()) }
            @if let Some(remark) = unfinished(swept, outline) { p.caution { (remark) } }
        },
        sections: sample.filter(|_| !outline.asks_nothing()).map(|sample| sample.sections(outline)).unwrap_or_default(),
    }
}

fn cells(row: &SweepRow, outline: &Outline) -> Vec<String> {
    let figure = |answer: Answer| match answer.goal {
        Some(_) => format!("{}{}", if answer.is_in_doubt() { IN_DOUBT } else { "" }, percent(answer.value)),
        None => words::mean(answer.value, answer.runs, row.runs),
    };
    let answers = row.answers.iter().map(|answer| answer.map_or("-".to_owned(), figure));
    let is_judged = row.answers.iter().flatten().any(|answer| answer.goal.is_some());
    let verdict = match row.is_invalid() {
        true => (!outline.questions.expectations.is_empty()).then_some("invalid"),
        false => is_judged.then_some(if row.passed { "yes" } else { "no" }),
    };
    row.values.iter().cloned().chain(answers).chain(verdict.map(str::to_owned)).collect()
}
