//! `aggro sweep`.

use aggro_report::figures::sweep::Sample;
use aggro_runner::internal::files::CsvDraft;
use aggro_runner::internal::sweep::{Row, Sweep};
use serde_json::{Value, json};

use crate::terminal::{Finished, HEADING, Status, Terminal};
use crate::words::{self, percent, plural, rounded};
use crate::{arguments, json, progress, report};

const MOST_ROWS_SHOWN: usize = 200;

pub fn sweep(arguments: &arguments::Sweep, terminal: &mut Terminal) -> Finished {
    let Some(space) = super::open_space(&arguments.search, terminal)? else { return Ok(Status::Error) };
    let sweep = Sweep::plan(&space)?;
    let out = arguments.search.output.folder(&arguments.search.file);
    let path = out.join("sweep.csv");
    let mut file = CsvDraft::new(path.clone(), sweep.header())?;
    let (mut rows, mut documents, mut finished) = (Vec::new(), Vec::new(), 0);
    let mut sample = arguments.search.output.report.then(|| Sample::new(&sweep));

    let bar = progress::bar(Some(sweep.combinations * sweep.runs));
    sweep.play(0..sweep.combinations, &|runs| bar.inc(runs), |row| {
        finished += 1;
        file.row(sweep.cells(&row))?;
        sample.iter_mut().for_each(|sample| sample.add(&row));
        documents.extend(terminal.wants_json().then(|| to_json(&row)));
        rows.extend((rows.len() < MOST_ROWS_SHOWN).then(|| shown(&sweep, &row)));
        Ok(())
    })?;
    drop(bar);
    if finished > 0 {
        file.finish()?.keep()?;
    }

    let header = [sweep.header(), vec!["all met".to_owned()]].concat();
    let mut lines = words::columns([vec![header], rows].concat(), 0).into_iter();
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
        plural(sweep.runs, "run"),
        path.display()
    ));
    if let Some(sample) = sample.filter(|_| finished > 0) {
        report::write(&report::of_sweep(&arguments.search.file, &space, &sweep, &sample)?, &out, terminal)?;
    }
    terminal.field("paths", || space.axes.iter().map(|axis| axis.path.as_str()).collect());
    terminal.field("rows", || documents.into());
    Ok(Status::Passed)
}

fn shown(sweep: &Sweep, row: &Row) -> Vec<String> {
    let rates = sweep.questions.expectations.len();
    let answers = sweep.questions.answers(&row.summary).into_iter().enumerate();
    let answers =
        answers.map(|(index, answer)| answer.map_or("-".to_owned(), if index < rates { percent } else { rounded }));
    row.values
        .iter()
        .cloned()
        .chain(answers)
        .chain([if row.summary.passed() { "yes" } else { "no" }.to_owned()])
        .collect()
}

fn to_json(row: &Row) -> Value {
    json::extend(json!({"values": row.values}), json::summary(&row.summary))
}
