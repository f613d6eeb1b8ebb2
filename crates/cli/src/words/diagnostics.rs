//! Errors and warnings, with their line and a caret.

use std::path::Path;

use aggro_data::Diagnostic;
use aggro_runner::internal::Halt;
use aggro_runner::internal::omissions::Omission;
use aggro_runner::internal::printable::printable;
use aggro_sim::fight::Limit;
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

/// Styled; the stream strips the colour where it is not wanted.
pub(crate) fn diagnostic(diagnostic: &Diagnostic) -> String {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(printable(&diagnostic.message)).id(diagnostic.code));
    let label = diagnostic.label.as_deref().map(printable);
    match &diagnostic.at {
        Some(at) if at.excerpt().0.is_empty() => {
            group = group
                .element(Origin::path(printable(at.file())).line(at.line()))
                .elements(label.map(|label| Level::HELP.message(label)));
        }
        Some(at) => {
            let (line, part) = at.excerpt();
            // The renderer replaces the other controls. `¿` is as long as these, so the caret stays in its place.
            let line = line.replace(|c| matches!(c, '\u{80}'..='\u{9F}'), "¿");
            let snippet = Snippet::source(line).line_start(at.line()).path(printable(at.file()));
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(part).label(label)));
        }
        None => group = group.elements(label.map(|label| Level::HELP.message(label))),
    }
    group = group.elements(diagnostic.help.as_deref().map(|help| Level::HELP.message(printable(help))));
    Renderer::styled().render(&[group])
}

pub(crate) fn halt(halt: Halt) -> Vec<Diagnostic> {
    let error = |code| Diagnostic::error(code, None, halt.to_string());
    vec![match halt {
        Halt::Refused(errors) => return errors,
        Halt::Interrupted => return Vec::new(),
        Halt::Limit { limit: Limit::Ledge, .. } => error("bad-value").help("give that `spawn` a `pos` on the floor"),
        Halt::Limit { .. } => error("limit").help("spawn fewer creatures, or shorten the run"),
        Halt::LargeSnapshot { .. } => error("limit").help("raise the scenario's `sample`, or pass --no-snapshots"),
        Halt::Write { .. } => {
            error("unwritable").help("check that the folder can be written to and that the disk has room")
        }
        Halt::Read { .. } => error("unreadable"),
    }]
}

pub(crate) fn omission(omission: &Omission, scenario: &Path) -> Diagnostic {
    let (what, help) = match omission {
        Omission::NeverEngaged(creature) => {
            (format!("{creature} never engaged"), "bring the party nearer, or aim something at it")
        }
        Omission::NeverUsed(actor, ability) => (
            format!("{actor} never used `{ability}`"),
            "look at its `range`, `on` and `when`, and at the abilities before it",
        ),
        Omission::NeverReached(line) => {
            (format!("`script.{line}` never reached a recipient"), "look at its time, its `who` and its `on`")
        }
        Omission::NeverStoppedCasting(actor) => (
            format!("{actor} had somewhere to go, but never stopped casting"),
            "give its casts `when: \"not self.moving\"`",
        ),
    };
    Diagnostic::warning("never-happened", None, format!("in {}, {what}", scenario.display())).help(help)
}
