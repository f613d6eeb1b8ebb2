//! Scenarios and data files that no command would read, because of where they lie or how their names end. A patch that
//! is passed over makes a mod look harmless, and a scenario that is passed over makes `test` look green.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{is_cache, is_hidden, is_ron, is_sheet, registry_of, stem, walk};
use crate::diagnostic::{Code, Diagnostic, Problems};
use crate::files::Files;
use crate::location::Span;
use crate::schema::Registry;
use crate::sources::{LARGEST_FILE, decode_text};
use crate::tree::{self, Node, Value};

/// This much of a file is read to tell whether it could be RON at all.
const OPENING_BYTES: u64 = 4096;
/// How editors and version control end the names of the copies that they keep.
const BACKUP_ENDINGS: [&str; 8] = ["~", "#", ".bak", ".old", ".orig", ".rej", ".swp", ".tmp"];

/// What a file holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Content {
    Scenario,
    /// The records of a registry, or patches for them.
    Data,
}

impl Content {
    /// A scenario with a stray `id` is still a scenario.
    pub(crate) fn of(file: &Node) -> Option<Self> {
        let record = file.items().first().unwrap_or(file);
        match &record.value {
            Value::Record(Some(name), _) => Self::of_record_called(name),
            _ if ["length", "extends", "party", "creatures"].iter().any(|name| record.get(name).is_some()) => {
                record.is_record().then_some(Self::Scenario)
            }
            _ => record.get("id").map(|_| Self::Data),
        }
    }

    fn of_record_called(name: &str) -> Option<Self> {
        let is_data = Registry::ALL.map(Registry::record).contains(&Registry::canonical_record(name));
        if is_data { Some(Self::Data) } else { (name == "Scenario").then_some(Self::Scenario) }
    }

    pub(super) fn of_file(files: &dyn Files, path: &Path) -> Option<Self> {
        let text_of = |bytes| Some(decode_text(&files.read(path, bytes).ok()?).0);
        // A file that opens with a long comment is blank as far as it has been read.
        let opening = text_of(OPENING_BYTES)?;
        if tree::first_record_name(&opening).is_none() && !tree::is_blank(&opening) {
            return None;
        }
        let text = text_of(LARGEST_FILE)?;
        // The name is enough, so that a file is not passed over for having a mistake in it.
        let name = tree::first_record_name(&text)?;
        let whole = Span { end: text.len() as u32, ..Span::default() };
        let parsed = || Self::of(&tree::parse(&text, whole, &mut Problems::default())?);
        if name.is_empty() { parsed() } else { Self::of_record_called(name) }
    }
}

/// The scenarios and data files under `root` that are not among those `read`.
pub(super) fn strays(files: &dyn Files, root: &Path, read: &BTreeSet<&Path>) -> Vec<(PathBuf, Content)> {
    let unread = users_files(files, root).filter(|path| !read.contains(path.as_path()));
    unread.filter_map(|path| Some((path.clone(), Content::of_file(files, &path)?))).collect()
}

/// The files under a data folder that could hold a table of records, each with how to have it read if it is not.
pub(super) fn tables(files: &dyn Files, root: &Path) -> Vec<(PathBuf, String)> {
    let help = |path: &Path| {
        let is_in_registry = registry_around(files, root, path).is_some();
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let plain = name.split('.').next().unwrap_or_default();
        let round =
            ["update.", "final."].into_iter().find(|round| name.contains(&format!(".{round}"))).unwrap_or_default();
        Some(match path.extension()?.to_string_lossy().to_lowercase().as_str() {
            _ if is_hidden(path) => return None,
            _ if is_sheet(path) && !is_in_registry => move_into_registry(root),
            _ if is_sheet(path) => "take the dot off the start of its folder's name".to_owned(),
            _ if is_sheet(stem(path)) => {
                "its name must end in .sheet.csv; Windows may be hiding the real ending".to_owned()
            }
            _ if !is_in_registry => return None,
            "csv" | "tsv" => format!("to have it read, call it {plain}.{round}sheet.csv"),
            "xlsx" | "xlsm" | "xls" | "ods" | "numbers" => {
                format!(
                    "to have it read, save it as CSV under the name {plain}.{round}sheet.csv, and keep the workbook elsewhere"
                )
            }
            "json" => {
                format!("aggro reads no JSON; write the records as RON, or as a table called {plain}.{round}sheet.csv")
            }
            _ => return None,
        })
    };
    users_files(files, root).filter_map(|path| Some((path.clone(), help(&path)?))).collect()
}

fn users_files(files: &dyn Files, root: &Path) -> impl Iterator<Item = PathBuf> {
    let enter = |folder: &Path| !folder.ends_with(".git") && !is_cache(files, folder);
    walk::all_files(files, root, enter).into_iter().filter(|path| !is_backup(path))
}

fn is_backup(path: &Path) -> bool {
    BACKUP_ENDINGS.iter().any(|ending| path.to_string_lossy().ends_with(ending))
}

/// The registry's folder that a file under `root` lies in.
fn registry_around<'a>(files: &dyn Files, root: &'a Path, path: &'a Path) -> Option<&'a Path> {
    let folders = path.ancestors().take_while(|&part| part != root).skip(1);
    folders.chain([root]).find(|folder| registry_of(files, folder).is_some())
}

fn move_into_registry(root: &Path) -> String {
    let folders = Registry::ALL.map(Registry::folder).join(", ");
    format!("move it into the folder for its kind, directly in {}: {folders}", root.display())
}

/// Says why a stray file under `root` is not read. `named_at` is where `root` was asked for.
pub(super) fn warning<At>(
    files: &dyn Files,
    root: &Path,
    (path, content): &(PathBuf, Content),
    named_at: Option<At>,
) -> Diagnostic<At> {
    let within_root = || path.ancestors().take_while(|&part| part != root);
    let help = match (content, registry_around(files, root, path)) {
        _ if !is_ron(path) => "its name must end in .ron; Windows may be hiding the real ending".to_owned(),
        _ if within_root().any(is_hidden) => "take the dot off the start of its name, or of its folder's".to_owned(),
        (Content::Scenario, Some(folder)) => {
            format!("{} is a folder for data; move the file out of it", folder.display())
        }
        (Content::Scenario, None) => "name the file itself".to_owned(),
        (Content::Data, _) => move_into_registry(root),
    };
    let what = if *content == Content::Scenario { "scenario" } else { "data file" };
    Diagnostic::warning(Code::UnreadFile, named_at, format!("the {what} {} is not read", path.display())).help(help)
}
