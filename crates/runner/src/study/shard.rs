//! `aggro sweep --shard`: one share of a sweep's combinations, played into a part.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use aggro_data::Document;

use super::space::{AxisValues, Space};
use super::sweep::Sweep;
use crate::halt::Halt;
use crate::host::Host;
use crate::observe::warnings::Warning;
use crate::play::Summary;
use crate::store::parts::{Header, Inputs, PartDraft, PartRow, Shard};

pub struct PlayedShard {
    pub header: Header,
    /// The folder that the part is in.
    pub out: PathBuf,
    /// The part's file; `None` if the host was cancelled, since a part is written whole or not at all.
    pub part: Option<PathBuf>,
    /// What the whole sweep reads, for a driver to copy to other machines.
    pub input_files: Vec<PathBuf>,
    pub data_folders: Vec<PathBuf>,
    pub warnings: Vec<Warning>,
}

/// `as_json` gives what `merge --json` will print of a combination's runs, which the part must hold.
pub fn play(
    host: &Host,
    sweep: &Sweep,
    shard: Shard,
    out: &Path,
    as_json: impl Fn(&Summary) -> serde_json::Value,
) -> Result<PlayedShard, Halt> {
    let Space { file, document, settings, variant, .. } = sweep.space;
    // The checksums are of the cached copies that the combinations are built from, so a later save cannot alter them.
    let paths = [without_repeats(document.opened_files().to_vec()), without_repeats(further_files(sweep))].concat();
    let files: Vec<_> = paths.iter().map(|path| (&**path, document.snapshot().read(path, u64::MAX).ok())).collect();
    let inputs = Inputs::new(flags(sweep.space), &files, &document.records(variant, &settings.overrides));
    let readable = files.iter().filter(|(_, contents)| contents.is_some()).map(|&(path, _)| path.to_owned());
    let header = Header { shard, scenario: file.display().to_string(), inputs, outline: sweep.outline.clone() };

    let mut part = PartDraft::new(out, &header)?;
    sweep.play_some(host, shard.share_of(sweep.outline.combinations()), |row, summary| {
        part.add(&PartRow { row, summary: as_json(&summary) })
    })?;
    Ok(PlayedShard {
        header,
        out: out.to_owned(),
        part: if host.is_cancelled() { None } else { Some(part.keep()?) },
        input_files: without_repeats(readable.collect()),
        data_folders: [document.data_folders(), settings.data.clone()].concat(),
        warnings: sweep.warnings(),
    })
}

/// The values of each flag that was given and that can change a result.
fn flags(Space { settings, axes, variant, .. }: &Space) -> BTreeMap<String, Vec<String>> {
    let number = |number: Option<u64>| number.iter().map(u64::to_string).collect();
    let flags: [(_, Vec<_>); 6] = [
        ("--set", settings.overrides.iter().map(|setting| setting.text.clone()).collect()),
        ("--vary", axes.iter().map(ToString::to_string).collect()),
        ("--variant", vec![variant.clone()]),
        ("--seed", number(settings.seed)),
        ("--runs", number(settings.runs)),
        ("--run", number(settings.only_run)),
    ];
    flags.into_iter().filter(|(_, values)| !values.is_empty()).map(|(flag, values)| (flag.to_owned(), values)).collect()
}

/// The maps and recordings that varied paths lead to. These are of the whole sweep, so that every shard has the same
/// list.
fn further_files(sweep: &Sweep) -> Vec<PathBuf> {
    let space = sweep.space;
    // Every combination of the axes that can name a file, with each other axis at its first value.
    let mut combinations = vec![sweep.values(0)];
    for (index, axis) in space.axes.iter().enumerate().filter(|(_, axis)| Document::may_name_files(&axis.path)) {
        let AxisValues::List(items) = &axis.values else { continue };
        let with_each_item = |values: Vec<String>| {
            items.iter().map(move |item| [&values[..index], std::slice::from_ref(item), &values[index + 1..]].concat())
        };
        combinations = combinations.into_iter().flat_map(with_each_item).collect();
    }
    let files =
        |values: &Vec<String>| space.document.further_files(&space.variant, &space.settings_at(values).overrides);
    combinations.iter().flat_map(files).collect()
}

fn without_repeats(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut seen = BTreeSet::new();
    paths.retain(|path| seen.insert(path.clone()));
    paths
}
