//! The parts of the HTML report, which is one file that works offline.

pub(crate) mod figures;
pub(crate) mod replay;

use maud::{DOCTYPE, Markup, PreEscaped, html};

/// Nothing is fetched, whatever the page holds.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// A whole page.
pub(crate) fn page(title: &str, about: Option<&str>, body: Markup) -> String {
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
                main { (body) }
            }
        }
    };
    page.into_string()
}
