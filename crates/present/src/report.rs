//! The frame of a report, which is one file that works offline.

use std::path::PathBuf;

use aggro_data::Diagnostic;
use aggro_runner::play::repeats::drop_repeats;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::html::{assets, warnings};
use crate::output::{Item, Line, Output, Page};
use crate::page::{Report, Section};

/// Nothing is fetched, whatever the page holds.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline' data:; img-src data:";

/// Takes a command's report, and says where it is to be written. `earlier` is what the command has shown before this
/// output. The page gets the warnings and the prose of both.
pub fn take_report(output: &mut Output, earlier: &[Item]) -> Option<(PathBuf, String)> {
    let Page { path, report } = output.take_page()?;
    let (mut diagnostics, mut lines) = (Vec::new(), Vec::new());
    for item in earlier.iter().chain(&output.items) {
        match item {
            Item::Diagnostic(diagnostic) => diagnostics.push(diagnostic.clone()),
            Item::Line(line) => lines.push(line),
            Item::FileNotice(_) => {}
        }
    }
    drop_repeats(&mut diagnostics);
    diagnostics.sort_by_key(|diagnostic| diagnostic.severity);
    Some((path, document(report, &diagnostics, &lines).into_string()))
}

fn document(
    Report { title, about, played, answer, mut sections }: Report,
    diagnostics: &[Diagnostic],
    lines: &[&Line],
) -> Markup {
    sections.retain(|section| !section.body.0.is_empty());
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(assets::STYLE)) }
            }
            body.report {
                header {
                    h1 { (title) }
                    @if let Some(about) = about { p.about { (about) } }
                    (played)
                }
                main {
                    div.card.answer {
                        div.headline {
                            div { (answer) }
                            @if !diagnostics.is_empty() { strong.caution { "⚠ " (warnings::count(diagnostics)) } }
                        }
                        (warnings::list(diagnostics))
                    }
                    @if sections.len() > 1 {
                        nav aria-label="Sections" {
                            @for (index, section) in sections.iter().enumerate() { a href={ "#part-" (index + 1) } { (section.title) } }
                        }
                    }
                    @for (index, Section { title, body }) in sections.iter().enumerate() {
                        section.card id={ "part-" (index + 1) } { h2 { (title) } (body) }
                    }
                    details.card.transcript {
                        summary { "The same in words, as the command printed it" }
                        pre { @for line in lines { (line.text()) "\n" } }
                    }
                }
            }
        }
    }
}
