//! Which scenarios a command over several paths is about.

use std::collections::BTreeSet;
use std::path::PathBuf;

use aggro_data::{Diagnostic, Document, Found};
use aggro_runner::internal::Halt;
use aggro_runner::internal::load::Settings;

use crate::terminal::Terminal;
use crate::words::plural;

/// What lies under the paths. Finding nothing is an error, so that a wrong path cannot pass.
pub(super) fn find(paths: &[PathBuf], data_will_do: bool) -> Result<Found, Halt> {
    let found = aggro_data::find(paths).map_err(|error| Halt::refusal(*error))?;
    if !found.scenarios.is_empty() || (data_will_do && !found.data.is_empty()) {
        return Ok(found);
    }
    let places = paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ");
    let error = Diagnostic::error("unreadable", None, format!("there is no scenario in {places}"));
    Err(Halt::refusal(error.help("a scenario is a file whose name ends in .ron")))
}

/// Of several scenarios, those that have the `--variant`. One that cannot be read stays, so that its errors show.
pub(super) fn with_variant(
    scenarios: &[PathBuf],
    settings: &Settings,
    terminal: &mut Terminal,
) -> Result<Vec<PathBuf>, Halt> {
    let Some(wanted) = settings.variant.as_ref().filter(|_| scenarios.len() > 1) else { return Ok(scenarios.to_vec()) };
    let (mut kept, mut others) = (Vec::new(), BTreeSet::new());
    for scenario in scenarios {
        match Document::variants_in(scenario) {
            Some(names) if !names.contains(wanted) => others.extend(names),
            _ => kept.push(scenario.clone()),
        }
    }
    if kept.is_empty() {
        let message = format!("none of the {} scenarios has a variant `{wanted}`", scenarios.len());
        let error = Diagnostic::error("unknown-name", None, message);
        return Err(Halt::refusal(error.suggest(wanted, others.iter().map(String::as_str))));
    }
    if let passed_over @ 1.. = scenarios.len() - kept.len() {
        terminal.say(format!("Passed over {} without the variant `{wanted}`.", plural(passed_over as u64, "scenario")));
    }
    Ok(kept)
}
