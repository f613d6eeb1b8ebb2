//! Finding files: the layers in data folders, and the scenarios under a path.

mod strays;
mod walk;

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

pub(crate) use self::strays::Content;
use self::walk::{Unreadable, files_to_read};
use crate::diagnostic::{Code, Diagnostic, Problem, Problems, nearest};
use crate::files::{Files, Kind};
use crate::location::Span;
use crate::order::Gather;
use crate::schema::Registry;

/// When a file is applied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Round {
    Define,
    Update,
    Final,
}

pub(crate) struct DataFile {
    pub(crate) path: PathBuf,
    pub(crate) registry: Registry,
    pub(crate) round: Round,
    pub(crate) is_sheet: bool,
}

/// The files of a data folder, or of one registry's folder, in the order in which they apply within a round.
pub(crate) fn data_files(
    files: &dyn Files,
    folder: &Path,
    named_at: Option<Span>,
    problems: &mut Problems,
) -> Option<Vec<DataFile>> {
    let names = match files.list(folder) {
        Ok(names) => names,
        Err(error) => return problems.fail(Problem::unreadable(files, folder, &error, named_at)),
    };
    let mut roots = vec![folder.to_owned()];
    if registry_of(files, folder).is_none() {
        roots = names.iter().map(|name| folder.join(name)).filter(|child| files.is_folder(child)).collect();
        warn_of_unread_folders(files, folder, &roots, named_at, problems);
    }
    let mut found = Vec::new();
    for (root, registry) in roots.iter().filter_map(|root| Some((root, registry_of(files, root)?))) {
        let paths = match files_to_read(files, root, is_data_file, |_| true) {
            Ok(paths) => paths,
            Err(Unreadable { path, error }) => {
                return problems.fail(Problem::unreadable(files, &path, &error, named_at));
            }
        };
        found.extend(paths.into_iter().map(|path| {
            let is_sheet = is_sheet(&path);
            let round = match if is_sheet { stem(stem(&path)) } else { stem(&path) } {
                stem if has_extension(stem, "update") => Round::Update,
                stem if has_extension(stem, "final") => Round::Final,
                _ => Round::Define,
            };
            DataFile { path, registry, round, is_sheet }
        }));
    }
    Some(found)
}

/// Warns of the data files under `folders` that are not among those `read`. Scenarios may well lie there too.
pub(crate) fn warn_of_unread_files(
    files: &dyn Files,
    folders: &[(PathBuf, Option<Span>)],
    read: &[DataFile],
    problems: &mut Problems,
) {
    let paths: BTreeSet<_> = read.iter().map(|file| file.path.as_path()).gather();
    // One data folder may lie inside another, and be named by another path.
    let is_read = |path: &Path| read.iter().any(|file| files.identity(&file.path) == files.identity(path));
    for (folder, named_at) in folders {
        for stray @ (path, content) in &strays::strays(files, folder, &paths) {
            if *content == Content::Data && !is_read(path) {
                problems.add(strays::warning(files, folder, stray, *named_at));
            }
        }
        for (path, help) in
            strays::tables(files, folder).into_iter().filter(|(path, _)| !paths.contains(path.as_path()))
        {
            if !is_read(&path) {
                let problem = Problem::warning(Code::UnreadFile, *named_at, format!("{} is not read", path.display()));
                problems.add(problem.help(help));
            }
        }
    }
}

/// Warnings of the scenarios under `paths` that [`find`] passes over.
pub fn unread_scenarios(files: &dyn Files, paths: &[PathBuf], found: &Found) -> Vec<Diagnostic> {
    let read = found.scenarios.iter().map(PathBuf::as_path).gather();
    let is_read = |path: &Path| found.scenarios.iter().any(|known| files.identity(known) == files.identity(path));
    let mut warnings = Vec::new();
    for root in paths.iter().filter(|path| files.is_folder(path)) {
        for stray @ (path, content) in &strays::strays(files, root, &read) {
            if *content == Content::Scenario && !is_read(path) {
                warnings.push(strays::warning(files, root, stray, None));
            }
        }
    }
    warnings
}

