//! Everything that reaches the user: prose or one JSON document on stdout, diagnostics on stderr, and the exit status.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use aggro_data::{Diagnostic, Loaded};
use aggro_runner::internal::batch::is_interrupted;
use aggro_runner::internal::printable::printable;
use aggro_runner::internal::{Halt, load};
use anstyle::{AnsiColor, Style};
use serde_json::{Map, Value};

use crate::{json, words};

pub(crate) const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const HEADING: Style = Style::new().bold();

/// The style and the lead of a verdict's line.
pub(crate) fn ok_or_fail(passed: bool) -> (Style, &'static str) {
    if passed { (GOOD, "ok    ") } else { (BAD, "FAIL  ") }
}

/// How a command ended. The worst of its parts counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Passed,
    Failed,
    Error,
    /// As a shell reports Ctrl-C.
    Interrupted = 130,
}

impl Status {
    pub(crate) fn of(passed: bool) -> Self {
        if passed { Self::Passed } else { Self::Failed }
    }

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Error => "error",
            Self::Interrupted => "interrupted",
        }
    }
}

pub(crate) type Finished = Result<Status, Halt>;

pub(crate) struct Terminal {
    /// The fields of the JSON document, if that is what is wanted.
    document: Option<Map<String, Value>>,
    diagnostics: Vec<Diagnostic>,
    reported: BTreeSet<load::Identity>,
    indent: &'static str,
    stdout_error: Option<io::Error>,
}

impl Terminal {
    pub(crate) fn new(json: bool) -> Self {
        Self {
            document: json.then(Map::new),
            diagnostics: Vec::new(),
            reported: BTreeSet::new(),
            indent: "",
            stdout_error: None,
        }
    }

    /// A line of prose. Whatever it holds stays text.
    pub(crate) fn say(&mut self, line: impl Display) {
        self.say_styled(Style::new(), "", line);
    }

    /// A line of prose whose `lead` stands out.
    pub(crate) fn say_styled(&mut self, style: Style, lead: &str, rest: impl Display) {
        if self.document.is_none() {
            let line = format!("{}{style}{}{style:#}{}", self.indent, printable(lead), printable(&rest.to_string()));
            self.write(&format!("{}\n", line.trim_end()));
        }
    }

    /// Text of our own making, such as a script.
    pub(crate) fn say_verbatim(&mut self, text: &str) {
        if self.document.is_none() {
            self.write(text);
        }
    }

    /// Sets what `say` says under the line before.
    pub(crate) fn indented(&mut self, say: impl FnOnce(&mut Self)) {
        self.indent = "      ";
        say(self);
        self.indent = "";
    }

    /// A line on stderr that is no diagnostic.
    pub(crate) fn remark(&mut self, line: impl Display) {
        writeln!(anstream::stderr(), "{}", printable(&line.to_string())).ok();
    }

    pub(crate) fn wants_json(&self) -> bool {
        self.document.is_some()
    }

    /// A field of the JSON document.
    pub(crate) fn field(&mut self, name: &str, value: impl FnOnce() -> Value) {
        if let Some(document) = &mut self.document {
            document.insert(name.to_owned(), value());
        }
    }

    /// Each diagnostic is shown once, however many scenarios find it.
    pub(crate) fn report(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        for diagnostic in diagnostics {
            if self.reported.insert(load::identity(&diagnostic)) {
                // With stderr gone there is nobody left to tell.
                writeln!(anstream::stderr(), "{}\n", words::diagnostic(&diagnostic)).ok();
                self.diagnostics.push(diagnostic);
            }
        }
    }

    /// Reports what a load found, and gives its value if it has one.
    pub(crate) fn accept<T>(&mut self, loaded: Loaded<T>) -> Option<T> {
        self.report(loaded.diagnostics);
        loaded.value
    }

    pub(crate) fn refuse(&mut self, diagnostic: Diagnostic) -> Finished {
        self.report([diagnostic]);
        Ok(Status::Error)
    }

    /// So that they are shown again if they are found again.
    pub(crate) fn forget_diagnostics(&mut self) {
        self.reported.clear();
        self.diagnostics.clear();
    }

    pub(crate) fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub(crate) fn close(mut self, finished: Finished) -> ExitCode {
        let mut status = finished.unwrap_or_else(|halt| {
            self.report(words::halt(halt));
            Status::Error
        });
        if is_interrupted() {
            self.remark("Interrupted. Only what had finished is reported.");
            status = Status::Interrupted;
        }
        if let Some(fields) = self.document.take() {
            let mut document = Map::from_iter([("status".to_owned(), status.word().into())]);
            document.extend(fields);
            document.insert("diagnostics".to_owned(), self.diagnostics.iter().map(json::diagnostic).collect());
            self.write(&format!("{:#}\n", Value::Object(document)));
        }
        if let Some(error) = self.stdout_error.take().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
            self.report(words::halt(Halt::Write { path: "the output".into(), error }));
            status = Status::Error;
        }
        ExitCode::from(status as u8)
    }

    /// Whether nobody reads the output any more, so that further work is in vain.
    pub(crate) fn is_closed(&self) -> bool {
        self.stdout_error.is_some()
    }

    fn write(&mut self, text: &str) {
        if !self.is_closed() {
            self.stdout_error = anstream::stdout().write_all(text.as_bytes()).err();
        }
    }
}
