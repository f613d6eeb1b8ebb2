//! What a save will write, and what it has done to the scenarios.

use aggro_data::{BASE, FileEdit};
use aggro_runner::store::save::diff_of;
use aggro_runner::study::aftermath::{Consequence, Outcome};
use maud::html;

use crate::html::figures::verdicts::mark;
use crate::words::{self, plural};

/// As HTML.
pub fn diff(edits: &[FileEdit]) -> String {
    let class = |line: &str| match line.chars().next() {
        Some('-') => "removed",
        Some('+') => "added",
        Some('@') => "note",
        _ => "",
    };
    let markup = html! {
        @if edits.is_empty() { p { "The files have these values already." } }
        @for edit in edits {
            h3 { (edit.path.display()) }
            // The first two lines name the file.
            pre.diff { @for line in diff_of(edit).iter().skip(2) { span class=(class(line)) { (line) } } }
        }
    };
    markup.into_string()
}

/// As HTML. `checked` is how many of the scenarios that are open read a changed file.
pub fn consequences(all: &[Consequence], checked: usize) -> String {
    let has_diverged = |it: &&Consequence| matches!(it.outcome, Outcome::Changed { divergence: Some(_), .. });
    let mut diverged: Vec<_> = all.iter().filter(has_diverged).map(|it| words::argument(&it.file)).collect();
    diverged.dedup();
    let markup = html! {
        p {
            "Of the scenarios here, " (checked) (if checked == 1 { " reads" } else { " read" }) " the changed files. "
            @if all.is_empty() { "No verdict and no snapshot has changed." } @else { (plural(all.len() as u64, "variant")) " changed:" }
        }
        ul.findings {
            @for Consequence { file, variant, outcome } in all {
                li {
                    strong { (file.display()) @if variant != BASE { " (" (variant) ")" } }
                    @match outcome {
                        Outcome::NoLongerLoads => p { (mark(false, "It can no longer be played.")) },
                        Outcome::Changed { turned, divergence } => {
                            @for (name, passes) in turned { p { (mark(*passes, if *passes { "MENDED" } else { "BROKE" })) " " (name) } }
                            @if let Some(first) = divergence { p.note { "Its snapshot changes. " (words::divergence(first, "before,")) } }
                        }
                    }
                }
            }
        }
        @if !diverged.is_empty() {
            @let command = words::command(["test".to_owned()].into_iter().chain(diverged));
            p.note { "If you keep snapshots, store the new ones with " code { (command) " --accept" } "." }
        }
    };
    markup.into_string()
}
