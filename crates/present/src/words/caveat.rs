//! One warning or error about one variant or combination, as plain text.

use aggro_data::{Code, Diagnostic, Quotation, Severity};
use serde::{Deserialize, Serialize};

/// The parts of a sweep store these, so a change to the fields is a change to their format.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Caveat {
    /// The same for two caveats that are about the same thing, though their details may differ.
    pub(crate) topic: String,
    pub(crate) code: String,
    pub(crate) is_error: bool,
    pub(crate) message: String,
    pub(crate) label: Option<String>,
    pub(crate) help: Option<String>,
    pub(crate) at: Option<Quotation>,
    /// In how many runs it was so; `None` if it is not about single runs.
    pub(crate) runs: Option<u64>,
}

impl Caveat {
    pub(crate) fn new(code: Code, subject: &str, message: String, help: impl Into<String>, runs: Option<u64>) -> Self {
        let (topic, code) = (format!("{} {subject}", code.name()), code.name().to_owned());
        Self { topic, code, is_error: false, message, label: None, help: Some(help.into()), at: None, runs }
    }

    /// Diagnostics at one place that differ only in their numbers share a topic, as the values of one `--vary` do.
    pub(crate) fn of(diagnostic: &Diagnostic) -> Self {
        let at = diagnostic.at.as_ref().map(|at| at.quotation());
        let place = at.as_ref().map(|at| format!("{}:{}:{}", at.file, at.line, at.column)).unwrap_or_default();
        let wording = diagnostic.message.replace(|c: char| c.is_ascii_digit() || ".-".contains(c), "");
        Self {
            topic: format!("{place} {wording}"),
            code: diagnostic.code.name().to_owned(),
            is_error: diagnostic.is_error(),
            message: diagnostic.message.clone(),
            label: diagnostic.label.clone(),
            help: diagnostic.help.clone(),
            at,
            runs: None,
        }
    }

    /// Whether loading gives it, and not playing. Only the topics of [`Self::new`] start with their code.
    pub(super) fn is_from_loading(&self) -> bool {
        self.at.is_some() || !(self.is_error || self.topic.starts_with(&self.code))
    }

    pub(super) fn into_diagnostic(self, message: String) -> Diagnostic {
        Diagnostic {
            severity: if self.is_error { Severity::Error } else { Severity::Warning },
            // A later release may have written a code that this one does not know.
            code: Code::named(&self.code).unwrap_or(Code::OtherInputs),
            message,
            at: self.at.map(Into::into),
            label: self.label,
            help: self.help,
        }
    }
}
