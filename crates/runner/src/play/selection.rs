//! Which scenarios a command over several paths is about.

use std::collections::BTreeSet;
use std::path::PathBuf;

use aggro_data::{Code, Diagnostic, Document, Found, parts_of_variant};

use crate::halt::Halt;
use crate::host::Host;

pub struct Selection {
    /// All the scenarios and data folders under the paths.
    pub found: Found,
    /// The scenarios to work on: those that have the wanted variant.
    pub scenarios: Vec<PathBuf>,
    pub variant: Option<String>,
    /// Of the scenarios under the paths that are not read.
    pub warnings: Vec<Diagnostic>,
}

impl Selection {
    /// Selects the scenarios under `paths`. Finding none is an error, so that a mistyped path cannot look like success.
    pub fn of_scenarios(host: &Host, paths: &[PathBuf], variant: Option<&str>) -> Result<Self, Halt> {
        Self::find(host, paths, variant, |found| !found.scenarios.is_empty())
    }

    /// As [`Self::of_scenarios`], but finding only data folders will do.
    pub fn of_scenarios_or_data(host: &Host, paths: &[PathBuf], variant: Option<&str>) -> Result<Self, Halt> {
        Self::find(host, paths, variant, |found| !found.scenarios.is_empty() || !found.data.is_empty())
    }

    /// How many scenarios lack the wanted variant.
    pub fn passed_over(&self) -> usize {
        self.found.scenarios.len() - self.scenarios.len()
    }

    fn find(host: &Host, paths: &[PathBuf], variant: Option<&str>, will_do: fn(&Found) -> bool) -> Result<Self, Halt> {
        let found = aggro_data::find(&*host.files, paths).map_err(|error| Halt::refusal(*error))?;
        let mut warnings = aggro_data::unread_scenarios(&*host.files, paths, &found);
        if !will_do(&found) {
            let places = paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ");
            let error = Diagnostic::error(Code::Unreadable, None, format!("there is no scenario in {places}"));
            warnings.push(error.help("a scenario is a file whose name ends in .ron"));
            return Err(Halt::Refused(warnings));
        }
        // A lone scenario is kept in any case, so that its own load says which variants it has.
        let scenarios = match variant {
            Some(wanted) if found.scenarios.len() > 1 => with_variant(host, &found.scenarios, wanted)?,
            _ => found.scenarios.clone(),
        };
        Ok(Self { found, scenarios, variant: variant.map(str::to_owned), warnings })
    }
}

/// Keeps the scenarios that have the variant `wanted`. One that cannot be read is kept too, so that its errors are
/// shown.
fn with_variant(host: &Host, scenarios: &[PathBuf], wanted: &str) -> Result<Vec<PathBuf>, Halt> {
    let (mut kept, mut other_names) = (Vec::new(), BTreeSet::new());
    for scenario in scenarios {
        match Document::variants_in(host.files.clone(), scenario) {
            Some(names) if parts_of_variant(wanted).any(|part| names.iter().all(|name| name != part)) => {
                other_names.extend(names)
            }
            _ => kept.push(scenario.clone()),
        }
    }
    if kept.is_empty() {
        let message = format!("none of the {} scenarios has a variant `{wanted}`", scenarios.len());
        let error = Diagnostic::error(Code::UnknownName, None, message);
        return Err(Halt::refusal(error.suggest(wanted, other_names.iter().map(String::as_str))));
    }
    Ok(kept)
}