/// A mod whose folder is misspelt would otherwise change nothing, and seem harmless.
fn warn_of_unread_folders(
    files: &dyn Files,
    folder: &Path,
    children: &[PathBuf],
    named_at: Option<Span>,
    problems: &mut Problems,
) {
    let known = Registry::ALL.map(Registry::folder);
    for child in children.iter().filter(|child| registry_of(files, child).is_none()) {
        let name = child.file_name().unwrap_or_default().to_string_lossy();
        if let Some(meant) = nearest(&name, known).filter(|meant| meant.len() > 4 || meant.starts_with(&*name)) {
            let problem =
                Problem::warning(Code::UnreadFolder, named_at, format!("the folder {} is not read", child.display()));
            problems.add(problem.help(format!("did you mean to call it `{meant}`?")));
        }
    }
    if children.iter().all(|child| registry_of(files, child).is_none()) {
        let problem = Problem::warning(Code::UnreadFolder, named_at, format!("{} holds no data", folder.display()));
        problems.add(problem.help(format!("data goes in folders called {}", known.join(", "))));
    }
}

/// What lies under the paths that a command was given.
#[derive(Default)]
pub struct Found {
    pub scenarios: Vec<PathBuf>,
    /// Folders that hold registries, or a registry's own folder where the path leads into one.
    pub data: Vec<PathBuf>,
}

/// Whether a file with this name is read if it lies in a registry folder.
pub fn is_data_file(path: &Path) -> bool {
    is_ron(path) || is_sheet(path)
}

/// Registry folders are known by their names. Hidden files and Cargo's `target` folder are passed over.
pub fn find(files: &dyn Files, paths: &[PathBuf]) -> Result<Found, Box<Diagnostic>> {
    let mut found = Found::default();
    for path in paths {
        let unreadable = |Unreadable { path, error }| Box::new(Diagnostic::unreadable(files, &path, &error, None));
        let is_folder =
            files.kind(path).map_err(|error| unreadable(Unreadable { path: path.clone(), error }))? == Kind::Folder;
        let own_folder = if is_folder { Some(path.as_path()) } else { path.parent() };
        let is_data = || is_folder || Content::of_file(files, path) != Some(Content::Scenario);
        if let Some(registry) = own_folder.filter(|folder| registry_of(files, folder).is_some() && is_data()) {
            found.data.push(registry.to_owned());
        } else if is_folder {
            let enter = |folder: &Path| {
                let is_registry = registry_of(files, folder).is_some();
                found.data.extend(folder.parent().filter(|_| is_registry).map(Path::to_owned));
                !is_registry && !is_cache(files, folder)
            };
            let scenarios = files_to_read(files, path, is_ron, enter).map_err(unreadable)?;
            found.scenarios.extend(scenarios);
        } else {
            found.scenarios.push(path.clone());
        }
    }
    keep_first_of_each(files, &mut found.scenarios, PathBuf::as_path);
    keep_first_of_each(files, &mut found.data, PathBuf::as_path);
    Ok(found)
}

/// Drops the items that lead to the same file or folder as an earlier one.
pub(crate) fn keep_first_of_each<T>(files: &dyn Files, items: &mut Vec<T>, path: impl Fn(&T) -> &Path) {
    let mut seen = BTreeSet::new();
    items.retain(|item| seen.insert(files.identity_or_path(path(item))));
}

/// The folder that holds the registry that a file is in.
pub(crate) fn data_folder_of<'a>(files: &dyn Files, file: &'a Path) -> Option<&'a Path> {
    let folder = file.ancestors().skip(1).find(|folder| registry_of(files, folder).is_some())?.parent()?;
    Some(if folder.as_os_str().is_empty() { Path::new(".") } else { folder })
}

/// A path such as `.` does not show its folder's name, so that is looked up.
fn registry_of(files: &dyn Files, folder: &Path) -> Option<Registry> {
    let named = if folder.file_name().is_some() { folder.to_owned() } else { files.identity(folder)? };
    Registry::of_folder(named.file_name().and_then(OsStr::to_str)?)
}

/// Cargo marks its `target` folder in this way.
fn is_cache(files: &dyn Files, folder: &Path) -> bool {
    files.kind(&folder.join("CACHEDIR.TAG")).is_ok()
}

/// Excel's lock files start with `~$`.
fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    name.starts_with(b".") || (name.starts_with(b"~$") && !is_ron(path))
}

fn is_ron(path: &Path) -> bool {
    has_extension(path, "ron")
}

fn is_sheet(path: &Path) -> bool {
    has_extension(path, "csv") && has_extension(stem(path), "sheet")
}

/// A file's name without its last ending.
fn stem(path: &Path) -> &Path {
    Path::new(path.file_stem().unwrap_or_default())
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
