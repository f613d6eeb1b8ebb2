//! Errors and warnings, with their line and a caret.

use aggro_data::{Code, Diagnostic};
use aggro_runner::halt::Halt;
use aggro_runner::observe::warnings::Warning;
use aggro_runner::printable::printable;
use aggro_sim::fight::Limit;
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

const NOTHING_TO_JUDGE: &str = "there is nothing to judge: the scenario has no expectation and no measure";
const ADD_A_MEASURE: &str =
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
            let quotation = at.quotation();
            // The renderer replaces the other controls. `¿` is as long as these, so the caret stays in its place.
            let text = quotation.text.replace(|c| matches!(c, '\u{80}'..='\u{9F}'), "¿");
            let mut snippet = Snippet::source(text).line_start(at.line());
            // The renderer counts the column from the start of what it is given.
            if quotation.is_from_start_of_line() {
                snippet = snippet.path(printable(at.file()));
            } else {
                group = group.element(Origin::path(printable(at.file())).line(at.line()).char_column(quotation.column));
            }
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(quotation.part).label(label)));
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
        Halt::Limit { culprit: Some(_), .. } => {
            error(Code::Limit).help("a chain must end: give it a `when` or a `chance`, or have it reach or spawn fewer")
        }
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
    let (code, message, help) = match warning {
        Warning::OfLoad(diagnostic) => return diagnostic.clone(),
        Warning::NothingToJudge => (Code::NothingToJudge, NOTHING_TO_JUDGE.to_owned(), ADD_A_MEASURE),
        Warning::OrphanSnapshot(path) => (
            Code::OrphanSnapshot,
            format!("{} belongs to no scenario or variant", path.display()),
            "delete it if its scenario or variant was removed or renamed",
        ),
        Warning::CutOffLine { log, line } => (
            Code::CutOff,
            format!("the last line of {}, line {line}, is cut off and left out", log.display()),
            "copy the log again once the game has written it; if the line is whole, end it with a line break",
        ),
    };
    Diagnostic::warning(code, None, message).help(help)
}
