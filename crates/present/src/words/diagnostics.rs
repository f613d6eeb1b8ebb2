//! Errors and warnings, with their line and a caret.

use std::path::Path;

use aggro_data::{Code, Diagnostic};
use aggro_runner::halt::Halt;
use aggro_runner::observe::omissions::Omission;
use aggro_runner::observe::warnings::Warning;
use aggro_runner::printable::printable;
use aggro_sim::fight::Limit;
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::plural;

pub(crate) const NOTHING_TO_JUDGE: &str = "there is nothing to judge: the scenario has no expectation and no measure";
pub(crate) const ADD_A_MEASURE: &str =
    r#"add what to compare to the scenario, such as `measure: {"damage": (at_end: "sum(party, it.damage_taken)")}`"#;

/// With colours, which the stream that it is printed to strips where they are not wanted.
pub fn render_diagnostic(diagnostic: &Diagnostic) -> String {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(printable(&diagnostic.message)).id(diagnostic.code.name()));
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

pub(crate) fn halt(halt: &Halt) -> Vec<Diagnostic> {
    let error = |code| Diagnostic::error(code, None, halt.to_string());
    vec![match halt {
        Halt::Refused(errors) => return errors.clone(),
        Halt::Interrupted => return Vec::new(),
        Halt::Limit { limit: Limit::Ledge, .. } => error(Code::BadValue).help("give that `spawn` a `pos` on the floor"),
        Halt::Limit { .. } => error(Code::Limit).help("spawn fewer creatures, or shorten the run"),
        Halt::LargeSnapshot { .. } => error(Code::Limit).help("raise the scenario's `sample`, or pass --no-snapshots"),
        Halt::Write { .. } => {
            error(Code::Unwritable).help("check that the folder can be written to and that the disk has room")
        }
        Halt::Read { .. } => error(Code::Unreadable),
    }]
}

pub(crate) fn warnings(warnings: &[Warning]) -> impl Iterator<Item = Diagnostic> {
    warnings.iter().map(warning)
}

fn warning(warning: &Warning) -> Diagnostic {
    let rows = |scenario: &Path, count: u64| format!("in {}, {}", scenario.display(), plural(count, "recorded row"));
    let (code, message, help) = match warning {
        Warning::OfLoad(diagnostic) => return diagnostic.clone(),
        Warning::NeverHappened { scenario, omission } => return never_happened(omission, scenario),
        Warning::SkippedRows { scenario, count, first_line } => (
            Code::SkippedRows,
            format!("{} did nothing, the first on line {first_line} of the recording", rows(scenario, *count)),
            "a row is skipped when its `who` is down, gone, evading or stunned, or its `on` is not standing; look at `health` and the leash",
        ),
        Warning::LateRows { scenario, count, first_line } => (
            Code::SkippedRows,
            format!(
                "{} came after the end of the run, from line {first_line} of the recording",
                rows(scenario, *count)
            ),
            "raise `length` to play them",
        ),
        Warning::NothingToJudge => (Code::NothingToJudge, NOTHING_TO_JUDGE.to_owned(), ADD_A_MEASURE),
        Warning::OrphanSnapshot(path) => (
            Code::OrphanSnapshot,
            format!("{} belongs to no scenario", path.display()),
            "delete it if its scenario was removed or renamed",
        ),
        Warning::CutOffLine { log, line } => (
            Code::CutOff,
            format!("the last line of {}, line {line}, is cut off and left out", log.display()),
            "copy the log again once the game has written it; if the line is whole, end it with a line break",
        ),
    };
    Diagnostic::warning(code, None, message).help(help)
}

fn never_happened(omission: &Omission, scenario: &Path) -> Diagnostic {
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
    Diagnostic::warning(Code::NeverHappened, None, format!("in {}, {what}", scenario.display())).help(help)
}
