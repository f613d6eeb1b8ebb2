//! What a command has to say, in every form that was asked for.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use aggro_data::Diagnostic;
use aggro_runner::store::REPORT_FILE;
use serde_json::{Map, Value};

/// The forms of output that are wanted besides lines for a terminal. They cost work, so only these are made.
#[derive(Clone, Copy, Default)]
pub struct Forms {
    pub json: bool,
    pub page: bool,
}

/// How a command ended. Of several, the later in this list counts. The numbers are the exit statuses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Passed = 0,
    Failed = 1,
    Error = 2,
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

#[derive(Default)]
pub struct Output {
    pub status: Status,
    /// In the order in which they are to be shown. The diagnostics among them go into the JSON document too.
    pub items: Vec<Item>,
    /// The command's own fields of the JSON document; empty unless JSON was asked for.
    pub fields: Map<String, Value>,
    pub page: Option<Page>,
    forms: Forms,
    indent: &'static str,
}

pub enum Item {
    Line(Line),
    /// A line that says where a file is. It is left out if the command's files could not be written.
    FileNotice(Line),
    Diagnostic(Diagnostic),
}

/// A line of prose. It may hold users' text, which whoever prints it must make safe.
pub struct Line {
    pub indent: &'static str,
    /// The start of the line, which stands out in this `tone`.
    pub lead: String,
    pub tone: Tone,
    pub rest: String,
}

#[derive(Clone, Copy)]
pub enum Tone {
    Plain,
    Good,
    Bad,
    Heading,
}

/// An HTML report, and where it is to be written.
pub struct Page {
    pub path: PathBuf,
    pub html: String,
}

impl Output {
    pub(crate) fn new(forms: Forms) -> Self {
        Self { forms, ..Self::default() }
    }

    pub(crate) fn with_status(self, status: Status) -> Self {
        Self { status, ..self }
    }

    pub(crate) fn say(&mut self, line: impl Display) {
        self.say_with_lead(Tone::Plain, "", line);
    }

    pub(crate) fn say_with_lead(&mut self, tone: Tone, lead: &str, rest: impl Display) {
        self.items.push(Item::Line(Line { indent: self.indent, lead: lead.to_owned(), tone, rest: rest.to_string() }));
    }

    /// A line that starts with `ok` or `FAIL`.
    pub(crate) fn say_verdict(&mut self, passed: bool, rest: impl Display) {
        if passed {
            self.say_with_lead(Tone::Good, "ok    ", rest)
        } else {
            self.say_with_lead(Tone::Bad, "FAIL  ", rest)
        }
    }

    /// A line that is true only once the command's files have been written.
    pub(crate) fn say_of_files(&mut self, line: impl Display) {
        self.items.push(Item::FileNotice(Line {
            indent: "",
            lead: String::new(),
            tone: Tone::Plain,
            rest: line.to_string(),
        }));
    }

    /// Indents the lines that `say` adds, so that they stand under a verdict's lead.
    pub(crate) fn indented(&mut self, say: impl FnOnce(&mut Self)) {
        self.indent = "      ";
        say(self);
        self.indent = "";
    }

    pub(crate) fn report(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        self.items.extend(diagnostics.into_iter().map(Item::Diagnostic));
    }

    /// Ends the output with an error.
    pub(crate) fn refuse(mut self, error: Diagnostic) -> Self {
        self.report([error]);
        self.with_status(Status::Error)
    }

    /// Adds a field to the JSON document, if one is wanted.
    pub(crate) fn field(&mut self, name: &str, value: impl FnOnce() -> Value) {
        if self.forms.json {
            self.fields.insert(name.to_owned(), value());
        }
    }

    /// Adds the report, and a line that says where it is.
    pub(crate) fn attach_page(&mut self, folder: &Path, html: String) {
        let path = folder.join(REPORT_FILE);
        self.say_of_files(format!("The report is {}", path.display()));
        self.page = Some(Page { path, html });
    }
}
