//! Errors and warnings, and their collection during a load.

mod code;
mod pruned;

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

pub use self::code::{Code, CodeGroup};
pub(crate) use self::pruned::Pruned;
use crate::files::Files;
use crate::location::{Location, Span};
use crate::order::Order;

/// More errors than this are no help to anyone, and looking for them takes time.
const MAX_ERRORS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

/// What is wrong, where, and the way out. `At` is how the place is given.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic<At = Location> {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub at: Option<At>,
    /// A few words beside the caret.
    pub label: Option<String>,
    pub help: Option<String>,
}

/// A diagnostic during a load, before its place has been looked up.
pub(crate) type Problem = Diagnostic<Span>;

/// The result of a load. `value` is `None` exactly when a diagnostic is an error.
pub struct Loaded<T> {
    pub value: Option<T>,
    pub diagnostics: Vec<Diagnostic>,
}

impl<T> Loaded<T> {
    /// Keeps the errors, and the warnings of unread folders and files, which make any answer doubtful.
    pub fn without_lints(mut self) -> Self {
        self.diagnostics.retain(|diagnostic| {
            diagnostic.is_error() || [Code::UnreadFolder, Code::UnreadFile].contains(&diagnostic.code)
        });
        self
    }
}

impl<At> Diagnostic<At> {
    pub fn error(code: Code, at: impl Into<Option<At>>, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, code, message: message.into(), at: at.into(), label: None, help: None }
    }

    pub fn warning(code: Code, at: impl Into<Option<At>>, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, at, message) }
    }

    pub fn unreadable(files: &dyn Files, path: &Path, error: &std::io::Error, at: Option<At>) -> Self {
        let help = if at.is_some() { "a path is relative to the file that it is written in" } else { "check the path" };
        let help = if error.kind() == ErrorKind::IsADirectory { "name a file in that folder" } else { help };
        let is_misnamed = matches!(error.kind(), ErrorKind::NotFound | ErrorKind::IsADirectory);
        // A file writes its paths from its own folder, so there only the name is offered.
        let offered = |name: String| if at.is_some() { name } else { path.with_file_name(name).display().to_string() };
        let label = is_misnamed
            .then(|| neighbour(files, path))
            .flatten()
            .map(|name| format!("did you mean `{}`?", offered(name)));
        let message = format!("cannot read {}: {}", path.display(), plain_cause(error));
        Self { label, ..Self::error(Code::Unreadable, at, message).help(help) }
    }

    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Offers the nearest of the `known` names, or else lists them.
    pub fn suggest<'a>(self, written: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        match nearest(written, known.iter().copied()) {
            Some(name) => self.label(format!("did you mean `{name}`?")),
            None => self.list(known),
        }
    }

    pub(crate) fn list<'a>(self, known: impl IntoIterator<Item = &'a str>) -> Self {
        let mut known = known.into_iter();
        let shown = known.by_ref().take(40).collect::<Vec<_>>().join(", ");
        let more = if known.next().is_some() { ", …" } else { "" };
        if shown.is_empty() { self } else { self.help(format!("the choices are {shown}{more}")) }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// Why a file could not be used, in words that are the same on every system.
pub fn plain_cause(error: &std::io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        ErrorKind::IsADirectory => "it is a folder, not a file".to_owned(),
        ErrorKind::NotADirectory => "a file is where a folder should be".to_owned(),
        ErrorKind::AlreadyExists => "something else already has that name".to_owned(),
        other => other.to_string(),
    }
}

/// The name beside `path` that it probably stands for, misspelt or without its extension.
fn neighbour(files: &dyn Files, path: &Path) -> Option<String> {
    let written = path.file_name()?.to_str()?;
    let entries = files.list(&Path::new(".").join(path.parent()?)).ok()?;
    let mut names: Vec<_> = entries.into_iter().filter_map(|name| name.into_string().ok()).collect();
    names.retain(|name| name != written);
    names.order_by_key(|name| (!name.ends_with(".ron"), name.clone()));
    let stem = |name| Path::new(name).file_stem().and_then(|stem| stem.to_str());
    let names = || names.iter().map(String::as_str);
    let with_stem = |wanted| names().find(|&name| stem(name) == Some(wanted));
    let meant = with_stem(written).or_else(|| nearest(written, names()));
    meant.or_else(|| with_stem(nearest(written, names().filter_map(stem))?)).map(str::to_owned)
}

