//! Finding files: the layers in data folders, and the scenarios under a path.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::diagnostic::{Diagnostic, Problem, Problems, nearest};
use crate::registry::Registry;
use crate::source::Span;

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
}

/// The files of a data folder, or of one registry's folder, in the order in which they apply within a round.
pub(crate) fn data_files(folder: &Path, named_at: Option<Span>, problems: &mut Problems) -> Option<Vec<DataFile>> {
    let children = match folder
        .read_dir()
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, _>>())
    {
        Ok(children) => children,
        Err(error) => return problems.fail(Problem::unreadable(folder, &error, named_at)),
    };
    let mut roots = vec![folder.to_owned()];
    if registry_of(folder).is_none() {
        roots = children.into_iter().filter(|child| child.is_dir()).collect();
        roots.sort();
        warn_of_unread_folders(folder, &roots, named_at, problems);
    }
    let mut files = Vec::new();
    for (root, registry) in roots.iter().filter_map(|root| Some((root, registry_of(root)?))) {
        let paths = ron_files(root, |_| true)
            .map_err(|(path, error)| problems.add(Problem::unreadable(&path, &error, named_at)))
            .ok()?;
        files.extend(paths.into_iter().map(|path| {
            let round = match Path::new(path.file_stem().unwrap_or_default()) {
                stem if has_extension(stem, "update") => Round::Update,
                stem if has_extension(stem, "final") => Round::Final,
                _ => Round::Define,
            };
            DataFile { path, registry, round }
        }));
    }
    Some(files)
}

/// A mod whose folder is misspelt would otherwise change nothing, and seem harmless.
fn warn_of_unread_folders(folder: &Path, children: &[PathBuf], named_at: Option<Span>, problems: &mut Problems) {
    let known = Registry::ALL.map(Registry::folder);
    for child in children.iter().filter(|child| registry_of(child).is_none()) {
        let name = child.file_name().unwrap_or_default().to_string_lossy();
        if let Some(meant) = nearest(&name, known).filter(|meant| meant.len() > 4 || meant.starts_with(&*name)) {
            let problem =
                Problem::warning("unread-folder", named_at, format!("the folder {} is not read", child.display()));
            problems.add(problem.help(format!("did you mean to call it `{meant}`?")));
        }
    }
    if children.iter().all(|child| registry_of(child).is_none()) {
        let problem = Problem::warning("unread-folder", named_at, format!("{} holds no data", folder.display()));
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

/// Registry folders are known by their names. Hidden files and Cargo's `target` folder are passed over.
pub fn find(paths: &[PathBuf]) -> Result<Found, Box<Diagnostic>> {
    let mut found = Found::default();
    for path in paths {
        let unreadable =
            |(path, error): (PathBuf, std::io::Error)| Box::new(Diagnostic::unreadable(&path, &error, None));
        let metadata = path.metadata().map_err(|error| unreadable((path.clone(), error)))?;
        let own_folder = if metadata.is_dir() { Some(path.as_path()) } else { path.parent() };
        if let Some(registry) = own_folder.filter(|folder| registry_of(folder).is_some()) {
            found.data.push(registry.to_owned());
        } else if metadata.is_dir() {
            let enter = |folder: &Path| {
                let is_registry = registry_of(folder).is_some();
                found.data.extend(folder.parent().filter(|_| is_registry).map(Path::to_owned));
                !is_registry && !folder.join("CACHEDIR.TAG").exists()
            };
            let scenarios = ron_files(path, enter).map_err(unreadable)?;
            found.scenarios.extend(scenarios);
        } else {
            found.scenarios.push(path.clone());
        }
    }
    keep_first_of_each(&mut found.scenarios, PathBuf::as_path);
    keep_first_of_each(&mut found.data, PathBuf::as_path);
    Ok(found)
}

/// Drops the items that lead to the same file or folder as an earlier one.
pub(crate) fn keep_first_of_each<T>(items: &mut Vec<T>, path: impl Fn(&T) -> &Path) {
    let mut seen = std::collections::BTreeSet::new();
    items.retain(|item| seen.insert(path(item).canonicalize().unwrap_or_else(|_| path(item).to_owned())));
}

/// Sorted by their text with `/` between folders, so that the order is the same on every system.
fn ron_files(root: &Path, mut enter: impl FnMut(&Path) -> bool) -> Result<Vec<PathBuf>, (PathBuf, std::io::Error)> {
    let is_hidden = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    let wanted = |entry: &DirEntry| {
        entry.depth() == 0 || (!is_hidden(entry) && (!entry.file_type().is_dir() || enter(entry.path())))
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(wanted) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && has_extension(entry.path(), "ron") => {
                files.push(entry.into_path())
            }
            Ok(_) => {}
            // A link that leads nowhere or back up holds no records, unless it was meant to be a file of them.
            Err(error) if error.path().is_some_and(|path| path.is_symlink() && !is_visible_ron(path)) => {}
            Err(error) => return Err((error.path().unwrap_or(root).to_owned(), error.into())),
        }
    }
    files.sort_by_cached_key(|path| path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"));
    Ok(files)
}

fn is_visible_ron(path: &Path) -> bool {
    has_extension(path, "ron") && !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".")
}

/// The folder that holds the registry that a file is in.
pub(crate) fn data_folder_of(file: &Path) -> Option<&Path> {
    let folder = file.ancestors().skip(1).find(|folder| registry_of(folder).is_some())?.parent()?;
    Some(if folder.as_os_str().is_empty() { Path::new(".") } else { folder })
}

fn registry_of(folder: &Path) -> Option<Registry> {
    let named = if folder.file_name().is_some() { folder.to_owned() } else { folder.canonicalize().ok()? };
    Registry::of_folder(named.file_name().and_then(OsStr::to_str)?)
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
