//! Saving the knobs, in two steps: the diff, and then the writing of exactly that diff.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use aggro_data::{Code, Diagnostic, Document, FileEdit};
use aggro_present::commands::open::saving;
use aggro_runner::halt::Halt;
use aggro_runner::host::Host;
use aggro_runner::store::save;
use aggro_runner::study::aftermath::Before;
use serde_json::{Value, json};

use super::exploits::load;
use crate::folder::{Folder, fingerprint};
use crate::replies::Replies;
use crate::request::Setup;

/// The edits, and a seal that is another if any of them is. The values go into the scenario itself, even while an
/// exploit is being played.
fn edits(host: &Host, setup: &Setup) -> Result<(Vec<FileEdit>, String), Halt> {
    let setup = Setup { exploit: None, ..setup.clone() };
    let scenario = load(Document::open(host.files.clone(), Path::new(&setup.file), &[]), &setup)?;
    let edits = scenario.document.edits(&[setup.variant], &scenario.settings.overrides).map_err(Halt::Refused)?;
    let seal = fingerprint(&Vec::from_iter(edits.iter().map(|edit| (&edit.path, &edit.before, &edit.after))));
    Ok((edits, seal))
}

pub(super) fn diff(host: &Host, setup: &Setup) -> Result<Value, Halt> {
    let (edits, seal) = edits(host, setup)?;
    Ok(json!({"html": saving::diff(&edits), "seal": (!edits.is_empty()).then_some(seal)}))
}

/// It sends one part, as soon as the files are written. The result is what that has done to the scenarios.
pub(super) fn save(
    replies: &Replies,
    folder: &Folder,
    saving: &Mutex<()>,
    setup: &Setup,
    seal: &str,
) -> Result<String, Halt> {
    let (host, turn) = (&replies.busy_host(), saving.lock().unwrap_or_else(PoisonError::into_inner));
    let (edits, present_seal) = edits(host, setup)?;
    if present_seal != seal {
        let error =
            Diagnostic::error(Code::Exists, None, "a file has changed since this diff was made, so nothing was saved");
        return Err(Halt::refusal(
            error.help("close this and press Save again, to see the diff for the files as they are now"),
        ));
    }
    let before = Before::of(host, &folder.files(), &edits);
    save::save(&edits)?;
    drop(turn);
    replies.send("part", &"saved");
    let checked = before.scenario_count();
    Ok(saving::consequences(&before.consequences(host)?, checked))
}
