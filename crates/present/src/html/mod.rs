//! The parts of the HTML report, which is one file that works offline.

pub(crate) mod figures;
pub(crate) mod replay;

use std::path::PathBuf;

use aggro_data::Diagnostic;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::output::{Item, Output, Page};

/// Nothing is fetched, whatever the page holds.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// With more warnings than this, the list starts folded, so that it does not push the results off the screen.
const MOST_UNFOLDED: usize = 6;

/// Takes a command's report, with the warnings of its whole output, and says where it is to be written.
pub fn take_report(output: &mut Output) -> Option<(PathBuf, String)> {
    let (path, Page { title, about, body }) = output.take_page()?;
    let warnings = output.items.iter().filter_map(|item| if let Item::Diagnostic(it) = item { Some(it) } else { None });
    Some((path, page(&title, about.as_deref(), &warnings.collect::<Vec<_>>(), body)))
}

/// A whole page.
fn page(title: &str, about: Option<&str>, warnings: &[&Diagnostic], body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(include_str!("../../assets/page.css"))) (PreEscaped(include_str!("../../assets/figures.css"))) }
            }
            body {
                header { h1 { (title) } @if let Some(about) = about { p.about { (about) } } }
                main { (warning_list(warnings)) (body) }
            }
        }
    };
    page.into_string()
}

fn warning_list(warnings: &[&Diagnostic]) -> Markup {
    let errors = warnings.iter().filter(|it| it.is_error()).count();
    let counts = [(errors, "error"), (warnings.len() - errors, "warning")].into_iter().filter(|&(count, _)| count > 0);
    let heading: Vec<_> = counts.map(|(count, noun)| crate::words::plural(count as u64, noun)).collect();
    html! {
        @if !warnings.is_empty() {
            details.warnings open[warnings.len() <= MOST_UNFOLDED] {
                summary { (heading.join(" and ")) }
                ul { @for warning in warnings { li {
                    code { (warning.code.name()) } " " (warning.message)
                    @if let Some(at) = &warning.at { " " span.note { (at) } }
                    @for advice in [&warning.label, &warning.help].into_iter().flatten() { p.note { (advice) } }
                } } }
            }
        }
    }
}
