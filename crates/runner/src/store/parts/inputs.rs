//! Everything that determines a sweep's results, so that `merge` can check that parts belong together. File paths are
//! left out, since they differ between machines.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use aggro_data::Shown;
use aggro_data::files::Bytes;
use aggro_data::order::Gather;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::lines::{self, Checksum};

#[derive(Clone, Serialize, Deserialize)]
pub struct Inputs {
    /// The version of aggro.
    pub(super) aggro: String,
    /// The values of each flag that was given.
    pub(super) flags: BTreeMap<String, Vec<String>>,
    /// In the order in which they were read.
    files: Vec<InputFile>,
    /// The checksum of the layered records, because a data file's folder and name decide what its text does.
    records: String,
}

#[derive(Clone, Serialize, Deserialize)]
struct InputFile {
    /// The file's name. It is used only in messages, and is not in the fingerprint.
    name: String,
    /// `None` if the file could not be read, as with an optional file that a map refers to.
    sha256: Option<String>,
}

impl Inputs {
    /// `files` are in the order in which they were read, each with its contents if it could be read.
    pub(crate) fn new(
        flags: BTreeMap<String, Vec<String>>,
        files: &[(&Path, Option<Bytes>)],
        records: &[Shown],
    ) -> Self {
        let describe = |(path, contents): &(&Path, Option<Bytes>)| InputFile {
            name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            sha256: contents.as_deref().and_then(|bytes| checksum_of(bytes)),
        };
        let mut checksum = Checksum::default();
        for record in records {
            let fields: Vec<_> = record.lines.iter().filter_map(|line| line.field.as_ref()).collect();
            checksum.add(json!([record.registry.folder(), record.key, fields]).to_string());
        }
        let aggro = env!("CARGO_PKG_VERSION").to_owned();
        Self { aggro, flags, files: files.iter().map(describe).collect(), records: checksum.hex() }
    }

    /// Returns a hash that is equal for two `Inputs` exactly when they have no [difference](Self::difference).
    pub fn fingerprint(&self) -> String {
        let files: Vec<_> = self.files.iter().map(|file| &file.sha256).collect();
        let mut checksum = Checksum::default();
        checksum.add(json!([self.aggro, self.flags, files, self.records]).to_string());
        checksum.hex()
    }

    /// Describes the first difference found. The text calls `self` "the first" and `other` "the second".
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let contrast = |own: String, others: String| format!("the first has {own}, and the second has {others}");
        if self.aggro != other.aggro {
            return Some(contrast(format!("aggro {}", self.aggro), format!("aggro {}", other.aggro)));
        }
        let mut flags = self.flags.keys().chain(other.flags.keys());
        if let Some(flag) = flags.find(|&flag| self.flags.get(flag) != other.flags.get(flag)) {
            return Some(contrast(self.as_typed(flag), other.as_typed(flag)));
        }
        let mut pairs = self.files.iter().zip(&other.files).filter(|_| self.files.len() == other.files.len());
        if let Some((edited, _)) = pairs.find(|(own, others)| own.name == others.name && own.sha256 != others.sha256) {
            return Some(format!("the contents of {} differ", edited.name));
        }
        let unmatched = |one: &Self, other: &Self| {
            let known: BTreeSet<_> = other.files.iter().map(|file| &file.sha256).gather();
            one.files.iter().find(|file| !known.contains(&file.sha256)).map(|file| file.name.clone())
        };
        match (unmatched(self, other), unmatched(other, self)) {
            (Some(own), Some(others)) => Some(format!("the first's {own} differs from the second's {others}")),
            (Some(own), None) => Some(format!("only the first read {own}")),
            (None, Some(others)) => Some(format!("only the second read {others}")),
            (None, None) => (self.fingerprint() != other.fingerprint())
                .then(|| "they read the same texts, but in another order or from other folders".to_owned()),
        }
    }

    fn as_typed(&self, flag: &str) -> String {
        let typed = |values: &Vec<String>| values.iter().map(|value| format!("{flag} {value}")).collect::<Vec<_>>();
        self.flags.get(flag).map_or(format!("no {flag}"), |values| format!("`{}`", typed(values).join(" ")))
    }
}

fn checksum_of(bytes: &[u8]) -> Option<String> {
    let mut checksum = Checksum::default();
    for line in lines::read(bytes, u64::MAX) {
        checksum.add(line.ok()?);
    }
    Some(checksum.hex())
}
