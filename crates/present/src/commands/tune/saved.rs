//! What `--write` did.

use aggro_runner::printable::listed;
use aggro_runner::store::save::diff_of;
use aggro_runner::study::tune::Saved;
use serde_json::json;

use crate::output::{Output, Status, Tone};
use crate::words;

/// `saved` is `None` without `--write`.
pub(super) fn say(saved: Option<&Saved>, output: &mut Output) {
    let edits = saved.and_then(|saved| saved.edits.as_ref().ok()).map_or(&[][..], Vec::as_slice);
    output.field("written", || {
        edits
            .iter()
            .map(|edit| json!({"file": edit.path.to_string_lossy(), "diff": diff_of(edit).join("\n")}))
            .collect()
    });
    let Some(saved) = saved else { return };
    output.say("");
    if let Err(halt) = &saved.edits {
        output.report(words::halt(halt));
        output.say("Nothing was saved.");
        output.status = Status::Error;
        return;
    }
    for line in edits.iter().flat_map(diff_of) {
        let tone = match line.chars().next() {
            _ if line.starts_with("--- ") || line.starts_with("+++ ") => Tone::Heading,
            Some('-') => Tone::Bad,
            Some('+') => Tone::Good,
            _ => Tone::Plain,
        };
        // The terminal would show a tab by its code.
        output.say_with_lead(tone, &line.replace('\t', "    "), "");
    }
    let files: Vec<_> = edits.iter().map(|edit| edit.path.display().to_string()).collect();
    output.say(match (&saved.settings[..], &files[..]) {
        ([], _) => "There is no answer to save, so no file was changed.".to_owned(),
        (_, []) => "The files have this value already, so none was changed.".to_owned(),
        (settings, _) => format!("Saved {} in {}.", settings.join(" and "), listed(&files, files.len())),
    });
    if !saved.not_saved.is_empty() && !saved.settings.is_empty() {
        let flags = words::quoted(saved.not_saved.iter().flat_map(|setting| ["--set", setting]));
        output.say(format!("The search also had {flags}, which is not saved. Without it the answer may not hold."));
    }
}
