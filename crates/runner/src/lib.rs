//! Load an aggro scenario, run it and read the outcome; or load a threat profile for `aggro-rules`.
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("pull.ron");
//! std::fs::write(&path, r#"(
//!     length: 4,
//!     party: {"tank": (pos: (1, 0))},
//!     creatures: {"ogre": (profile: "aggro:threat/standard")},
//!     expect: [(name: "tank_holds", always: "ogre.target == tank")],
//!     measure: {"threat": (at_end: "threat(ogre, tank)")},
//! )"#)?;
//!
//! let outcome = aggro_runner::Scenario::load(&path)?.run()?;
//! assert!(outcome.passed());
//! assert_eq!(outcome.pass_rate("tank_holds"), Some(1.0));
//! assert_eq!(outcome.mean("threat"), Some(2000.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs, unreachable_pub)]

mod field_store;

// These are what the `aggro` command is made of. They are no part of the promised API, and may change in any release.
#[doc(hidden)]
pub mod halt;
#[doc(hidden)]
pub mod host;
#[doc(hidden)]
pub mod import;
#[doc(hidden)]
pub mod observe;
#[doc(hidden)]
pub mod play;
#[doc(hidden)]
pub mod printable;
#[doc(hidden)]
pub mod store;
#[doc(hidden)]
pub mod study;
#[doc(hidden)]
pub mod tabletop;

use std::fmt;
use std::path::{Path, PathBuf};

use aggro_data::{BASE, Data, Diagnostic, Loaded};
use aggro_rules::threat::Profile;
use aggro_rules::units::TickRate;

use crate::host::Host;
use crate::play::Summary;
use crate::play::load::{self, Settings, Variant};
use crate::printable::printable;

/// One variant of a scenario, checked and ready to run.
pub struct Scenario(Variant);

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Scenario").field("variant", &self.0.name).finish_non_exhaustive()
    }
}

impl Scenario {
    /// Loads the scenario as it is written, which is its `base` variant.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_variant(path, BASE)
    }

    /// Loads the named variant of the scenario.
    pub fn load_variant(path: impl AsRef<Path>, variant: &str) -> Result<Self, Error> {
        let settings = Settings { variant: Some(variant.to_owned()), ..Settings::default() };
        accept(load::load(&Host::default(), path.as_ref(), &settings)).map(|mut loaded| Self(loaded.variants.remove(0)))
    }

    /// Plays all its runs.
    pub fn run(&self) -> Result<Outcome, Error> {
        let summary = Summary::of(&Host::default(), &self.0).map_err(|error| Error(error.to_string()))?;
        Ok(Outcome {
            passed: summary.passed(),
            pass_rates: summary.expectations.iter().map(|verdict| (verdict.name.clone(), verdict.rate())).collect(),
            means: summary
                .measures
                .iter()
                .filter_map(|(name, values)| Some((name.clone(), values.mean.value()?)))
                .collect(),
        })
    }
}

/// What the runs of a scenario came to.
#[derive(Clone, Debug)]
pub struct Outcome {
    passed: bool,
    pass_rates: Vec<(String, f64)>,
    means: Vec<(String, f64)>,
}

impl Outcome {
    /// Whether every expectation held in as many runs as it asks for.
    pub fn passed(&self) -> bool {
        self.passed
    }

    /// The share of runs in which the expectation of this name held; `None` if there is no such expectation.
    pub fn pass_rate(&self, expectation: &str) -> Option<f64> {
        self.pass_rates.iter().find(|(name, _)| name == expectation).map(|&(_, rate)| rate)
    }

    /// The mean of the measure of this name over the runs that gave it a value; `None` if none did.
    pub fn mean(&self, measure: &str) -> Option<f64> {
        self.means.iter().find(|(name, _)| name == measure).map(|&(_, mean)| mean)
    }
}

/// The threat profile `key`, with the layers of these data folders applied.
///
/// ```
/// use aggro_rules::{threat::Profile, units::TickRate};
///
/// let profile = aggro_runner::load_profile(&[], "aggro:threat/standard", TickRate::default())?;
/// assert_eq!(profile, Profile::standard(TickRate::default()));
/// # Ok::<(), aggro_runner::Error>(())
/// ```
pub fn load_profile(folders: &[PathBuf], key: &str, tick_rate: TickRate) -> Result<Profile, Error> {
    accept(Data::open(Host::default().files, folders, &[]).profile(key, tick_rate))
}

/// Bad input, or a limit that a run exceeded. It prints as one line for each fault, with its file and line.
#[derive(Clone, Debug)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Returns the loaded value, or else an `Error` that lists the errors of the load. Warnings are dropped.
fn accept<T>(Loaded { value, diagnostics }: Loaded<T>) -> Result<T, Error> {
    let line = |error: &Diagnostic| match &error.at {
        Some(place) => format!("{place}: {}", error.message),
        None => error.message.clone(),
    };
    value.ok_or_else(|| {
        Error(
            diagnostics
                .iter()
                .filter(|found| found.is_error())
                .map(|error| printable(&line(error)).into_owned())
                .collect::<Vec<_>>()
                .join("\n"),
        )
    })
}
