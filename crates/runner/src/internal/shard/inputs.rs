//! All that decides a sweep's results. Where the files lie is no part of it, since that differs between machines.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use aggro_data::{Diagnostic, Document};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::lines::{self, Checksum};
use crate::internal::Halt;
use crate::internal::space::Spread;
use crate::internal::sweep::Sweep;

#[derive(Clone, Serialize, Deserialize)]
pub struct Inputs {
    aggro: String,
    /// The values of each flag that was given.
    flags: BTreeMap<String, Vec<String>>,
    /// In the order in which they were read.
    files: Vec<InputFile>,
    /// The checksum of the layered records, because a data file's folder and name decide what its text does.
    records: String,
}

#[derive(Clone, Serialize, Deserialize)]
struct InputFile {
    /// Only for messages.
    name: String,
    /// `None` for a file that a map names and can do without.
    sha256: Option<String>,
}

impl Inputs {
    /// The same exactly when there is no [difference](Self::difference).
    pub fn fingerprint(&self) -> String {
        let files: Vec<_> = self.files.iter().map(|file| &file.sha256).collect();
        let mut checksum = Checksum::default();
        checksum.add(json!([self.aggro, self.flags, files, self.records]).to_string());
        checksum.hex()
    }

    /// The first thing that differs, in words that call these inputs "the first".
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
            let known: BTreeSet<_> = other.files.iter().map(|file| &file.sha256).collect();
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

/// A sweep's inputs, and where this machine has them.
pub struct Reading {
    pub inputs: Inputs,
    pub files: Vec<PathBuf>,
    pub data_folders: Vec<PathBuf>,
    /// The files that are read anew for each combination, with their checksums.
    reread: Vec<(PathBuf, Option<String>)>,
}

impl Reading {
    pub fn of(sweep: &Sweep) -> Self {
        let (space, settings) = (sweep.space, &sweep.space.settings);
        let reread = with_checksums(reread_files(sweep));
        let all = [with_checksums(space.document.opened_files().to_vec()), reread.clone()].concat();
        let files: Vec<_> = all.iter().filter(|(_, sha256)| sha256.is_some()).map(|(path, _)| path.clone()).collect();

        let number = |number: Option<u64>| number.iter().map(u64::to_string).collect();
        let flags = [
            ("--set", settings.overrides.iter().map(|setting| setting.text.clone()).collect()),
            ("--vary", space.axes.iter().map(ToString::to_string).collect()),
            ("--variant", vec![space.variant.clone()]),
            ("--seed", number(settings.seed)),
            ("--runs", number(settings.runs)),
            ("--run", number(settings.only_run)),
        ];
        let given = flags.into_iter().filter(|(_, values): &(_, Vec<_>)| !values.is_empty());
        let mut records = Checksum::default();
        for record in space.document.records(&space.variant, &settings.overrides) {
            let fields: Vec<_> = record.lines.iter().filter_map(|line| line.field.as_ref()).collect();
            records.add(json!([record.registry, record.key, fields]).to_string());
        }
        let inputs = Inputs {
            aggro: env!("CARGO_PKG_VERSION").to_owned(),
            flags: given.map(|(flag, values)| (flag.to_owned(), values)).collect(),
            files: all.into_iter().map(|(path, sha256)| InputFile { name: name_of(&path), sha256 }).collect(),
            records: records.hex(),
        };
        let data_folders = [space.document.data_folders(), settings.data.clone()].concat();
        Self { inputs, files: without_repeats(files), data_folders, reread }
    }

    /// A file that was saved in mid-sweep would give results that no one set of inputs gives.
    pub fn check_unchanged(&self) -> Result<(), Halt> {
        let Some((path, _)) = self.reread.iter().find(|(path, before)| checksum_of(path) != *before) else {
            return Ok(());
        };
        let message = format!("{} changed while the shard was playing", path.display());
        Err(Halt::refusal(Diagnostic::error("other-inputs", None, message).help("play the shard again")))
    }
}

/// Those of the whole sweep, so that every shard has the same list.
fn reread_files(sweep: &Sweep) -> Vec<PathBuf> {
    let space = sweep.space;
    let mut choices = vec![sweep.values(0)];
    for (index, axis) in space.axes.iter().enumerate().filter(|(_, axis)| Document::may_name_files(&axis.path)) {
        let Spread::List(items) = &axis.values else { continue };
        let with_each_item = |values: Vec<String>| {
            items.iter().map(move |item| [&values[..index], std::slice::from_ref(item), &values[index + 1..]].concat())
        };
        choices = choices.into_iter().flat_map(with_each_item).collect();
    }
    let files =
        |values: &Vec<String>| space.document.reread_files(&space.variant, &space.settings_at(values).overrides);
    choices.iter().flat_map(files).collect()
}

fn without_repeats(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut seen = BTreeSet::new();
    paths.retain(|path| seen.insert(path.clone()));
    paths
}

fn with_checksums(paths: Vec<PathBuf>) -> Vec<(PathBuf, Option<String>)> {
    without_repeats(paths).into_iter().map(|path| (path.clone(), checksum_of(&path))).collect()
}

fn checksum_of(path: &Path) -> Option<String> {
    let mut checksum = Checksum::default();
    for line in lines::read(path, u64::MAX).ok()? {
        checksum.add(line.ok()?);
    }
    Some(checksum.hex())
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
