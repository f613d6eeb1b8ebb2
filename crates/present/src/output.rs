//! What a command has to say, in every form that was asked for.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use aggro_data::Diagnostic;
use aggro_runner::printable::listed;
use aggro_runner::store::destination::Placement;
use serde_json::{Map, Value};

use crate::page::Report;

/// The forms of output that are wanted besides lines for a terminal. They cost work, so only these are made. Whether
/// there is a page is up to a result's [`Placement`].
#[derive(Clone, Copy, Default)]
pub struct Forms {
    pub json: bool,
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
    page: Option<Page>,
    forms: Forms,
    indent: &'static str,
}

#[derive(Clone)]
pub enum Item {
    Line(Line),
    /// A line that says where a file is. It is left out if the command's files could not be written.
    FileNotice(Line),
    Diagnostic(Diagnostic),
}

/// A line of prose. It may hold users' text, which whoever prints it must make safe.
#[derive(Clone)]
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

impl Line {
    pub(crate) fn text(&self) -> String {
        format!("{}{}{}", self.indent, self.lead, self.rest).trim_end().to_owned()
    }
}

/// A report, and where it is to be written.
pub(crate) struct Page {
    pub(crate) path: PathBuf,
    pub(crate) report: Report,
}

impl Output {
    pub(crate) fn new(forms: Forms) -> Self {
        Self { forms, ..Self::default() }
    }

    pub(crate) fn take_page(&mut self) -> Option<Page> {
        self.page.take()
    }

    pub(crate) fn wants_json(&self) -> bool {
        self.forms.json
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

    /// Adds the report if there is to be one, and says where it is and which older files are still there. `noun` is
    /// what to call the command's work.
    pub(crate) fn place(&mut self, placement: &Placement, noun: &str, report: impl FnOnce() -> Report) {
        if let Some(path) = &placement.report {
            self.page = Some(Page { path: path.clone(), report: report() });
            self.say_of_files(format!("The report is {}", path.display()));
        }
        let describe = |path: &PathBuf| match path.ends_with("threat.csv") {
            true => format!("the traces in {}", path.parent().unwrap_or(Path::new("")).display()),
            false => path.display().to_string(),
        };
        let stale: Vec<_> = placement.stale.iter().map(describe).collect();
        if !stale.is_empty() {
            self.say_of_files(format!("Left from earlier, and not of this {noun}: {}.", listed(&stale, stale.len())));
        }
        self.field("stale_files", || placement.stale.iter().map(|path| path.to_string_lossy()).collect());
    }
}
