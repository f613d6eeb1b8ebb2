//! Everything that reaches the user: prose or one JSON document on stdout, diagnostics on stderr, and the exit status.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use aggro_data::{Diagnostic, Loaded};
use aggro_present::{Forms, Item, Line, Output, Status, Tone, commands};
use aggro_runner::halt::Halt;
use aggro_runner::host::Host;
use aggro_runner::play::repeats;
use aggro_runner::printable::printable;
use aggro_runner::store::drafts::{Drafts, Written};
use anstyle::{AnsiColor, Style};
use serde_json::{Map, Value};

use crate::interrupt::Interrupt;
use crate::progress::Bar;

/// How a command ended.
pub(crate) type Finished = Result<Status, Halt>;

pub(crate) struct Terminal {
    /// The command's own fields of the JSON document, if that is wanted in place of prose.
    fields: Option<Map<String, Value>>,
    diagnostics: Vec<Diagnostic>,
    reported: BTreeSet<repeats::Identity>,
    /// The prose and the diagnostics so far, which a report repeats.
    shown: Vec<Item>,
    stdout_error: Option<io::Error>,
    interrupt: Interrupt,
    after_ctrl_c: &'static str,
}

impl Terminal {
    pub(crate) fn new(json: bool) -> Self {
        Self {
            fields: json.then(Map::new),
            diagnostics: Vec::new(),
            reported: BTreeSet::new(),
            shown: Vec::new(),
            stdout_error: None,
            interrupt: Interrupt::catch(json),
            after_ctrl_c: "Interrupted. Only what had finished is reported.",
        }
    }

    pub(crate) fn host(&self) -> Host {
        let mut host = Host::default();
        host.cancel = self.interrupt.cancel.clone();
        host.progress = Box::new(Bar::default());
        host
    }

    /// For a command that can report on what it has finished. The first Ctrl-C then cancels it, and only the second
    /// ends the process.
    pub(crate) fn heed_ctrl_c(&self) {
        self.interrupt.heed();
    }

    /// For a command whose usual end is Ctrl-C.
    pub(crate) fn end_by_ctrl_c(&mut self, farewell: &'static str) {
        self.heed_ctrl_c();
        self.after_ctrl_c = farewell;
    }

    pub(crate) fn forms(&self) -> Forms {
        Forms { json: self.wants_json() }
    }

    pub(crate) fn wants_json(&self) -> bool {
        self.fields.is_some()
    }

    /// Whether nobody reads the output any more. A command with an end goes on all the same, for its exit status.
    pub(crate) fn is_closed(&self) -> bool {
        self.stdout_error.is_some()
    }

    /// Reports what a load found. If that includes an error, the command has nothing more to say.
    pub(crate) fn accept<T>(&mut self, loaded: Loaded<T>) -> Result<T, Halt> {
        self.shown.extend(loaded.diagnostics.iter().cloned().map(Item::Diagnostic));
        loaded.diagnostics.into_iter().for_each(|diagnostic| self.report(diagnostic));
        loaded.value.ok_or(Halt::Refused(Vec::new()))
    }

    /// Gives the output's page and the `drafts` their names, and shows the output. No file is replaced unless all of
    /// them could be written. If that fails, what the command found is still printed.
    pub(crate) fn deliver(&mut self, mut output: Output, mut drafts: Vec<Written>) -> Finished {
        let page = aggro_present::take_report(&mut output, &self.shown)
            .map(|(path, html)| Drafts::beside(path, html.as_bytes()));
        let written = page.transpose().and_then(|page| {
            drafts.extend(page);
            drafts.into_iter().try_for_each(Written::keep)
        });
        if written.is_err() {
            output.items.retain(|item| !matches!(item, Item::FileNotice(_)));
            output.fields.clear();
        }
        let status = self.show(output);
        written.map(|()| status)
    }

    /// For an output that comes with no files. Returns its status.
    pub(crate) fn show(&mut self, output: Output) -> Status {
        self.shown.extend(output.items.iter().cloned());
        for item in output.items {
            match item {
                Item::Line(line) | Item::FileNotice(line) => self.print(&line),
                Item::Diagnostic(diagnostic) => self.report(diagnostic),
            }
        }
        if let Some(fields) = &mut self.fields {
            for (name, value) in output.fields {
                // A command that shows its results one by one gives a list in pieces.
                match (fields.get_mut(&name), value) {
                    (Some(Value::Array(earlier)), Value::Array(more)) => earlier.extend(more),
                    (_, value) => drop(fields.insert(name, value)),
                }
            }
        }
        output.status
    }

    /// The script is of our own making, so it is printed as it is.
    pub(crate) fn show_script(&mut self, script: &str) {
        match &mut self.fields {
            Some(fields) => drop(fields.insert("script".to_owned(), script.into())),
            None => self.write(script),
        }
    }

    /// A line on stderr that is no diagnostic.
    pub(crate) fn remark(&mut self, line: impl Display) {
        writeln!(anstream::stderr(), "{}", printable(&line.to_string())).ok();
    }

    /// Lets the diagnostics that have been shown be shown again, for a new run of `--watch`.
    pub(crate) fn forget_diagnostics(&mut self) {
        self.reported.clear();
        self.diagnostics.clear();
        self.shown.clear();
    }

    pub(crate) fn close(mut self, finished: Finished) -> ExitCode {
        let mut status = finished.unwrap_or_else(|halt| self.show(commands::halt(&halt)));
        if self.interrupt.cancel.is_requested() {
            self.remark(self.after_ctrl_c);
            status = Status::Interrupted;
        }
        if let Some(fields) = self.fields.take() {
            let document = format!("{:#}\n", aggro_present::json_document(status, fields, &self.diagnostics));
            let interrupt = self.interrupt.clone();
            let mut owes_document = interrupt.owes_document();
            self.write(&document);
            *owes_document = false;
        }
        if let Some(error) = self.stdout_error.take().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
            status = self.show(commands::halt(&Halt::Write { path: "the output".into(), error }));
        }
        ExitCode::from(status as u8)
    }

    /// Whatever the line holds stays text: no character of it can steer the terminal.
    fn print(&mut self, Line { indent, lead, tone, rest }: &Line) {
        if self.wants_json() {
            return;
        }
        let style = match tone {
            Tone::Plain => Style::new(),
            Tone::Good => AnsiColor::Green.on_default(),
            Tone::Bad => AnsiColor::Red.on_default().bold(),
            Tone::Heading => Style::new().bold(),
        };
        let line = format!("{indent}{style}{}{style:#}{}", printable(lead), printable(rest));
        self.write(&format!("{}\n", line.trim_end()));
    }

    /// Each diagnostic is shown once, however many scenarios or steps of a command find it.
    fn report(&mut self, diagnostic: Diagnostic) {
        if self.reported.insert(repeats::identity(&diagnostic)) {
            // With stderr gone there is nobody left to tell.
            writeln!(anstream::stderr(), "{}\n", aggro_present::render_diagnostic(&diagnostic)).ok();
            self.diagnostics.push(diagnostic);
        }
    }

    fn write(&mut self, text: &str) {
        if !self.is_closed() {
            self.stdout_error = anstream::stdout().write_all(text.as_bytes()).err();
        }
    }
}