/// The known name that `written` is probably a misspelling of.
pub fn nearest<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let written = written.to_lowercase();
    let allowed = (written.chars().count() / 3).clamp(1, 4);
    let similar_length = known.into_iter().filter(|name| name.len().abs_diff(written.len()) <= 4 * allowed);
    let scored = similar_length
        .filter(|name| name.len() < 200)
        .map(|name| (strsim::osa_distance(&written, &name.to_lowercase()), name));
    scored.filter(|&(distance, _)| distance <= allowed).min_by_key(|&(distance, _)| distance).map(|(_, name)| name)
}

/// All that one load has found so far.
#[derive(Clone, Default)]
pub(crate) struct Problems {
    found: Vec<Problem>,
    seen: BTreeSet<(Option<Span>, String)>,
    errors: usize,
    pruned: Vec<Arc<Pruned>>,
}

impl Problems {
    pub(crate) fn add(&mut self, problem: Problem) {
        let place = problem.at.map(|span| Span { layer: 0, ..span });
        if !self.is_full() && self.seen.insert((place, problem.message.clone())) {
            self.errors += usize::from(problem.is_error());
            self.found.push(problem);
        }
    }

    pub(crate) fn into_first(self) -> Option<Problem> {
        self.found.into_iter().next()
    }

    pub(crate) fn absorb(&mut self, others: Self) {
        others.found.into_iter().for_each(|problem| self.add(problem));
    }

    pub(crate) fn fail<T>(&mut self, problem: Problem) -> Option<T> {
        self.add(problem);
        None
    }

    pub(crate) fn note_pruned(&mut self, pruned: Pruned) {
        self.pruned.push(Arc::new(pruned));
    }

    /// Reports that one of `fields` is needed, unless the record in which the problem lies had one that was faulty.
    pub(crate) fn missing<T>(&mut self, fields: &[&str], problem: Problem) -> Option<T> {
        self.missing_beside(problem.at.unwrap_or_default(), fields, problem)
    }

    /// As [`Self::missing`], for a problem that points outside the record. `place` is in the record.
    pub(crate) fn missing_beside<T>(&mut self, place: Span, fields: &[&str], problem: Problem) -> Option<T> {
        let is_the_cause = |pruned: &Arc<Pruned>| fields.contains(&pruned.field.as_str()) && pruned.was_beside(place);
        if self.pruned.iter().any(is_the_cause) { None } else { self.fail(problem) }
    }

    /// Reports that `name` means nothing, unless a faulty value mentioned it.
    pub(crate) fn unknown<T>(&mut self, name: &str, problem: Problem) -> Option<T> {
        if self.pruned.iter().any(|pruned| pruned.words.contains(name)) { None } else { self.fail(problem) }
    }

    /// Whether one of `fields` was faulty anywhere.
    pub(crate) fn has_pruned(&self, fields: &[&str]) -> bool {
        self.pruned.iter().any(|pruned| fields.contains(&pruned.field.as_str()))
    }

    pub(crate) fn has_any_within(&self, whole: Span, code: Code) -> bool {
        self.found.iter().any(|problem| problem.code == code && problem.at.is_some_and(|at| whole.contains(at)))
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub(crate) fn is_full(&self) -> bool {
        self.errors >= MAX_ERRORS
    }

    /// Errors first, each kind in the order of the files.
    pub(crate) fn into_diagnostics(mut self, locate: impl Fn(Span) -> Location) -> Vec<Diagnostic> {
        self.found.order_by_key(|problem| (problem.severity, problem.at));
        if self.is_full() {
            self.found.push(Problem::error(Code::Limit, None, format!("stopped looking after {MAX_ERRORS} errors")));
        }
        let located = |Problem { severity, code, message, at, label, help }| {
            let at = at.filter(|span: &Span| !span.is_built_in()).map(&locate);
            let message = match at.as_ref().and_then(Location::cell) {
                Some(cell) => format!("{message} ({cell})"),
                None => message,
            };
            Diagnostic { severity, code, message, at, label, help }
        };
        self.found.into_iter().map(located).collect()
    }
}
