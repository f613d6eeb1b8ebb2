//! `aggro export`: the records of data folders, as files for a game or a spreadsheet.

use std::io::Write;
use std::path::{Path, PathBuf};

use aggro_data::Export;

use crate::halt::Halt;
use crate::host::Host;
use crate::store::destination::refuse_to_replace;
use crate::store::drafts::{CsvDraft, Drafts, Written, unwritable};

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Json,
    Csv,
    Ron,
}

pub struct Exported {
    /// Each file, with how many records it holds.
    pub files: Vec<(PathBuf, usize)>,
    /// The files of an export in the other format that loads. Together the two would define each record twice.
    pub clashing: Vec<PathBuf>,
}

/// Writes a draft for each registry. `inputs` are the files that they were read from.
pub fn export(
    host: &Host,
    registries: &[Export],
    inputs: &[PathBuf],
    format: Format,
    out: &Path,
) -> Result<(Exported, Vec<Written>), Halt> {
    let path_in = |format, export: &Export| {
        let folder = out.join(export.registry.folder());
        match format {
            Format::Json => folder.with_extension("json"),
            Format::Csv => folder.join("all.sheet.csv"),
            Format::Ron => folder.join("all.ron"),
        }
    };
    let holds_input = |export: &Export| {
        let folder = host.files.identity(&out.join(export.registry.folder()));
        folder.is_some_and(|folder| inputs.iter().any(|input| host.files.identity_or_path(input).starts_with(&folder)))
    };
    if format != Format::Json && registries.iter().any(holds_input) {
        let message =
            format!("{} is a folder that is being exported, so its records would be there twice", out.display());
        return Err(Halt::usage(message, "choose another folder with --out"));
    }
    refuse_to_replace(inputs, registries.iter().map(|export| path_in(format, export)), "--out")?;
    let drafts = Drafts::in_folder(out)?;
    let write = |export: &Export| match format {
        Format::Json => drafts.holding(path_in(format, export), export.json().as_bytes()),
        Format::Ron => drafts.holding(path_in(format, export), export.ron().as_bytes()),
        Format::Csv => write_table(&drafts, path_in(format, export), export.table()),
    };
    let written = registries.iter().map(write).collect::<Result<_, _>>()?;
    let others = [Format::Csv, Format::Ron].into_iter().filter(|&other| format != Format::Json && other != format);
    let clashing = others.flat_map(|other| registries.iter().map(move |export| path_in(other, export)));
    let files = registries.iter().map(|export| (path_in(format, export), export.count())).collect();
    Ok((Exported { files, clashing: clashing.filter(|path| host.files.kind(path).is_ok()).collect() }, written))
}

fn write_table(drafts: &Drafts, path: PathBuf, mut rows: Vec<Vec<String>>) -> Result<Written, Halt> {
    let mut draft = drafts.begin(path)?;
    // Without this mark, Excel takes the file for one in the system's old encoding.
    if !rows.iter().flatten().all(|cell| cell.is_ascii()) {
        draft.write_all("\u{feff}".as_bytes()).map_err(unwritable(draft.path()))?;
    }
    let mut file = CsvDraft::new(draft, rows.remove(0))?;
    rows.into_iter().try_for_each(|row| file.row(row))?;
    file.finish()
}
